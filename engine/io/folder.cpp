// What a folder holds: DICOM series, or other images.

#include <algorithm>
#include <format>
#include <set>

#include "engine/io/formats/dicom.hpp"
#include "engine/io/support/input_file.hpp"
#include "engine/io/support/naming_errors.hpp"

namespace blobscope::io {
namespace {

namespace fs = std::filesystem;

/// macOS puts a hidden "._s1.png" beside each "s1.png".
bool is_hidden(const fs::path& path) { return path.filename().string().starts_with('.'); }

/// Scanners name their files by numbers, so one with no known ending shows it by its contents.
bool is_dicom_file(const fs::path& file) {
  if (const Format* format = format_by_ending(file)) return format == &dicom_format;
  if (!fs::is_regular_file(file) || lower_case(file.filename().string()) == "dicomdir") return false;
  return naming_errors(file.filename(),
                       [&] { return dicom_format.has_signature(InputFile(file).text(0, 132)); });
}

/// Files of bare voxels belong to the header beside them.
bool has_image_ending(const fs::path& file) {
  const auto name = lower_case(file.filename().string());
  return format_by_ending(file) && !name.ends_with(".raw") && !name.ends_with(".img") &&
         !name.ends_with(".img.gz");
}

std::string without_digits(const fs::path& file) {
  std::string name = file.filename().string();
  std::erase_if(name, is_digit);
  return file.parent_path() / name;
}

/// A file that is numbered like the DICOM files is one too, so that an empty copy is reported and not left
/// out.
std::vector<fs::path> images_among(std::vector<fs::path> files, bool dicom_only) {
  std::set<std::string> dicom_names;
  for (const fs::path& file : files) {
    if (auto name = without_digits(file); !dicom_names.contains(name) && is_dicom_file(file)) {
      dicom_names.insert(std::move(name));
    }
  }
  std::erase_if(files, [&](const fs::path& file) {
    return !dicom_names.contains(without_digits(file)) && (dicom_only || !has_image_ending(file));
  });
  std::ranges::sort(files, natural_less, [](const fs::path& path) -> const auto& { return path.native(); });
  return files;
}

std::vector<fs::path> images_directly_in(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (!is_hidden(entry) && !entry.is_directory()) files.push_back(entry);
  }
  return images_among(std::move(files), false);
}

/// A disc or an archive keeps each series in a folder of its own.
std::vector<fs::path> dicom_files_below(const fs::path& folder, Request& request) {
  constexpr std::size_t most_entries = 50'000;
  std::vector<fs::path> files;
  std::size_t entries = 0;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied), end;
       entry != end; ++entry) {
    if (++entries > most_entries) {
      throw Error(std::format("the folder holds no images itself, and over {} files below it", most_entries));
    }
    request.advance(0);
    if (is_hidden(*entry)) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory()) {
      files.push_back(*entry);
    }
  }
  return images_among(std::move(files), true);
}

}  // namespace

std::vector<fs::path> images_in(const fs::path& folder) {
  return naming_errors(folder, [&] { return images_directly_in(folder); });
}

std::unique_ptr<Reader> open_folder(const fs::path& folder, Request& request) {
  if (request.options().raw)
    throw UsageError("bare voxels are read from a file, not a folder: join the slices first");
  auto images = images_directly_in(folder);
  // What has no format's ending is here as DICOM.
  const auto others = std::ranges::stable_partition(images, [](const fs::path& file) {
    const Format* format = format_by_ending(file);
    return !format || format == &dicom_format;
  });
  if (auto series = open_dicom_files({images.begin(), others.begin()}, request)) return series;
  images.erase(images.begin(), others.begin());
  // A disc may have a logo or a viewer's icons beside its index.
  if (images.empty() || fs::exists(folder / "DICOMDIR")) {
    if (auto series = open_dicom_files(dicom_files_below(folder, request), request)) return series;
  }
  if (images.empty()) throw Error("the folder holds no images");
  if (images.size() > 1) return open_stack(std::move(images), request);
  return naming_errors(images[0].filename(), [&] { return open_file(images[0], request); });
}

}  // namespace blobscope::io
