#include "engine/io/support/memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <format>
#include <fstream>
#include <optional>

#include "engine/core/error.hpp"

namespace blobscope::io {
namespace {

std::uint64_t memory_limit() {
  const auto installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::uint64_t allowed = 0;
  // The file is absent, or says "max", where nothing sets a limit.
  return std::ifstream("/sys/fs/cgroup/memory.max") >> allowed ? std::min(installed, allowed) : installed;
}

/// From a file of lines like "VmRSS: 120 kB".
std::optional<std::uint64_t> bytes_listed(const char* path, std::string_view key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(key)) return std::stoull(line.substr(key.size())) << 10;
  }
  return std::nullopt;
}

}  // namespace

std::uint64_t installed_memory() {
  static const std::uint64_t limit = memory_limit();
  return limit;
}

std::uint64_t available_memory() {
  const auto spare = bytes_listed("/proc/meminfo", "MemAvailable:");
  return spare ? std::min(*spare + resident_memory(), installed_memory()) : installed_memory();
}

std::uint64_t resident_memory() { return bytes_listed("/proc/self/status", "VmRSS:").value_or(0); }

void require_memory(std::uint64_t bytes) {
  const std::uint64_t limit = installed_memory();
  if (bytes <= limit) return;
  throw Error(std::format("it needs {} MiB of memory with its labels, and this machine has {} MiB",
                          bytes >> 20, limit >> 20));
}

}  // namespace blobscope::io
