#pragma once

#include <tbb/task_arena.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <optional>

#include "app/python/tensors.hpp"
#include "engine/arrays/array.hpp"
#include "engine/arrays/card.hpp"
#include "engine/blocks/lane.hpp"
#include "engine/blocks/seam.hpp"
#include "engine/core/error.hpp"
#include "engine/graph/graph.hpp"
#include "engine/label/label.hpp"

namespace blobscope::python {

/// The engine's scratch memory on one device, for one thread at a time.
class Workspace {
 public:
  /// On the CPU, unless a GPU's number is given.
  explicit Workspace(std::optional<int> card) : card_(card) {}
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  ~Workspace() {
    if (!card_ || !memory_) return;
    try {
      const auto on_card = arrays::use_card(*card_);
      memory_.reset();
    } catch (const DeviceError&) {  // NOLINT(bugprone-empty-catch): a GPU that is lost has no memory to free
    }
  }

  /// Calls `work` on this device, without the GIL. With 0 threads, it gets one for each core.
  template <class Work>
  auto run(const Work& work, int threads = 0) {
    const nb::gil_scoped_release released;
    const auto on_card = card_ ? arrays::use_card(*card_) : nullptr;
    if (!memory_) memory_ = std::make_unique<Memory>();
    if (threads <= 0 || threads >= tbb::this_task_arena::max_concurrency()) return work();
    if (!arena_ || arena_->max_concurrency() != threads) arena_.emplace(threads);
    return arena_->execute(work);
  }

  /// These serve the work that is run.
  Labeler& labeler() { return made(memory_->labeler); }
  GraphLabeler& graph_labeler() { return made(memory_->graph_labeler); }
  blocks::SeamLinker& linker() { return memory_->linker ? *memory_->linker : memory_->linker.emplace(); }

  blocks::Lane& lane() {
    if (memory_->lane) return *memory_->lane;
    return memory_->lane.emplace(card_ ? std::optional(cuda::Ferry()) : std::nullopt);
  }

  void* stream() const { return std::bit_cast<void*>(stream_handle); }

  arrays::Array array(const Input& tensor, Layout layout = {}) {
    const ImageView view = view_of(tensor, layout);
    return card_ ? arrays::Array(view, arrays::Gpu{stream(), &memory_->passes}) : arrays::Array(view);
  }

  /// The cudaStream_t of the next work.
  std::uintptr_t stream_handle = 0;

 private:
  struct Memory {
    std::optional<Labeler> labeler;
    std::optional<GraphLabeler> graph_labeler;
    std::optional<blocks::Lane> lane;
    std::optional<blocks::SeamLinker> linker;
    arrays::GpuMemory passes;
  };

  template <class T>
  T& made(std::optional<T>& slot) const {
    return slot ? *slot : slot.emplace(card_ ? Device::cuda : Device::cpu);
  }

  std::optional<int> card_;
  std::unique_ptr<Memory> memory_;
  std::optional<tbb::task_arena> arena_;
};

}  // namespace blobscope::python
