#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

namespace blobscope::cuda {

std::size_t free_memory();

/// A cudaStream_t that waits for no other.
using Stream = std::shared_ptr<void>;
Stream make_stream();

/// Copies between ordinary host memory and the GPU at the speed of the bus. The driver would stage such a
/// copy through pinned memory on one thread; here each thread of the caller's arena takes a share, with a
/// pinned buffer and a stream of its own. Several copies may run at once, and each is complete on return.
class Ferry {
 public:
  /// The bus idles for some 30 µs between two copies, so small stages cost time. Larger ones gain nothing.
  explicit Ferry(std::size_t stage_bytes = std::size_t{8} << 20);

  void upload(std::span<const std::byte> from, void* to) const;
  void download(const void* from, std::span<std::byte> to) const;
  /// Hands the bytes to `take` in parts, with their offsets, on several threads at once.
  using Take = std::function<void(std::size_t offset, std::span<const std::byte>)>;
  void download(const void* from, std::size_t size, const Take& take) const;

 private:
  struct Stages;
  std::shared_ptr<Stages> stages_;
};

}  // namespace blobscope::cuda
