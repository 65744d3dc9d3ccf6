#pragma once

#include <array>
#include <compare>
#include <optional>

#include "engine/core/geometry.hpp"
#include "engine/core/voxel_type.hpp"
#include "engine/io/formats/dicom_elements.hpp"
#include "engine/io/support/samples.hpp"

namespace blobscope::io {

/// What the frames of one volume have in common.
struct DicomLayout {
  std::int64_t columns = 0;
  std::int64_t rows = 0;
  std::int64_t samples = 1;
  std::int64_t bits_allocated = 16;
  bool floating = false;

  std::size_t sample_bytes() const { return static_cast<std::size_t>(bits_allocated + 7) / 8; }
  std::size_t frame_samples() const { return static_cast<std::size_t>(columns * rows * samples); }

  auto operator<=>(const DicomLayout&) const = default;
};

/// A modality LUT: the value for each stored one from `first` on. Those outside it get its ends.
struct DicomValueTable {
  std::int64_t first = 0;
  std::vector<std::uint16_t> values{};
};

/// How one file stores its frames.
struct DicomFile {
  DicomPixelData pixels;
  DicomLayout layout{};
  std::int64_t frames = 1;
  int bits_stored = 16;
  int high_bit = 15;
  bool is_signed = false;
  bool planar = false;
  std::string photometric{};
  std::string modality{};
  std::string description{};
  std::string instance_id{};
  bool is_mosaic = false;
  std::optional<DicomValueTable> value_table{};

  /// Throws Error if no voxel type holds the samples.
  VoxelType type() const;
  /// After the value table, and before any rescaling.
  VoxelType value_type() const { return value_table ? VoxelType::u16 : type(); }
};

/// Frames that differ in any of these are never slices of one volume. Series sort by it.
struct DicomSeriesKey {
  std::int64_t number = 0;
  std::string id{};
  std::int64_t echo = 0;
  std::int64_t segment = 0;
  DicomLayout layout{};
  /// Set for a file of many frames that gives them no positions.
  std::string own_file{};

  auto operator<=>(const DicomSeriesKey&) const = default;
};

/// In the patient's LPS frame.
struct DicomPlane {
  /// Unit vectors along a row, and down a column.
  Point right{};
  Point down{};
  Point position{};
};

struct DicomFrame {
  /// Null for an empty slice that a segmentation leaves out.
  std::shared_ptr<const DicomFile> file{};
  std::int64_t index = 0;
  DicomSeriesKey series{};
  std::optional<DicomPlane> plane{};
  /// x, then y.
  std::optional<std::array<double, 2>> spacing{};
  /// What the header says of the distance to the next slice, or 0.
  double stated_gap = 0;
  double thickness = 0;
  Scaling scaling{};
  std::string image_type{};
  double echo_time = 0;
  /// These order the frames that share a position.
  std::int64_t time = 0;
  std::int64_t acquisition = 0;
  std::int64_t instance = 0;
};

/// None if the file is not an image, such as a report.
std::vector<DicomFrame> dicom_frames_in(const std::filesystem::path& path);

}  // namespace blobscope::io
