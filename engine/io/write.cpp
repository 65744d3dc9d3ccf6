#include "engine/io/write.hpp"

#include "engine/io/format.hpp"
#include "engine/io/label_export.hpp"
#include "engine/io/registry.hpp"
#include "engine/io/support/naming_errors.hpp"
#include "engine/measure/slices.hpp"

namespace blobscope::io {
namespace {

const Writer& writer_for(const std::filesystem::path& path) {
  for (const Writer* writer : all_writers()) {
    if (!ending_among(writer->endings, path).empty()) return *writer;
  }
  throw UsageError(std::format("{}: the name must end in one of {}", printable(path.string()),
                               join(writable_endings(), " ")));
}

void write(const std::filesystem::path& path, const LabelExport& labels) {
  const Writer& writer = writer_for(path);
  naming_errors(path, [&] {
    require_not_source(path, labels.source);
    OutputFile file(path);
    writer.write(file, labels, ending_among(writer.endings, path));
    give_up_if(labels.progress.stop);
    file.commit();
  });
}

}  // namespace

void write_labels(const std::filesystem::path& path, const Source& source, const Result& result,
                  const Progress& progress) {
  if (!result.slices) return write(path, {source, result, progress});
  const std::vector<std::uint32_t> counts = counts_by_slice(result);
  Result numbered = result;
  numbered.labels = numbered_by_slice(result.labels, counts);
  write(path, {source, numbered, progress, {}, nullptr, std::ranges::max(counts)});
}

void write_mask(const std::filesystem::path& path, const Source& source, const Result& result,
                const Progress& progress) {
  write(path, {source, result, progress, writer_for(path).mask_value});
}

void write_classes(const std::filesystem::path& path, const Source& source, const Result& result,
                   const Progress& progress) {
  naming_errors(path, [&] {
    if (!has_classes(result.rule, *source.image))
      throw UsageError("only a grey label map, joined by equal values, has classes");
  });
  std::vector<Value> values{0};
  values.reserve(std::size_t{result.count()} + 1);
  for_each_part(result, {result, source.image, nullptr}, {}, {}, [&](const Measurements& part) {
    for (std::size_t row = 0; row < part.table->size(); ++row) values.push_back(part.class_at(row));
  });
  const ClassValues classes(values);
  write(path, {source, result, progress, {}, &classes});
}

std::vector<std::string> writable_endings() {
  std::vector<std::string> endings;
  for (const Writer* writer : all_writers()) {
    for (const auto ending : split(writer->endings)) endings.emplace_back(ending);
  }
  return endings;
}

void require_writable_ending(const std::filesystem::path& path) { writer_for(path); }

void require_table_ending(const std::filesystem::path& path) {
  if (!path.has_extension() || !ending_among(".csv .txt", path).empty()) return;
  throw UsageError(
      std::format("{}: a table is CSV, so the name must end in .csv or .txt", printable(path.string())));
}

}  // namespace blobscope::io
