#include "engine/classic/algorithm.hpp"

#include <algorithm>
#include <format>

#include "engine/classic/published.hpp"
#include "engine/core/error.hpp"

namespace blobscope {
namespace {

constexpr classic::Traits own{"runs", "any connectivity and any rule", [](Connectivity) { return true; }};
constexpr auto traits =
    std::apply([](auto... each) { return std::array{own, decltype(each)::traits...}; }, classic::Published{});

const classic::Traits& traits_of(Algorithm algorithm) {
  return traits.at(static_cast<std::size_t>(algorithm));
}

}  // namespace

std::span<const Algorithm> all_algorithms() {
  static constexpr auto all = [] {
    std::array<Algorithm, traits.size()> places{};
    for (std::size_t place = 0; place < places.size(); ++place) places[place] = static_cast<Algorithm>(place);
    return places;
  }();
  return all;
}

Algorithm algorithm_named(std::string_view name) {
  const auto* found = std::ranges::find(traits, name, &classic::Traits::name);
  if (found == traits.end()) throw UsageError(std::format("there is no algorithm '{}'", name));
  return all_algorithms()[found - traits.begin()];
}

std::string_view name_of(Algorithm algorithm) { return traits_of(algorithm).name; }

std::string_view scope_of(Algorithm algorithm) { return traits_of(algorithm).scope; }

bool supports(Algorithm algorithm, Connectivity connectivity, const Rule& rule) {
  return traits_of(algorithm).takes(connectivity) && !(traits_of(algorithm).binary && is_pair_rule(rule));
}

void require_support(Algorithm algorithm, Connectivity connectivity, const Rule& rule) {
  if (supports(algorithm, connectivity, rule)) return;
  std::string others;
  for (const Algorithm other : all_algorithms()) {
    if (supports(other, connectivity, rule))
      others += std::format("{}{}", others.empty() ? "" : ", ", name_of(other));
  }
  throw UsageError(std::format("--algorithm {} takes {}. For connectivity {} and {}, choose from: {}",
                               name_of(algorithm), scope_of(algorithm), static_cast<int>(connectivity),
                               describe(rule), others));
}

}  // namespace blobscope
