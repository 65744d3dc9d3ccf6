#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "engine/io/inflate/inflater.hpp"

namespace blobscope::io {

/// Inflates a later stretch of a stream before the window in front of it is known.
///
/// It inflates twice, from two made-up windows. A byte that comes out the same both times is final; otherwise
/// the pair tells which byte of the window it is a copy of. Once no such copy is within reach, once is
/// enough.
class Scout {
 public:
  /// It keeps to these bytes of the file, and to `buffer` for its output.
  Scout(const InputFile& file, std::uint64_t first, std::uint64_t end, HostArray<std::byte> buffer);

  /// The work, for another thread.
  void run();
  /// Ends or forestalls the work, and keeps what is done. The rest of the members are for after this.
  void recall();

  std::uint64_t first() const { return first_; }
  std::size_t size() const { return size_; }
  /// Input up to this byte ends the block before the scout's first, and is too little for that one's header.
  /// This and the following need some output.
  std::uint64_t meeting_point() const { return *start_bit_ / 8 + 2; }
  std::uint64_t end_bit() const { return inflater_->bit(); }
  /// The bytes that were inflated twice.
  std::size_t doubled() const { return std::min(doubled_steps_ * step, size_); }

  /// Takes the window from an inflater at `meeting_point()`, and replaces it by one at `end_bit()`. Returns
  /// false instead if that inflater is not in front of the block where the scout began.
  bool take_over(std::unique_ptr<Inflater>& inflater);
  /// Hands out the next of the output, after `take_over`. Returns the count, which is 0 at the end.
  std::size_t read_some(std::span<std::byte> out);
  HostArray<std::byte> release_buffer() { return std::move(buffer_); }

 private:
  static constexpr std::size_t step = std::size_t{1} << 17;

  void inflate();
  /// Where this step's output is. While there are two, the second follows the first.
  std::byte* place_of(std::size_t index) {
    return buffer_.data() + (index + std::min(index, doubled_steps_)) * step;
  }
  void resolve(const std::byte* first, const std::byte* second, std::span<std::byte> out) const;

  const InputFile& file_;
  std::uint64_t first_;
  std::uint64_t end_;
  HostArray<std::byte> buffer_;
  std::atomic<bool> recalled_ = false;
  std::mutex working_;
  std::optional<std::uint64_t> start_bit_;
  std::unique_ptr<Inflater> inflater_;
  /// Null once both agree.
  std::unique_ptr<Inflater> twin_;
  std::size_t doubled_steps_ = 0;
  std::size_t size_ = 0;
  std::size_t handed_out_ = 0;
  /// The true byte for each pair.
  HostArray<std::byte> meanings_;
};

}  // namespace blobscope::io
