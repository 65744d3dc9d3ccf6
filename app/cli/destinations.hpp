#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace blobscope::cli {

/// The output options, as typed.
struct Outputs {
  std::optional<std::string> labels{};
  std::optional<std::string> mask{};
  std::optional<std::string> table{};
  std::optional<std::string> format{};
};

/// Where one input's images go. A path is empty if that image is not wanted.
struct Destination {
  std::filesystem::path labels;
  std::filesystem::path mask;
};

/// One for each input, and all different. Makes the output folders. Throws UsageError if the options are
/// wrong, or if a file would be written twice, or is an input or one of the files behind the inputs.
/// Throws Error if a named file cannot be written.
std::vector<Destination> plan_destinations(const std::vector<std::filesystem::path>& inputs,
                                           std::vector<std::filesystem::path> files_behind,
                                           const Outputs& outputs);

}  // namespace blobscope::cli
