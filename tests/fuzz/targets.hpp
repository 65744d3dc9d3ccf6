#pragma once

#include <filesystem>
#include <string_view>

namespace blobscope::fuzz {

// Each takes one input. Any end but a return or an Error is a fault.

/// Named files, as seeds.py bundles them. The first is opened, or if it has no name, their folder.
void read_images(std::string_view bundle);
/// An edge list and, in a second file, its nodes' positions.
void read_tables(std::string_view bundle);
/// The description of a TIFF with twelve pages.
void read_description(std::string_view text);
/// A line for each option.
void read_options(std::string_view text);
/// A recipe for a gzip file that is large enough for several threads.
void inflate_with_scouts(std::string_view recipe);

/// Writes a file in a folder that is emptied after each input.
std::filesystem::path save(std::string_view name, std::string_view contents);
/// Ends the run as a fault, unless it holds.
void require(bool holds, std::string_view what);

}  // namespace blobscope::fuzz
