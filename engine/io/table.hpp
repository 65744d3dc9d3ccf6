#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/io/read.hpp"
#include "engine/io/support/output_file.hpp"
#include "engine/measure/columns.hpp"

namespace blobscope::io {

/// The columns of a table: all that any of its inputs fills. The others leave those cells empty.
struct TableColumns {
  /// Makes room for an input.
  void include(Shape shape, const Geometry& geometry);

  bool file = false;
  /// The inputs are labeled slice by slice. Set this before including one.
  bool slice = false;
  std::size_t axes = 2;
  /// The first calibrated input's, to which the others are converted.
  std::optional<Unit> unit{};
  bool area = false;
  bool volume = false;
  /// Centroids along a picture's own axes, and in the patient's frame.
  bool picture_position = false;
  bool ras_position = false;
  /// Of `optional_measures`, and the names of their columns, which come last.
  std::set<Measure> measures{};
  std::vector<std::string> measured{};
};

/// A CSV file that takes the components of any number of inputs. Every Error names the path and the cause.
class TableFile {
 public:
  TableFile(std::filesystem::path path, TableColumns columns);

  /// `intensity` supplies the values instead of the source, unless it is null.
  void add(const Source& source, const Result& result, const std::shared_ptr<const Image>& intensity = {},
           const Progress& progress = {});
  /// Until this, an existing file stays as it was.
  void commit();

 private:
  std::filesystem::path path_;
  TableColumns columns_;
  OutputFile file_;
  bool broken_ = false;
};

}  // namespace blobscope::io
