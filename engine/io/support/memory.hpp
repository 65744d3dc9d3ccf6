#pragma once

#include <cstdint>
#include <filesystem>

namespace blobscope::io {

/// In bytes: the lowest limit of this process's control groups and those above them, as containers, Slurm and
/// systemd set it. `root` holds proc and sys.
std::uint64_t control_group_limit(const std::filesystem::path& root);
/// The machine's memory, or that limit.
std::uint64_t installed_memory();
/// The part of it that this process has or can get without swapping.
std::uint64_t available_memory();
/// What this process has now, apart from its code.
std::uint64_t allocated_memory();

/// Throws Error if this many bytes are more than is installed.
void require_memory(std::uint64_t bytes);

}  // namespace blobscope::io
