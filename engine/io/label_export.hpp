#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "engine/core/progress.hpp"
#include "engine/io/read.hpp"
#include "engine/io/support/output_file.hpp"
#include "engine/pipeline/result.hpp"

namespace blobscope::io {

/// The value to write for each label, in the narrowest type that holds them all exactly.
struct ClassValues {
  /// Indexed by label.
  explicit ClassValues(const std::vector<Value>& values);

  VoxelType type;
  std::vector<std::byte> bytes;
  Value lowest;
  Value highest;
};

/// What a format's writer is given: labels or a mask, in the narrowest unsigned type that holds them, or
/// classes.
struct LabelExport {
  /// A good number of voxels to ask for at once.
  static constexpr std::int64_t piece_voxels = std::int64_t{1} << 18;

  const Source& source;
  const Result& result;
  Progress progress{};
  /// For a mask, the value of every component.
  std::optional<std::uint8_t> mask_value{};
  const ClassValues* classes = nullptr;
  std::uint32_t highest_label = result.count();

  Shape shape() const { return result.labels->shape(); }
  const Geometry& geometry() const { return source.image->geometry; }
  Value lowest() const { return classes ? classes->lowest : 0; }
  Value highest() const { return mask_value ? *mask_value : classes ? classes->highest : highest_label; }
  VoxelType type() const;
  /// Up to `count` values from linear index `first` on. They last until this thread's next call.
  std::span<const std::byte> values(std::int64_t first, std::int64_t count) const;
};

/// A kind of file for labels. Its errors give the cause; the caller adds the path.
struct Writer {
  /// In lower case, with spaces between them.
  std::string_view endings;
  /// `ending` is the one that the user chose.
  void (*write)(OutputFile& file, const LabelExport& labels, std::string_view ending);
  /// What the format's usual tools take for a mask.
  std::uint8_t mask_value;
};

}  // namespace blobscope::io
