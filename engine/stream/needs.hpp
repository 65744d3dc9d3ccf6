#pragma once

#include "engine/stream/stream.hpp"

namespace blobscope::stream {

/// What a job's outputs and filters need to know of each piece.
struct Needs {
  explicit Needs(const Job& job);

  std::vector<Column> columns;
  /// A volume's slices are images of their own.
  bool slices = false;
  bool labels = false;
  bool filters = false;
  bool table = false;
  bool intensities = false;
  bool classes = false;
  bool forms = false;
  /// Those of the columns and filters together.
  std::set<Measure> measures;
};

}  // namespace blobscope::stream
