#include "engine/io/inflate/inflater.hpp"

#include <algorithm>

#include "engine/core/error.hpp"

namespace blobscope::io {

void Inflater::start(std::uint64_t bit, std::span<const std::byte> window) {
  isal_inflate_init(&state_);
  offset_ = bit / 8;
  if (const int used = static_cast<int>(bit % 8); used != 0) {
    std::uint8_t first = 0;
    file_->read(offset_++, std::as_writable_bytes(std::span(&first, 1)));
    state_.read_in = first >> used;
    state_.read_in_length = 8 - used;
  }
  if (window.empty()) return;
  // The library only copies from it.
  isal_inflate_set_dict(&state_, reinterpret_cast<std::uint8_t*>(const_cast<std::byte*>(window.data())),
                        static_cast<std::uint32_t>(window.size()));
}

std::size_t Inflater::inflate(std::span<std::byte> out, std::uint64_t limit) {
  limit = std::min(limit, file_->size());
  std::size_t done = 0;
  while (done < out.size() && !finished()) {
    // Input is taken back if the limit has come nearer.
    const auto excess = std::min<std::uint64_t>(offset_ - std::min(offset_, limit), state_.avail_in);
    offset_ -= excess;
    state_.avail_in -= static_cast<std::uint32_t>(excess);
    if (state_.avail_in == 0 && offset_ < limit) {
      state_.next_in = input_.data();
      state_.avail_in = static_cast<std::uint32_t>(std::min(input_.size(), limit - offset_));
      file_->read(offset_, std::as_writable_bytes(std::span(input_).first(state_.avail_in)));
      offset_ += state_.avail_in;
    }
    const bool starved = state_.avail_in == 0;
    const auto room = static_cast<std::uint32_t>(std::min<std::size_t>(out.size() - done, 1U << 30));
    state_.next_out = reinterpret_cast<std::uint8_t*>(&out[done]);
    state_.avail_out = room;
    if (isal_inflate(&state_) != ISAL_DECOMP_OK) throw Error("the compressed data is corrupt");
    done += room - state_.avail_out;
    if (starved && state_.avail_out == room) break;
  }
  return done;
}

std::uint64_t Inflater::bit() const {
  return 8 * (offset_ - state_.avail_in - static_cast<std::uint64_t>(state_.tmp_in_size)) -
         static_cast<std::uint64_t>(state_.read_in_length);
}

std::span<std::byte> Inflater::memory() {
  return std::as_writable_bytes(
      std::span(state_.tmp_out_buffer, static_cast<std::size_t>(state_.tmp_out_valid)));
}

}  // namespace blobscope::io
