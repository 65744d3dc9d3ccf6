#pragma once

#include <string>
#include <vector>

#include "app/cli/destinations.hpp"
#include "app/cli/options.hpp"
#include "app/cli/terminal.hpp"
#include "engine/io/read.hpp"
#include "engine/pipeline/settings.hpp"

namespace blobscope::cli {

struct LabelCommand {
  std::vector<std::string> inputs;
  /// A folder stands for the images in it.
  bool each = false;
  io::ReadOptions reading;
  Settings settings;
  /// Bounds the peak resident memory of the whole process, in bytes.
  std::optional<std::uint64_t> memory;
  MeasureOptions measuring;
  Outputs outputs;
  /// The mask keeps the input's values.
  bool keep_classes = false;
  bool json = false;
};

ExitStatus run(const LabelCommand& command);

}  // namespace blobscope::cli
