#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/core/progress.hpp"
#include "engine/pipeline/label_volume.hpp"

namespace blobscope {

/// Two labels, the lower one first.
using Contact = std::pair<std::uint32_t, std::uint32_t>;

/// The components that share at least a corner, sorted, and each pair once.
std::vector<Contact> find_contacts(const LabelVolume& labels, const Progress& progress = {});

}  // namespace blobscope
