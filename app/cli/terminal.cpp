#include "app/cli/terminal.hpp"

#include <unistd.h>

#include <format>
#include <iostream>
#include <utility>

#include "engine/io/support/text.hpp"

namespace blobscope::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

bool progress_is_shown = false;

void erase_progress() {
  if (std::exchange(progress_is_shown, false)) std::cerr << erase_line;
}

}  // namespace

void print_line(std::string_view text) {
  erase_progress();
  if (!(std::cout << text << '\n' << std::flush)) throw Error("standard output cannot be written");
}

void print_message(std::string_view text) {
  erase_progress();
  std::cerr << "blobscope-cli: " << text << '\n';
}

ExitStatus report_failure(const std::exception& error) {
  print_message(error.what());
  return dynamic_cast<const UsageError*>(&error) ? ExitStatus::wrong_usage : ExitStatus::failed;
}

ExitStatus for_each_input(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::size_t failed = 0;
  std::size_t misused = 0;
  for (std::size_t index = 0; index < count; ++index) {
    try {
      work(index);
    } catch (const std::exception& error) {
      ++failed;
      if (report_failure(error) == ExitStatus::wrong_usage) ++misused;
    }
  }
  if (failed == 0) return ExitStatus::done;
  if (count > 1) print_message(std::format("{} of {} inputs failed", failed, count));
  return misused == count ? ExitStatus::wrong_usage : ExitStatus::failed;
}

void ProgressLine::begin(std::size_t index, const std::filesystem::path& input) {
  subject_ = inputs_ > 1 ? std::format("[{}/{}] ", index + 1, inputs_) : "";
  // A line that wraps could not be erased.
  subject_ += io::printable(input.filename().string().substr(0, 40));
  show("opening");
}

void ProgressLine::show(std::string_view step) const {
  using namespace std::chrono_literals;
  if (std::chrono::steady_clock::now() - start_ < 200ms || isatty(STDERR_FILENO) == 0) return;
  std::cerr << std::format("{}{}: {}", erase_line, subject_, step);
  progress_is_shown = true;
}

}  // namespace blobscope::cli
