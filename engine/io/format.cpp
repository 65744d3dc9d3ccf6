#include "engine/io/format.hpp"

#include "engine/io/registry.hpp"
#include "engine/io/support/byte_stream.hpp"
#include "engine/io/support/bytes.hpp"
#include "engine/io/support/input_file.hpp"
#include "engine/io/support/text.hpp"

namespace blobscope::io {

extern const Format raw_format;

namespace {

const Format& format_of(const std::filesystem::path& path) {
  const auto head = InputFile(path).text(0, 1024);
  if (head.empty()) throw Error("the file is empty");
  const Format* named = format_by_ending(path);
  if (named && (!named->has_signature || named->has_signature(head))) return *named;
  for (const Format* format : all_formats()) {
    if (format->has_signature && format->has_signature(head)) return *format;
  }
  // The format's own reader says best what is wrong.
  if (named) return *named;
  if (starts_as_gzip(head)) throw Error("it is gzipped, and not named as NIfTI (.nii.gz): unpack it first");
  throw Error(std::format("not in a known format ({}); for bare voxels, give --raw-shape and --raw-type",
                          join(readable_endings(), " ")));
}

}  // namespace

std::string_view ending_among(std::string_view endings, const std::filesystem::path& path) {
  const auto name = lower_case(path.filename().string());
  for (const auto ending : split(endings)) {
    if (name.ends_with(ending)) return ending;
  }
  return {};
}

const Format* format_by_ending(const std::filesystem::path& path) {
  for (const Format* format : all_formats()) {
    if (!ending_among(format->endings, path).empty()) return format;
  }
  return nullptr;
}

std::unique_ptr<Reader> open_file(const std::filesystem::path& path, Request& request) {
  const Format& format = request.options().raw ? raw_format : format_of(path);
  auto reader = format.open(path, request);
  Description& image = reader->image;
  product_of({image.shape.x, image.shape.y, image.shape.z});
  if (image.format.empty()) image.format = format.name;
  image.files.push_back(path);
  return reader;
}

std::string stem_of(const std::filesystem::path& path) {
  auto whole = std::filesystem::absolute(path).lexically_normal();
  if (!whole.has_filename()) whole = whole.parent_path();
  const auto name = whole.filename().string();
  const Format* format = format_by_ending(whole);
  return name.substr(0, name.size() - (format ? ending_among(format->endings, whole).size() : 0));
}

std::vector<std::string> readable_endings() {
  std::vector<std::string> endings;
  for (const Format* format : all_formats()) {
    for (const auto ending : split(format->endings)) endings.emplace_back(ending);
  }
  return endings;
}

}  // namespace blobscope::io
