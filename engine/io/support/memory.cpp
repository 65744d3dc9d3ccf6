#include "engine/io/support/memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <format>
#include <fstream>
#include <optional>

#include "engine/core/error.hpp"

namespace blobscope::io {
namespace {

/// From a file of lines like "VmRSS: 120 kB".
std::optional<std::uint64_t> bytes_listed(const char* path, std::string_view key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(key)) return std::stoull(line.substr(key.size())) << 10;
  }
  return std::nullopt;
}

}  // namespace

std::uint64_t control_group_limit(const std::filesystem::path& root) {
  std::uint64_t least = UINT64_MAX;
  std::ifstream groups(root / "proc/self/cgroup");
  // "0::/job" in version 2, and "4:memory:/job" in version 1.
  for (std::string id, kinds, name;
       std::getline(groups, id, ':') && std::getline(groups, kinds, ':') && std::getline(groups, name);) {
    if (!kinds.empty() && kinds != "memory") continue;
    const char* const file = kinds.empty() ? "memory.max" : "memory.limit_in_bytes";
    for (std::filesystem::path group = name;; group = group.parent_path()) {
      // The file is absent, or says "max", where nothing sets a limit.
      std::ifstream limit(root / "sys/fs/cgroup" / kinds / group.relative_path() / file);
      if (std::uint64_t bytes = 0; limit >> bytes) least = std::min(least, bytes);
      if (!group.has_relative_path()) break;
    }
  }
  return least;
}

std::uint64_t installed_memory() {
  static const std::uint64_t limit = std::min(
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)), control_group_limit("/"));
  return limit;
}

std::uint64_t available_memory() {
  const auto spare = bytes_listed("/proc/meminfo", "MemAvailable:");
  return spare ? std::min(*spare + allocated_memory(), installed_memory()) : installed_memory();
}

std::uint64_t allocated_memory() { return bytes_listed("/proc/self/status", "RssAnon:").value_or(0); }

void require_memory(std::uint64_t bytes) {
  const std::uint64_t limit = installed_memory();
  if (bytes <= limit) return;
  throw Error(std::format("it needs {} MiB of memory with its labels, and this machine has {} MiB",
                          bytes >> 20, limit >> 20));
}

}  // namespace blobscope::io
