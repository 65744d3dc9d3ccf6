#include "engine/stream/scratch_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <format>

#include "engine/core/error.hpp"

namespace blobscope::stream {

ScratchFile::ScratchFile() {
  const char* chosen = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe): nothing sets variables
  folder_ = chosen != nullptr && *chosen != '\0' ? chosen : "/var/tmp";
  std::string name = folder_ / "blobscope-XXXXXX";
  descriptor_ = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor_ < 0) fail();
  unlink(name.c_str());
}

ScratchFile::~ScratchFile() { close(descriptor_); }

void ScratchFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw Error(std::format("cannot keep a scratch file in {}: {}; set TMPDIR to another folder",
                          folder_.string(), cause));
}

void ScratchFile::write(std::span<const std::byte> bytes, Extent& extent) {
  extent = {bytes.size() <= extent.bytes ? extent.offset : size_.fetch_add(bytes.size()), bytes.size()};
  for (auto at = static_cast<off_t>(extent.offset); !bytes.empty();) {
    const ssize_t count = TEMP_FAILURE_RETRY(pwrite(descriptor_, bytes.data(), bytes.size(), at));
    if (count <= 0) fail();
    bytes = bytes.subspan(static_cast<std::size_t>(count));
    at += count;
  }
}

void ScratchFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  for (auto at = static_cast<off_t>(offset); !bytes.empty();) {
    const ssize_t count = TEMP_FAILURE_RETRY(pread(descriptor_, bytes.data(), bytes.size(), at));
    if (count <= 0) fail();
    bytes = bytes.subspan(static_cast<std::size_t>(count));
    at += count;
  }
}

}  // namespace blobscope::stream
