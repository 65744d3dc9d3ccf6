#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>

#include "engine/core/host_array.hpp"
#include "engine/io/graph/table_layout.hpp"

namespace blobscope::io {

struct NumberTable {
  std::size_t rows = 0;
  /// Both row by row. A missing value is NaN.
  HostArray<std::uint64_t> ids{};
  HostArray<double> values{};
  /// Some ids are negative, in two's complement.
  bool signed_ids = false;
};

/// Reads a text table on all threads. Throws an Error that names the first bad row's line.
NumberTable read_number_table(const std::filesystem::path& path, const TableForm& form,
                              const std::stop_token& stop);

}  // namespace blobscope::io
