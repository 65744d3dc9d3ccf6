#pragma once

#include <cstdint>
#include <span>

namespace blobscope::cuda {

/// Replaces each label by `new_labels[label]`, and waits. Both lie in device memory. So does
/// `starts`, which for a batch tells where each image's new labels begin.
void renumber(std::span<std::uint32_t> labels, const std::uint32_t* new_labels, void* stream = nullptr,
              std::span<const std::uint32_t> starts = {});

}  // namespace blobscope::cuda
