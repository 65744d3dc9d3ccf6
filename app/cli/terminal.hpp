#pragma once

#include <chrono>
#include <exception>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace blobscope::cli {

enum class ExitStatus { done = 0, failed = 1, wrong_usage = 2 };

/// A result, on standard output. Throws Error if it cannot be written.
void print_line(std::string_view text);
/// On standard error.
void print_message(std::string_view text);
/// Prints the error, and returns the status that it calls for.
ExitStatus report_failure(const std::exception& error);

/// Runs `work` with each index below `count`. A failure is reported, and the others go on.
ExitStatus for_each_input(std::size_t count, const std::function<void(std::size_t)>& work);

/// A line on standard error that says what is going on. Only long work shows it, and only on a terminal.
class ProgressLine {
 public:
  explicit ProgressLine(std::size_t inputs) : inputs_(inputs) {}

  void begin(std::size_t index, const std::filesystem::path& input);
  void show(std::string_view step) const;

 private:
  std::size_t inputs_;
  std::string subject_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace blobscope::cli
