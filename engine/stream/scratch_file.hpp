#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <span>

namespace blobscope::stream {

/// Where an array lies in a scratch file.
struct Extent {
  std::uint64_t offset = 0;
  std::size_t bytes = 0;
};

/// Arrays on the disk, for any number of threads. The file lies in TMPDIR, or else in /var/tmp, as /tmp is
/// often memory. It has no name, so the system frees it however the process ends. Failures throw Error.
class ScratchFile {
 public:
  ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  /// Puts the array in the extent's place if it fits, and else at the end.
  template <class Array>
  void store(const Array& array, Extent& extent) {
    write(std::as_bytes(std::span(array)), extent);
  }

  template <class Array>
  Array load(const Extent& extent) const {
    Array array(extent.bytes / sizeof *Array().data());
    read(extent.offset, std::as_writable_bytes(std::span(array)));
    return array;
  }

  void read(std::uint64_t offset, std::span<std::byte> bytes) const;
  /// On its disk.
  std::uint64_t bytes_left() const { return std::filesystem::space(folder_).available; }

 private:
  void write(std::span<const std::byte> bytes, Extent& extent);
  [[noreturn]] void fail() const;

  std::filesystem::path folder_;
  int descriptor_ = -1;
  std::atomic<std::uint64_t> size_ = 0;
};

}  // namespace blobscope::stream
