#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/core/connectivity.hpp"
#include "engine/core/rule.hpp"

namespace blobscope {

/// `runs` is Blobscope's own method. Those of published.hpp follow it, and give the same labels.
enum class Algorithm : std::uint8_t { runs };

std::span<const Algorithm> all_algorithms();
/// Throws UsageError if there is none.
Algorithm algorithm_named(std::string_view name);

std::string_view name_of(Algorithm algorithm);
/// What it can label, in a few words.
std::string_view scope_of(Algorithm algorithm);

bool supports(Algorithm algorithm, Connectivity connectivity, const Rule& rule = {});
/// Throws UsageError outside the algorithm's scope, and names the combinations that work.
void require_support(Algorithm algorithm, Connectivity connectivity, const Rule& rule);

}  // namespace blobscope
