#pragma once

#include <string>

#include "app/cli/destinations.hpp"
#include "engine/io/read.hpp"
#include "engine/pipeline/graph_pipeline.hpp"
#include "engine/pipeline/result.hpp"

namespace blobscope::cli {

// What the commands print for one input, for people and as one line of JSON.

std::string text_report(const io::Source& source, const Result& result);
std::string json_report(const io::Source& source, const Result& result, const Destination& written);

std::string text_report(const std::filesystem::path& path, const io::Description& image);
std::string json_report(const std::filesystem::path& path, const io::Description& image);

std::string text_report(const std::filesystem::path& path, const EdgeList& graph, const GraphResult& result);
std::string json_report(const std::filesystem::path& path, const EdgeList& graph, const GraphResult& result);

}  // namespace blobscope::cli
