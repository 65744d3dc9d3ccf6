// From the bytes of a DICOM frame to its stored values.

#include "engine/io/formats/dicom_pixels.hpp"

#include "engine/core/host_array.hpp"
#include "engine/io/support/bytes.hpp"

namespace blobscope::io {
namespace {

/// Clears the unused bits, which may hold an overlay, and extends the sign.
void keep_stored_bits(const DicomFile& file, std::span<std::byte> samples) {
  const auto bits = static_cast<int>(file.layout.bits_allocated);
  if (file.bits_stored == bits) return;
  visit_voxel_type(file.type(), [&]<class T>(T) {
    if constexpr (std::is_integral_v<T>) {
      const int up = bits - 1 - file.high_bit;
      const int down = bits - file.bits_stored;
      for (T& value : std::span(reinterpret_cast<T*>(samples.data()), samples.size() / sizeof(T))) {
        value = static_cast<T>(static_cast<T>(value << up) >> down);
      }
    }
  });
}

/// PS3.3 C.7.6.3.1.2.
void turn_into_rgb(std::span<std::byte> pixels) {
  const auto byte = [](float value) {
    return static_cast<std::byte>(std::clamp(value + 0.5F, 0.0F, 255.0F));
  };
  for (std::size_t at = 0; at < pixels.size(); at += 3) {
    const auto part = [&](std::size_t index) {
      return static_cast<float>(std::to_integer<int>(pixels[at + index]));
    };
    const float luma = part(0);
    const float blue = part(1) - 128;
    const float red = part(2) - 128;
    pixels[at] = byte(luma + 1.402F * red);
    pixels[at + 1] = byte(luma - 0.344136F * blue - 0.714136F * red);
    pixels[at + 2] = byte(luma + 1.772F * blue);
  }
}

bool is_luma_and_chroma(const DicomFile& file) { return file.photometric.starts_with("YBR_FULL"); }

bool has_paired_pixels(const DicomFile& file) {
  return file.photometric == "YBR_FULL_422" && !file.pixels.encapsulated;
}

}  // namespace

void require_readable(const DicomFile& file) {
  const DicomLayout& layout = file.layout;
  const std::string& colours = file.photometric;
  const bool known = layout.samples == 1
                         ? colours.empty() || colours.starts_with("MONOCHROME") || colours == "PALETTE COLOR"
                         : layout.samples == 3 && layout.bits_allocated > 1 &&
                               (colours == "RGB" || colours == "YBR_RCT" || colours == "YBR_ICT" ||
                                (is_luma_and_chroma(file) && file.type() == VoxelType::u8));
  if (!known || (has_paired_pixels(file) && layout.columns % 2 != 0)) {
    throw Error(std::format("DICOM pixels of {} {}-bit samples in '{}' cannot be read", layout.samples,
                            layout.bits_allocated, printable(colours)));
  }
  if (file.pixels.big_endian() && file.pixels.in_words && layout.bits_allocated < 16) {
    throw Error("big-endian DICOM with bytes packed into words cannot be read");
  }
  if (file.value_table && (layout.samples > 1 || layout.bits_allocated > 16)) {
    throw Error("a modality LUT can be applied only to grey pixels of up to 16 bits");
  }
  if (file.is_mosaic) throw Error("a Siemens mosaic cannot be read: convert it to NIfTI, as dcm2niix does");
  if (file.pixels.encapsulated) dicom_codec_for(file.pixels.syntax);
}

DicomPixels::DicomPixels(const DicomFile& file) : file_(file), input_(file.pixels.path) {
  if (file.pixels.deflated()) inflated_ = file.pixels.open();
  if (file.pixels.encapsulated) find_frames();
}

void DicomPixels::find_frames() {
  const auto& spans = file_.pixels.spans;
  const auto frames = static_cast<std::size_t>(file_.frames);
  const auto contents = [&](const DicomSpan& span, std::uint64_t most) {
    return input_.text(file_.pixels.start + span.offset, std::min(span.size, most));
  };
  const std::string table = contents(spans[0], 4 * frames);
  const auto starts_frame = [&](std::size_t index) {
    if (index == 1 || spans.size() == frames + 1) return true;
    if (frame_starts_.size() == frames) return false;
    if (table.size() == 4 * frames) {
      return spans[index].offset - spans[1].offset ==
             number_at<std::uint32_t>(table, 4 * frame_starts_.size());
    }
    const auto head = contents(spans[index], 4);
    return head.starts_with("\xff\xd8\xff") || head == "\xff\x4f\xff\x51";
  };
  for (std::size_t index = 1; index < spans.size(); ++index) {
    if (starts_frame(index)) frame_starts_.push_back(index);
  }
  if (frame_starts_.size() < frames) throw Error("the file holds fewer frames than its header claims");
  frame_starts_.push_back(spans.size());
}

void DicomPixels::read_compressed(std::size_t frame, std::span<std::byte> out) const {
  std::string packed;
  for (std::size_t index = frame_starts_[frame]; index < frame_starts_[frame + 1]; ++index) {
    const DicomSpan& span = file_.pixels.spans[index];
    packed += input_.text(file_.pixels.start + span.offset, span.size);
  }
  dicom_codec_for(file_.pixels.syntax)(packed, file_.layout, out);
}

void DicomPixels::read_bytes(std::uint64_t offset, std::span<std::byte> out) {
  offset += file_.pixels.spans.front().offset;
  if (!inflated_) return input_.read(file_.pixels.start + offset, out);
  const std::size_t shared = offset < position_ ? 1 : 0;
  out.front() = last_byte_;
  inflated_->skip(offset + shared - position_);
  inflated_->read(out.subspan(shared));
  position_ = offset + out.size();
  last_byte_ = out.back();
}

void DicomPixels::read_bare(std::uint64_t frame, std::span<std::byte> out) {
  const DicomLayout& layout = file_.layout;
  HostArray<std::byte> stored;
  if (layout.bits_allocated == 1) {
    // The lowest bit comes first, and a frame may start within a byte.
    const std::uint64_t first = frame * out.size();
    stored.reset((first % 8 + out.size() + 7) / 8);
    read_bytes(first / 8, stored);
    for (std::size_t index = 0, bit = first % 8; index < out.size(); ++index, ++bit) {
      out[index] = stored[bit / 8] >> bit % 8 & std::byte{1};
    }
  } else if (has_paired_pixels(file_)) {
    // Two lumas, and then the chroma that they share.
    stored.reset(out.size() / 3 * 2);
    read_bytes(frame * stored.size(), stored);
    for (std::ptrdiff_t pixel = 0; pixel < 2; ++pixel) {
      copy_strided(stored.data() + pixel, 4, out.data() + 3 * pixel, 6, 1, stored.size() / 4);
      copy_strided(stored.data() + 2, 4, out.data() + 3 * pixel + 1, 6, 2, stored.size() / 4);
    }
  } else if (file_.planar) {
    const auto sample = static_cast<std::ptrdiff_t>(layout.sample_bytes());
    stored.reset(out.size() / 3);
    for (std::size_t plane = 0; plane < 3; ++plane) {
      read_bytes((3 * frame + plane) * stored.size(), stored);
      copy_strided(stored.data(), sample, &out[plane * layout.sample_bytes()], 3 * sample,
                   layout.sample_bytes(), layout.frame_samples() / 3);
    }
  } else {
    read_bytes(frame * out.size(), out);
  }
  if (file_.pixels.big_endian()) swap_bytes(out, layout.sample_bytes());
}

void DicomPixels::read_stored(std::size_t frame, std::span<std::byte> out) {
  file_.pixels.encapsulated ? read_compressed(frame, out) : read_bare(frame, out);
  keep_stored_bits(file_, out);
  if (is_luma_and_chroma(file_)) turn_into_rgb(out);
}

void DicomPixels::read(std::int64_t frame, std::span<std::byte> out) {
  if (!file_.value_table) return read_stored(static_cast<std::size_t>(frame), out);
  const DicomValueTable& table = *file_.value_table;
  visit_voxel_type(file_.type(), [&]<class T>(T) {
    if constexpr (sizeof(T) <= 2) {
      HostArray<T> stored(file_.layout.frame_samples());
      read_stored(static_cast<std::size_t>(frame), std::as_writable_bytes(std::span(stored)));
      std::ranges::transform(stored, reinterpret_cast<std::uint16_t*>(out.data()), [&](T value) {
        return table.values[std::clamp<std::int64_t>(value - table.first, 0, std::ssize(table.values) - 1)];
      });
    }
  });
}

}  // namespace blobscope::io
