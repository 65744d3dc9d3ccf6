// libFuzzer's entry points. The environment gives the target, a scratch folder, and the CPU seconds.

#include <fcntl.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iostream>
#include <map>

#include "engine/core/error.hpp"
#include "tests/fuzz/targets.hpp"

namespace blobscope::fuzz {
namespace {

namespace fs = std::filesystem;

fs::path folder;
void (*target)(std::string_view) = nullptr;

const char* setting(const char* name) {
  const char* value = std::getenv(name);
  require(value != nullptr, std::string(name) + " must be set");
  return value;
}

/// libFuzzer's own limit is on the clock, which a busy machine would use up. It ends in order on this signal.
void stop_after(std::time_t cpu_seconds) {
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGUSR1;
  const itimerspec limit{{}, {cpu_seconds, 0}};
  timer_t timer{};
  require(timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) == 0 &&
              timer_settime(timer, TIMER_ABSTIME, &limit, nullptr) == 0,
          "the timer must start");
}

/// The readers pass on whatever a library throws, so a slip in them shows only in its wording.
void require_own_words(std::string_view message, std::string_view input) {
  for (const std::string_view sign :
       {"__pos", "::_M_", "::at", "max_size", "json.exception", "bad optional"}) {
    require(message.find(sign) == std::string_view::npos || input.find(sign) != std::string_view::npos,
            message);
  }
  require(message.find('\x1b') == std::string_view::npos, "a message must not drive the terminal");
}

}  // namespace

fs::path save(std::string_view name, std::string_view contents) {
  std::ofstream(folder / name, std::ios::binary) << contents;
  return folder / name;
}

void require(bool holds, std::string_view what) {
  if (holds) return;
  std::cerr << "FAULT: " << what << '\n';
  std::abort();
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker and libFuzzer choose
// them
extern "C" int __real_open(const char* path, int flags, ...);

/// Headers name other files, and a made-up name must not lead out of the input's folder.
extern "C" int __wrap_open(const char* path, int flags, mode_t mode) {
  const bool reads = (flags & O_ACCMODE) == O_RDONLY;
  if (!reads || fs::path(path).lexically_normal().parent_path() == folder)
    return __real_open(path, flags, mode);
  errno = ENOENT;
  return -1;
}

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const std::map<std::string_view, decltype(target)> targets{{"images", read_images},
                                                             {"tables", read_tables},
                                                             {"description", read_description},
                                                             {"options", read_options},
                                                             {"scouts", inflate_with_scouts}};
  target = targets.at(setting("BLOBSCOPE_FUZZ_TARGET"));
  folder = fs::canonical(setting("BLOBSCOPE_FUZZ_SCRATCH")) / "input";
  require(fs::create_directory(folder), "the scratch folder must be empty");
  stop_after(std::stol(setting("BLOBSCOPE_FUZZ_SECONDS")));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    target({data, size});
  } catch (const Error& error) {
    require_own_words(error.what(), {data, size});
  }
  for (const auto& entry : fs::directory_iterator(folder)) fs::remove(entry);
  return 0;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

}  // namespace blobscope::fuzz
