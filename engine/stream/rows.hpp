#pragma once

#include <vector>

#include "engine/measure/columns.hpp"
#include "engine/stream/scratch_file.hpp"

namespace blobscope::stream {

/// What is known of a slab's pieces, or of the components that start in it. An array that nothing needs is
/// empty.
struct Rows {
  ComponentTable table{};
  std::vector<IntensitySum> intensities{};
  std::vector<Value> classes{};
  /// Only of whole components.
  std::vector<Form> forms{};

  /// The other row must start later.
  void add(std::uint32_t row, const Rows& others, std::uint32_t other);
  /// Drops all but these rising rows.
  void keep(std::span<const std::uint32_t> kept);
};

/// Drops all but these rising entries.
template <class T>
void keep_entries(std::span<const std::uint32_t> kept, std::vector<T>& entries) {
  for (std::size_t index = 0; index < kept.size(); ++index) entries[index] = entries[kept[index]];
  entries.resize(kept.size());
}

/// What columns are read from. It borrows the rows.
Measurements measurements_of(const Rows& rows, const std::shared_ptr<const Image>& image);

struct StoredRows {
  void store(const Rows& rows, ScratchFile& file);
  Rows load(const ScratchFile& file) const;

  Extent table{};
  Extent intensities{};
  Extent classes{};
  Extent forms{};
};

}  // namespace blobscope::stream
