// NumPy's .npy. The last axis is x, however the array lies in memory.

#include <tbb/parallel_for.h>

#include "engine/io/support/bytes.hpp"
#include "engine/io/support/input_file.hpp"
#include "engine/io/support/stream_reader.hpp"
#include "engine/io/support/text.hpp"

namespace blobscope::io {
namespace {

using Lengths = std::vector<std::int64_t>;

bool is_npy(std::string_view head) { return head.starts_with("\x93NUMPY"); }

/// Hands out a Fortran-ordered array in C order. It holds a band of the first axis at a time, and passes over
/// the file once for each band.
class TransposingStream final : public ByteStream {
 public:
  TransposingStream(const std::filesystem::path& path, std::uint64_t offset, Lengths lengths,
                    std::size_t item)
      : file_(path), offset_(offset), lengths_(std::move(lengths)), item_(static_cast<std::int64_t>(item)) {
    for (std::size_t axis = 1; axis < lengths_.size(); ++axis) {
      lines_ = static_cast<std::int64_t>(product_of({lines_, lengths_[axis]}));
    }
  }

  std::size_t read_some(std::span<std::byte> out) override {
    std::size_t done = 0;
    while (done < out.size() && (used_ < band_.size() || next_band())) {
      const std::size_t count = std::min(out.size() - done, band_.size() - used_);
      std::memcpy(&out[done], &band_[used_], count);
      done += count;
      used_ += count;
    }
    return done;
  }

  std::uint64_t most_left() const override { return file_.size() - offset_; }
  std::size_t held_bytes() const override {
    return static_cast<std::size_t>((lengths_[0] + 7) / 8 * lines_ * item_);
  }

 private:
  /// A line runs along the first axis. Returns its index among the others in C order.
  std::int64_t place_of(std::int64_t line) const {
    std::int64_t place = 0;
    for (std::size_t axis = 1; axis < lengths_.size(); line /= lengths_[axis++]) {
      place = place * lengths_[axis] + line % lengths_[axis];
    }
    return place;
  }

  bool next_band() {
    const std::int64_t count = std::min((lengths_[0] + 7) / 8, lengths_[0] - band_end_);
    if (count == 0) return false;
    band_.reset(static_cast<std::size_t>(count * lines_ * item_));
    const std::int64_t line_bytes = lengths_[0] * item_;
    const std::int64_t step = (std::int64_t{1} << 18) / line_bytes + 1;
    tbb::parallel_for(std::int64_t{0}, lines_, step, [&](std::int64_t first) {
      const std::int64_t lines = std::min(step, lines_ - first);
      HostArray<std::byte> stored(static_cast<std::size_t>(lines * line_bytes));
      file_.read(offset_ + static_cast<std::uint64_t>(first * line_bytes), stored);
      for (std::int64_t line = 0; line < lines; ++line) {
        copy_strided(stored.data() + line * line_bytes + band_end_ * item_, item_,
                     band_.data() + place_of(first + line) * item_, lines_ * item_,
                     static_cast<std::size_t>(item_), static_cast<std::size_t>(count));
      }
    });
    band_end_ += count;
    used_ = 0;
    return true;
  }

  InputFile file_;
  std::uint64_t offset_;
  Lengths lengths_;
  std::int64_t item_;
  std::int64_t lines_ = 1;
  HostArray<std::byte> band_;
  std::int64_t band_end_ = 0;
  std::size_t used_ = 0;
};

/// What follows a key of the header's dictionary.
std::string_view after_key(std::string_view header, std::string_view key) {
  const auto colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) throw Error(std::format("the header has no {}", key));
  return trim(header.substr(colon + 1));
}

StreamLayout layout_of(std::string_view header) {
  const auto text = after_key(header, "descr");
  const auto code = text.substr(0, 5);
  if (code.size() == 5 && code.front() == code.back()) {
    StreamLayout layout{
        .type = VoxelType::f32, .halves = code.substr(2, 2) == "f2", .big_endian = code[1] == '>'};
    if (layout.halves) return layout;
    for (const VoxelType type : all_voxel_types) {
      layout.type = type;
      const auto own = std::format("{}{}", name_of(type).front(), size_of(type));
      if (code.substr(2, 2) == own || code.substr(2, 2) == "b1") return layout;
    }
  }
  throw Error(std::format("NumPy type {} cannot be read: only bool, integers and floats can",
                          printable(text.substr(0, std::min<std::size_t>(text.find(','), 40)))));
}

std::unique_ptr<Reader> open_npy(const std::filesystem::path& path, Request& request) {
  const InputFile file(path);
  const auto head = file.text(0, 12);
  if (!is_npy(head)) throw Error("not a NumPy file");
  const bool first_version = number_at<std::uint8_t>(head, 6) == 1;
  const std::uint64_t start = first_version ? 10 : 12;
  const std::uint64_t size =
      first_version ? number_at<std::uint16_t>(head, 8) : number_at<std::uint32_t>(head, 8);
  if (start + size > file.size()) throw_truncated();
  const auto header = file.text(start, std::min<std::uint64_t>(size, 1U << 16));

  StreamLayout layout = layout_of(header);
  const auto shape = after_key(header, "shape");
  // Python 2 wrote an L after each length.
  auto lengths = numbers_in<std::int64_t>(shape.substr(0, shape.find(')')), "shape", "(,L");
  if (lengths.empty()) throw Error("the array is a single number");
  auto stream = after_key(header, "fortran_order").starts_with("True")
                    ? std::make_unique<TransposingStream>(path, start + size, lengths, layout.sample_bytes())
                    : open_stream(path, start + size, Packing::none);

  Description image;
  if (const std::int64_t last = lengths.back(); lengths.size() > 2 && last <= 4) {
    // Pictures have these types. Bools and the other integers are masks, such as one for each class.
    const bool picture = is_float(layout.type) || layout.type == VoxelType::u16 ||
                         after_key(header, "descr").substr(2, 2) == "u1";
    choose_samples(image, layout, last, picture, request);
    lengths.pop_back();
    if (image.channels == 3)
      image.notes.push_back(std::format("the last axis, of length {}, is read as colour", last));
  }
  while (lengths.size() > 3 && lengths.front() == 1) lengths.erase(lengths.begin());
  if (lengths.size() > 4) throw Error("the array has more axes than time, z, y, x and colour");
  std::ranges::reverse(lengths);
  lengths.resize(4, 1);
  image.shape = {lengths[0], lengths[1], lengths[2]};
  layout.volumes = lengths[3];
  layout.volume = request.choose(ChoiceKind::time, layout.volumes);
  return read_stream(std::move(image), layout, std::move(stream), request);
}

}  // namespace

extern const Format npy_format{"NumPy", ".npy", is_npy, open_npy};

}  // namespace blobscope::io
