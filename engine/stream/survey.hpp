#pragma once

#include "engine/blocks/slabs.hpp"
#include "engine/measure/histogram.hpp"
#include "engine/stream/stream.hpp"

namespace blobscope::stream {

/// One pass over an input, in slabs.
class SlabReader {
 public:
  SlabReader(const Input& input, std::int64_t thickness);

  /// The next slab, which lasts until the next call. There is none after the last.
  std::optional<ImageView> next();
  /// The layer after that slab.
  std::int64_t end() const { return end_; }

 private:
  const Image& image_;
  Input::Read read_;
  blocks::Layers layers_;
  std::int64_t thickness_;
  std::int64_t end_ = 0;
  HostArray<std::byte> bytes_;
};

/// What thresholds see: the slab itself, or its luminance.
Image grey_of(const ImageView& slab);

/// The same input, whose first pass, which must be complete, leaves a copy for the later ones if the disk has
/// ample room.
Input with_copy(const Input& input);

// These take passes of their own.

Value otsu_minimum_of(const Input& input, std::int64_t thickness, const Progress& progress);
bool is_segmentation(const Input& input, std::int64_t thickness, const Progress& progress);

}  // namespace blobscope::stream
