#include "engine/label/cuda/ferry.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/label/cuda/check.hpp"

namespace blobscope::cuda {

std::size_t free_memory() {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "report its memory");
  return free;
}

Stream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "make a stream");
  return {stream, cudaStreamDestroy};
}

struct Ferry::Stages {
  struct Stage {
    explicit Stage(std::size_t bytes) {
      void* memory = nullptr;
      check(cudaMallocHost(&memory, bytes), "pin host memory");
      pinned = {memory, cudaFreeHost};
    }

    void copy(void* to, const void* from, std::size_t bytes) const {
      auto* const on = static_cast<cudaStream_t>(stream.get());
      check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, on), "copy data");
      check(cudaStreamSynchronize(on), "copy data");
    }

    Stream stream = make_stream();
    std::shared_ptr<void> pinned;
  };

  explicit Stages(std::size_t bytes) : stage_bytes(bytes), stages(bytes) {
    check(cudaGetDevice(&card), "start");
  }

  /// Calls `move(stage, offset, bytes)` for each share.
  template <class Move>
  void share_out(std::size_t bytes, const Move& move) {
    // A short copy is cut finer, so that several threads take part.
    const std::size_t share = std::clamp(std::bit_ceil(bytes / 8), stage_bytes / 8, stage_bytes);
    const auto move_share = [&](std::size_t offset) {
      // Each thread has its own current GPU.
      check(cudaSetDevice(card), "start");
      move(stages.local(), offset, std::min(share, bytes - offset));
    };
    tbb::parallel_for(std::size_t{0}, bytes, share, move_share, tbb::simple_partitioner());
  }

  int card = 0;
  std::size_t stage_bytes;
  tbb::enumerable_thread_specific<Stage> stages;
};

Ferry::Ferry(std::size_t stage_bytes) : stages_(std::make_shared<Stages>(stage_bytes)) {}

void Ferry::upload(std::span<const std::byte> from, void* to) const {
  stages_->share_out(from.size(), [&](const Stages::Stage& stage, std::size_t offset, std::size_t bytes) {
    std::memcpy(stage.pinned.get(), &from[offset], bytes);
    stage.copy(static_cast<std::byte*>(to) + offset, stage.pinned.get(), bytes);
  });
}

void Ferry::download(const void* from, std::span<std::byte> to) const {
  download(from, to.size(), [to](std::size_t offset, std::span<const std::byte> bytes) {
    std::memcpy(&to[offset], bytes.data(), bytes.size());
  });
}

void Ferry::download(const void* from, std::size_t size, const Take& take) const {
  stages_->share_out(size, [&](const Stages::Stage& stage, std::size_t offset, std::size_t bytes) {
    stage.copy(stage.pinned.get(), static_cast<const std::byte*>(from) + offset, bytes);
    take(offset, {static_cast<const std::byte*>(stage.pinned.get()), bytes});
  });
}

}  // namespace blobscope::cuda
