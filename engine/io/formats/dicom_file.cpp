// What a DICOM file's attributes say of its frames.

#include "engine/io/formats/dicom_file.hpp"

#include <cmath>

#include "engine/io/support/bytes.hpp"
#include "engine/io/support/calibration.hpp"

namespace blobscope::io {
namespace {

/// Tells a slice that was cut between two elements from a report or an index, which has no pixels.
bool promises_pixels(const DicomAttributes& top) {
  const auto kind = top.text("MediaStorageSOPClassUID");
  // CT, MR and PET.
  for (const auto* ending : {"2", "4", "128"}) {
    if (kind == std::format("1.2.840.10008.5.1.4.1.1.{}", ending)) return true;
  }
  if (kind.empty() && top.text("SeriesInstanceUID").empty()) return true;
  return !top.text("Rows").empty() && top.text("SpectroscopyData").empty();
}

/// PS3.3 C.11.1.1.1.
std::optional<DicomValueTable> value_table_of(const DicomAttributes& top, bool is_signed) {
  const auto descriptor = top.numbers("LUTDescriptor");
  const auto words = top.numbers("LUTData");
  if (descriptor.empty() && words.empty()) return std::nullopt;
  const auto count =
      static_cast<std::size_t>(descriptor.empty() || descriptor[0] == 0 ? 65'536 : descriptor[0]);
  const bool in_bytes = words.size() < count;
  if (descriptor.size() != 3 || (in_bytes && (descriptor[2] != 8 || 2 * words.size() < count))) {
    throw Error("the header's modality LUT is incomplete");
  }
  const auto first = static_cast<std::uint16_t>(descriptor[1]);
  DicomValueTable table{is_signed ? std::int64_t{static_cast<std::int16_t>(first)} : first};
  for (std::size_t index = 0; index < count; ++index) {
    const auto word = static_cast<std::uint16_t>(words[in_bytes ? index / 2 : index]);
    table.values.push_back(in_bytes ? word >> (index % 2 * 8) & 0xff : word);
  }
  return table;
}

DicomFile file_of(const DicomAttributes& top, DicomPixelData pixels) {
  DicomFile file{.pixels = std::move(pixels)};
  file.layout = {top.whole("Columns", 0), top.whole("Rows", 0), top.whole("SamplesPerPixel", 1),
                 top.whole("BitsAllocated", 0), file.pixels.floating};
  const DicomLayout& layout = file.layout;
  file.frames = std::max<std::int64_t>(top.whole("NumberOfFrames", 1), 1);
  if (file.frames > most_dicom_frames) {
    throw Error(std::format("the header claims {} frames; {} can be read", file.frames, most_dicom_frames));
  }
  file.bits_stored = static_cast<int>(top.whole("BitsStored", layout.bits_allocated));
  file.high_bit = static_cast<int>(top.whole("HighBit", file.bits_stored - 1));
  if (file.bits_stored < 1 || file.bits_stored > layout.bits_allocated) {
    throw Error("the header's BitsStored and BitsAllocated do not fit each other");
  }
  // Decoders return the bits at the low end, whatever the header says.
  if (file.pixels.encapsulated || file.high_bit < file.bits_stored ||
      file.high_bit >= layout.bits_allocated) {
    file.high_bit = file.bits_stored - 1;
  }
  file.is_signed = top.whole("PixelRepresentation", 0) == 1;
  file.planar = layout.samples > 1 && top.whole("PlanarConfiguration", 0) == 1;
  file.photometric = top.text("PhotometricInterpretation");
  file.modality = top.text("Modality");
  file.description = top.text("SeriesDescription");
  file.instance_id = top.text("SOPInstanceUID");
  file.is_mosaic = top.text("ImageType").find("MOSAIC") != std::string_view::npos;
  file.value_table = value_table_of(top, file.is_signed);

  const std::int64_t stored_samples = file.photometric == "YBR_FULL_422" ? 2 : layout.samples;
  const auto bits =
      product_of({layout.columns, layout.rows, stored_samples, layout.bits_allocated, file.frames});
  const auto& spans = file.pixels.spans;
  if (file.pixels.encapsulated ? file.frames >= std::ssize(spans) : bits > 8 * spans.front().size) {
    throw_too_many_pixels();
  }
  return file;
}

std::optional<DicomPlane> plane_of(const DicomAttributes& attributes) {
  const auto axes = attributes.numbers("ImageOrientationPatient");
  const auto position = attributes.numbers("ImagePositionPatient");
  if (axes.size() != 6 || position.size() != 3) return std::nullopt;
  const Point right{axes[0], axes[1], axes[2]};
  const Point down{axes[3], axes[4], axes[5]};
  if (length_of(cross(right, down)) < 0.5) return std::nullopt;
  return DicomPlane{normalised(right), normalised(down), {position[0], position[1], position[2]}};
}

DicomFrame frame_of(const DicomAttributes& attributes, const std::shared_ptr<const DicomFile>& file) {
  const auto frame_type = attributes.text("FrameType");
  DicomFrame frame{
      .file = file,
      .series = {attributes.whole("SeriesNumber", 0), std::string(attributes.text("SeriesInstanceUID")),
                 attributes.whole("EchoNumbers", 0), attributes.whole("ReferencedSegmentNumber", 0),
                 file->layout},
      .plane = plane_of(attributes),
      .stated_gap = std::abs(attributes.number("SpacingBetweenSlices", 0)),
      .thickness = attributes.number("SliceThickness", 0),
      .scaling = {attributes.number("DoseGridScaling", attributes.number("RescaleSlope", 1)),
                  attributes.number("RescaleIntercept", 0)},
      .image_type = std::string(frame_type.empty() ? attributes.text("ImageType") : frame_type),
      .echo_time = attributes.number("EffectiveEchoTime", attributes.number("EchoTime", 0)),
      .time = attributes.whole("TemporalPositionIndex", attributes.whole("TemporalPositionIdentifier", 0)),
      .acquisition = attributes.whole("AcquisitionNumber", 0),
      .instance = attributes.whole("InstanceNumber", 0)};
  // The standard allows only one of the two.
  if (file->value_table) frame.scaling = {};
  if (frame.scaling.slope == 0) throw Error("the header's RescaleSlope is 0");
  // The distance between rows comes first.
  if (const auto spacing = attributes.numbers("PixelSpacing"); spacing.size() == 2) {
    frame.spacing = {spacing[1], spacing[0]};
  }
  return frame;
}

/// Frames from before functional groups share one header, and only a dose grid says where each one lies.
std::vector<DicomFrame> repeated_frames(const DicomAttributes& attributes,
                                        const std::shared_ptr<const DicomFile>& file) {
  std::vector<DicomFrame> frames(static_cast<std::size_t>(file->frames), frame_of(attributes, file));
  if (frames.size() == 1) return frames;
  const auto offsets = attributes.numbers("GridFrameOffsetVector");
  for (std::size_t index = 0; index < frames.size(); ++index) {
    DicomFrame& frame = frames[index];
    frame.index = static_cast<std::int64_t>(index);
    frame.series.own_file = file->pixels.path.string();
    if (offsets.size() != frames.size()) frame.plane.reset();
    if (auto& plane = frame.plane) {
      plane->position =
          difference(plane->position, scaled(cross(plane->right, plane->down), offsets[0] - offsets[index]));
    }
  }
  return frames;
}

}  // namespace

VoxelType DicomFile::type() const {
  using enum VoxelType;
  const std::int64_t bits = layout.bits_allocated;
  if (layout.floating && (bits == 32 || bits == 64)) return bits == 32 ? f32 : f64;
  if (bits == 1) return u8;
  if (bits == 8) return is_signed ? i8 : u8;
  if (bits == 16) return is_signed ? i16 : u16;
  if (bits == 32) return is_signed ? i32 : u32;
  if (bits == 64) return is_signed ? i64 : u64;
  throw Error(std::format("DICOM samples of {} bits cannot be read", bits));
}

std::vector<DicomFrame> dicom_frames_in(const std::filesystem::path& path) {
  DicomElements elements = read_dicom_elements(path);
  const DicomAttributes& top = elements.top;
  if (elements.pixels.spans.empty()) {
    if (promises_pixels(top)) throw_truncated();
    return {};
  }
  const auto file = std::make_shared<const DicomFile>(file_of(top, std::move(elements.pixels)));
  elements.shared.outer = &top;
  if (elements.per_frame.empty()) return repeated_frames(elements.shared, file);
  if (std::ssize(elements.per_frame) < file->frames) {
    throw Error(
        std::format("the header describes {} of its {} frames", elements.per_frame.size(), file->frames));
  }
  std::vector<DicomFrame> frames;
  for (std::int64_t index = 0; index < file->frames; ++index) {
    DicomAttributes& own = elements.per_frame[static_cast<std::size_t>(index)];
    own.outer = &elements.shared;
    DicomFrame& frame = frames.emplace_back(frame_of(own, file));
    frame.index = index;
    if (!frame.plane && file->frames > 1) frame.series.own_file = path.string();
  }
  return frames;
}

}  // namespace blobscope::io
