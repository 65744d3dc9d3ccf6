#pragma once

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace blobscope {

/// Makes pieces 0 to `count` - 1 on all threads, and hands them to `take` one by one, in order. Only a few
/// exist at once, and fewer for a small job, so their memory stays a small part of the job's.
template <class Make, class Take>
void make_in_order(std::int64_t count, Make make, Take take) {
  const auto threads = static_cast<std::int64_t>(tbb::this_task_arena::max_concurrency());
  // The pieces are kept here, since a pipeline that an exception ends does not destroy what it carries.
  std::vector<decltype(make(count))> slots(static_cast<std::size_t>(std::min(4 * threads, count / 16 + 2)));
  const auto slot = [&](std::int64_t index) -> auto& {
    return slots[static_cast<std::size_t>(index) % slots.size()];
  };
  std::int64_t next = 0;
  const auto deal = [&](tbb::flow_control& flow) {
    if (next == count) flow.stop();
    return next++;
  };
  const auto fill = [&](std::int64_t index) {
    slot(index) = make(index);
    return index;
  };
  const auto hand_over = [&](std::int64_t index) { take(std::move(slot(index))); };
  tbb::parallel_pipeline(
      slots.size(), tbb::make_filter<void, std::int64_t>(tbb::filter_mode::serial_in_order, deal) &
                        tbb::make_filter<std::int64_t, std::int64_t>(tbb::filter_mode::parallel, fill) &
                        tbb::make_filter<std::int64_t, void>(tbb::filter_mode::serial_in_order, hand_over));
}

}  // namespace blobscope
