#include "engine/io/inflate/parallel_inflater.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "engine/io/support/bytes.hpp"

namespace blobscope::io {
namespace {

constexpr std::size_t least_buffer = std::size_t{3} << 19;
constexpr std::size_t most_buffer = std::size_t{16} << 20;
/// A shorter stretch would hold too few blocks.
constexpr double least_stretch = 128 << 10;
/// Data that packs tighter inflates about as fast as a scout's output is copied, so scouts get little of it.
constexpr double least_packed_share = 0.15;

}  // namespace

ParallelInflater::~ParallelInflater() noexcept {
  for (const auto& scout : ahead_) scout->recall();
  tasks_.wait();
}

void ParallelInflater::allow_memory(std::size_t bytes) {
  if (scout_count_ > 0 || bytes < 2 * least_buffer) return;
  const std::size_t buffers =
      std::min({bytes / least_buffer, static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
                tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism)});
  // One buffer is emptied while the others are filled.
  scout_count_ = buffers - 1;
  buffer_bytes_ = std::min(bytes / buffers, most_buffer);
  send_scouts(end());
}

std::size_t ParallelInflater::read_some(std::span<std::byte> out) {
  while (true) {
    if (following_) {
      if (const std::size_t count = met_->read_some(out)) return count;
      dismiss_scout();
    }
    const std::uint64_t limit = met_             ? met_->meeting_point()
                                : ahead_.empty() ? UINT64_MAX
                                                 : ahead_.front()->first();
    if (const std::size_t count = inflater_->inflate(out, limit); count > 0 || inflater_->finished())
      return count;
    if (met_) {
      following_ = met_->take_over(inflater_);
      if (!following_) dismiss_scout();
    } else if (!ahead_.empty()) {
      meet_scout();
    } else {
      throw_truncated();
    }
  }
}

void ParallelInflater::send_scouts(std::uint64_t from) {
  // In the time that a scout needs to fill its buffer, this thread inflates `lead`.
  double lead = static_cast<double>(buffer_bytes_) * std::max(packed_share_, least_packed_share);
  // Near the end, all get less, so that they finish together.
  const auto left = static_cast<double>(file_.size() - std::min(from, file_.size()));
  lead = std::min(lead, left / (1 + static_cast<double>(scout_count_) / (1 + doubled_share_)));
  const double stretch = std::max(lead / (1 + doubled_share_), least_stretch);
  assigned_ = std::max(assigned_, from + static_cast<std::uint64_t>(std::max(lead, least_stretch)));
  while (ahead_.size() < scout_count_ && assigned_ < file_.size()) {
    if (spare_buffers_.empty()) spare_buffers_.emplace_back(buffer_bytes_);
    const std::uint64_t first = std::exchange(assigned_, assigned_ + static_cast<std::uint64_t>(stretch));
    ahead_.push_back(std::make_shared<Scout>(file_, first, assigned_, std::move(spare_buffers_.back())));
    spare_buffers_.pop_back();
    tasks_.run([scout = ahead_.back()] { scout->run(); });
  }
}

void ParallelInflater::meet_scout() {
  met_ = std::move(ahead_.front());
  ahead_.pop_front();
  met_->recall();
  std::uint64_t reached = met_->first();
  if (met_->size() > 0) {
    reached = met_->end_bit() / 8;
    const auto size = static_cast<double>(met_->size());
    packed_share_ = (static_cast<double>(reached) - static_cast<double>(met_->meeting_point())) / size;
    doubled_share_ = static_cast<double>(met_->doubled()) / size;
  } else {
    dismiss_scout();
  }
  if (ahead_.empty()) assigned_ = reached;
  send_scouts(reached);
}

void ParallelInflater::dismiss_scout() {
  spare_buffers_.push_back(met_->release_buffer());
  met_.reset();
  following_ = false;
}

}  // namespace blobscope::io
