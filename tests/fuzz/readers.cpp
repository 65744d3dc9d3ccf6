// libFuzzer's entry point. Each input is saved as the file that BLOBSCOPE_FUZZ_FILE names, whose ending
// chooses the reader. Any end but a result or an Error is a fault.

#include <fcntl.h>
#include <tbb/global_control.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>

#include "engine/io/graph_files.hpp"
#include "engine/io/read.hpp"

namespace {

using namespace blobscope;
namespace fs = std::filesystem;

const fs::path& input_path() {
  static const fs::path path = [] {
    const char* name = std::getenv("BLOBSCOPE_FUZZ_FILE");
    return fs::absolute(name ? name : throw UsageError("BLOBSCOPE_FUZZ_FILE is not set")).lexically_normal();
  }();
  return path;
}

void read_as_image(const fs::path& path, int choice) {
  io::ReadOptions options{.channel = 0, .time = 0, .series = 0, .stack = true};
  const io::Description image = io::describe_image(path, options);
  // A small file may hold a large image, which only slows the search.
  if (image.shape.voxels() > 1 << 20) return;
  for (const io::Choice& each : image.choices) {
    if (each.names.empty()) continue;
    std::array{&options.channel, &options.time, &options.series}
        .at(static_cast<std::size_t>(each.kind))
        ->emplace(choice % std::ssize(each.names));
  }
  if (image.choices.empty() && choice % 2 == 0) options.channel.reset();
  io::read_image(path, options);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker and libFuzzer choose
// them
extern "C" int __real_open(const char* path, int flags, ...);

/// Headers name other files, and a made-up name must not lead out of the input's folder.
extern "C" int __wrap_open(const char* path, int flags, mode_t mode) {
  const bool reads = (flags & O_ACCMODE) == O_RDONLY;
  if (!reads || fs::path(path).lexically_normal().parent_path() == input_path().parent_path()) {
    return __real_open(path, flags, mode);
  }
  errno = ENOENT;
  return -1;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  const fs::path& path = input_path();
  std::ofstream(path, std::ios::binary).write(data, static_cast<std::streamsize>(size));
  try {
    if (path.extension() == ".csv") {
      io::read_node_positions(path, io::read_edge_list(path));
    } else {
      read_as_image(path, size > 0 ? static_cast<unsigned char>(data[size - 1]) : 0);
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
  return 0;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
