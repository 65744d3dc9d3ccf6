#include "engine/classic/trace/method.hpp"

namespace blobscope::classic {

std::optional<Algorithm> algorithm_of(Method method) {
  if (method == Method::flood_fill || method == Method::two_pass) return std::nullopt;
  return algorithm_named(name_of(method));
}

std::string_view name_of(Method method) {
  constexpr std::array names{"flood_fill", "two_pass", "directional", "tiles", "buf", "ha4", "runs"};
  return names.at(static_cast<std::size_t>(method));
}

Connectivity connectivity_for(Method method, Connectivity wanted) {
  if (supports(algorithm_of(method).value_or(Algorithm::runs), wanted)) return wanted;
  return wanted == Connectivity::c4 ? Connectivity::c8 : Connectivity::c4;
}

}  // namespace blobscope::classic
