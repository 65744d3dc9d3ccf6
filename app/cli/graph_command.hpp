#pragma once

#include <optional>
#include <string>

#include "app/cli/options.hpp"
#include "app/cli/terminal.hpp"

namespace blobscope::cli {

struct GraphCommand {
  std::string input;
  GraphOptions options;
  std::optional<std::string> output;
  bool json = false;
};

ExitStatus run(const GraphCommand& command);

}  // namespace blobscope::cli
