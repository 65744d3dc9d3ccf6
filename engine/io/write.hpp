#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/io/read.hpp"
#include "engine/measure/columns.hpp"

namespace blobscope::io {

// Each of these writes beside `path` and renames, so a failure or a cancellation leaves an existing file
// whole. None replaces its own source. Every Error names the path and the cause.

/// The format follows the ending: .nii.gz, .nii, .tif or, for a 2D image with at most 65,535 labels, .png.
void write_labels(const std::filesystem::path& path, const Source& source, const Result& result,
                  const Progress& progress = {});

/// Like `write_labels`, with 0 for the background and one value for all components: 1 in NIfTI, and 255 in
/// TIFF and PNG.
void write_mask(const std::filesystem::path& path, const Source& source, const Result& result,
                const Progress& progress = {});

/// Like `write_labels`, with each component's value in the source: a label map, without what was filtered
/// out. Negative and fractional values need NIfTI or TIFF.
void write_classes(const std::filesystem::path& path, const Source& source, const Result& result,
                   const Progress& progress = {});

/// CSV, a row for each component. `measures` are of `optional_measures`; `intensity` is as in `TableFile`.
void write_table(const std::filesystem::path& path, const Source& source, const Result& result,
                 const std::set<Measure>& measures = {}, const std::shared_ptr<const Image>& intensity = {},
                 const Progress& progress = {});

/// The lower-case endings that labels and masks can have.
std::vector<std::string> writable_endings();

/// Throws UsageError unless `path` has one of `writable_endings()`.
void require_writable_ending(const std::filesystem::path& path);
/// Throws UsageError if `path` has another ending than a CSV file's, such as an image's or a workbook's.
void require_table_ending(const std::filesystem::path& path);

}  // namespace blobscope::io
