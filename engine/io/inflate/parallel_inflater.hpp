#pragma once

#include <tbb/task_group.h>

#include <deque>
#include <memory>
#include <vector>

#include "engine/io/inflate/scout.hpp"

namespace blobscope::io {

/// Inflates on the caller's thread, while scouts on the others work ahead. A scout's output counts only if a
/// block proves to start where it began, so the result is always that of one inflater.
class ParallelInflater {
 public:
  explicit ParallelInflater(const InputFile& file)
      : file_(file), inflater_(std::make_unique<Inflater>(file)) {}
  ParallelInflater(const ParallelInflater&) = delete;
  ParallelInflater& operator=(const ParallelInflater&) = delete;
  ~ParallelInflater() noexcept;

  /// Sets the scouts' memory. Only the first call that allows for any counts.
  void allow_memory(std::size_t bytes);
  /// Starts on the deflate data at this byte, which lies after any that came before.
  void start(std::uint64_t offset) { inflater_->start(8 * offset); }
  /// Returns the count, which is 0 only at the data's end. Throws Error if it is corrupt or truncated.
  std::size_t read_some(std::span<std::byte> out);
  /// The byte after the data, once it has ended.
  std::uint64_t end() const { return (inflater_->bit() + 7) / 8; }

 private:
  void send_scouts(std::uint64_t from);
  void meet_scout();
  void dismiss_scout();

  const InputFile& file_;
  std::unique_ptr<Inflater> inflater_;
  std::size_t scout_count_ = 0;
  std::size_t buffer_bytes_ = 0;
  std::vector<HostArray<std::byte>> spare_buffers_;
  /// The last scout's packed bytes, and doubled ones, for each byte of its output.
  double packed_share_ = 0.4;
  double doubled_share_ = 0;
  /// Where the last scout's stretch ends.
  std::uint64_t assigned_ = 0;
  std::deque<std::shared_ptr<Scout>> ahead_;
  /// The one whose start is being approached or, once `following_`, whose output is being handed out.
  std::shared_ptr<Scout> met_;
  bool following_ = false;
  tbb::task_group tasks_;
};

}  // namespace blobscope::io
