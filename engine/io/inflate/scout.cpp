#include "engine/io/inflate/scout.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "engine/io/inflate/block_finder.hpp"

namespace blobscope::io {
namespace {

/// The first 256 codes are the bytes themselves, and the window's places follow.
constexpr std::size_t first_window_code = 256;

std::size_t code_of(std::byte first, std::byte second) {
  return std::to_integer<std::size_t>(first ^ second) << 8 | std::to_integer<std::size_t>(first);
}

/// Two windows whose pairs of bytes have the code of their place.
const auto& made_up_windows() {
  static const auto windows = [] {
    std::array<std::array<std::byte, deflate_window>, 2> both{};
    for (std::size_t place = 0; place < deflate_window; ++place) {
      const std::size_t code = first_window_code + place;
      both[0][place] = static_cast<std::byte>(code);
      both[1][place] = static_cast<std::byte>(code ^ (code >> 8));
    }
    return both;
  }();
  return windows;
}

}  // namespace

Scout::Scout(const InputFile& file, std::uint64_t first, std::uint64_t end, HostArray<std::byte> buffer)
    : file_(file), first_(first), end_(end), buffer_(std::move(buffer)) {}

void Scout::run() {
  const std::scoped_lock lock(working_);
  try {
    if (!recalled_) inflate();
  } catch (const std::exception&) {
    // Either no block starts there, or the stream's own inflater will meet the fault and report it.
    size_ = 0;
  }
}

void Scout::recall() {
  recalled_ = true;
  const std::scoped_lock lock(working_);
}

void Scout::inflate() {
  start_bit_ = find_block(file_, first_, end_, recalled_);
  if (!start_bit_) return;
  inflater_ = std::make_unique<Inflater>(file_);
  twin_ = std::make_unique<Inflater>(file_);
  inflater_->start(*start_bit_, made_up_windows()[0]);
  twin_->start(*start_bit_, made_up_windows()[1]);
  for (std::size_t index = 0; size_ == index * step && !recalled_; ++index) {
    std::byte* const place = place_of(index);
    if (static_cast<std::size_t>(buffer_.end() - place) < (twin_ ? 2 : 1) * step) return;
    size_ += inflater_->inflate({place, step}, end_);
    if (!twin_) continue;
    twin_->inflate({place + step, step}, end_);
    ++doubled_steps_;
    if (std::ranges::equal(inflater_->memory(), twin_->memory())) twin_.reset();
  }
}

bool Scout::take_over(std::unique_ptr<Inflater>& inflater) {
  if (!inflater->awaits_block() || inflater->bit() != start_bit_) return false;
  meanings_.reset(first_window_code + deflate_window);
  for (std::size_t code = 0; code < meanings_.size(); ++code) meanings_[code] = static_cast<std::byte>(code);
  const auto known = inflater->memory();
  std::ranges::copy_backward(known.last(std::min(known.size(), deflate_window)), meanings_.end());
  if (twin_) resolve(inflater_->memory().data(), twin_->memory().data(), inflater_->memory());
  inflater = std::move(inflater_);
  return true;
}

std::size_t Scout::read_some(std::span<std::byte> out) {
  const std::size_t index = handed_out_ / step;
  const std::byte* const from = place_of(index) + handed_out_ % step;
  out = out.first(std::min({out.size(), step - handed_out_ % step, size_ - handed_out_}));
  if (index < doubled_steps_) {
    resolve(from, from + step, out);
  } else {
    std::copy_n(from, out.size(), out.begin());
  }
  handed_out_ += out.size();
  return out.size();
}

void Scout::resolve(const std::byte* first, const std::byte* second, std::span<std::byte> out) const {
  constexpr std::size_t group = 64;
  const std::byte* const meanings = meanings_.data();
  std::size_t at = 0;
  // Most groups are final, and the others' codes are computed in vectors.
  for (; at + group <= out.size(); at += group) {
    std::array<std::uint16_t, group> codes;
    std::uint16_t all = 0;
    for (std::size_t each = 0; each < group; ++each) {
      all |= codes[each] = static_cast<std::uint16_t>(code_of(first[at + each], second[at + each]));
    }
    if (all < first_window_code) {
      std::memmove(&out[at], first + at, group);
    } else {
      std::ranges::transform(codes, &out[at], [meanings](std::uint16_t code) { return meanings[code]; });
    }
  }
  for (; at < out.size(); ++at) out[at] = meanings[code_of(first[at], second[at])];
}

}  // namespace blobscope::io
