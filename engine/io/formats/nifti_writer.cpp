#include <algorithm>
#include <format>

#include "engine/core/in_order.hpp"
#include "engine/io/formats/nifti_header.hpp"
#include "engine/io/label_export.hpp"
#include "engine/io/support/bytes.hpp"
#include "engine/io/support/deflate.hpp"

namespace blobscope::io {
namespace {

constexpr std::int64_t piece_voxels = LabelExport::piece_voxels;

/// Only the placement is copied from a source, so none of its text, which may name a patient, gets out.
std::string header_for(const LabelExport& labels) {
  const Shape shape = labels.shape();
  const Geometry& geometry = labels.geometry();
  const auto& kept = labels.source.nifti;
  NiftiHeader header{.placement = kept ? *kept : placement_of(geometry),
                     .dim = {3, shape.x, shape.y, shape.z, 1, 1, 1, 1},
                     .datatype = nifti_datatypes.at(static_cast<std::size_t>(labels.type())),
                     .bitpix = 8 * static_cast<int>(size_of(labels.type())),
                     .intent_code = nifti_label_intent,
                     .descrip = "Blobscope"};
  // Readers compare dimensions, and a picture has two. A scan's one slice needs three to stay in its place.
  if (shape.z == 1 && !geometry.anatomical) header.dim[0] = 2;
  if (std::max({shape.x, shape.y, shape.z}) > 32'767) header.placement.version = 2;
  if (!geometry.unit) header.descrip += std::format(", {}", uncalibrated_remark);
  if (!geometry.anatomical && geometry_of(header.placement).anatomical) {
    header.descrip += std::format(", {}", picture_axes_remark);
  }
  return encode_nifti_header(header);
}

void write_plain(OutputFile& file, const LabelExport& labels) {
  file.write(bytes_of(header_for(labels)));
  for (std::int64_t first = 0; first < labels.shape().voxels(); first += piece_voxels) {
    file.write(labels.values(first, piece_voxels));
  }
}

void write_gzipped(OutputFile& file, const LabelExport& labels) {
  GzipWriter gzip(file);
  gzip.add(gzip_piece(bytes_of(header_for(labels))));
  make_in_order(
      (labels.shape().voxels() + piece_voxels - 1) / piece_voxels,
      [&](std::int64_t piece) { return gzip_piece(labels.values(piece * piece_voxels, piece_voxels)); },
      [&](const GzipPiece& piece) { gzip.add(piece); });
  gzip.finish();
}

void write_nifti(OutputFile& file, const LabelExport& labels, std::string_view ending) {
  ending == ".nii" ? write_plain(file, labels) : write_gzipped(file, labels);
}

}  // namespace

extern const Writer nifti_writer{".nii.gz .nii", write_nifti, 1};

}  // namespace blobscope::io
