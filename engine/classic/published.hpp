#pragma once

#include <tuple>

#include "engine/classic/algorithm.hpp"
#include "engine/classic/steps/buf.hpp"
#include "engine/classic/steps/directional.hpp"
#include "engine/classic/steps/ha4.hpp"
#include "engine/classic/steps/tiles.hpp"

namespace blobscope::classic {

/// Each has `traits` and `run(machine, input)`. An entry here puts it on both devices, in every interface,
/// and under the tests.
using Published = std::tuple<Directional, Tiles, Buf, Ha4>;

template <class Function>
void visit_published(Algorithm algorithm, const Function& function) {
  int place = 0;
  std::apply([&](auto... each) { ((++place == static_cast<int>(algorithm) ? function(each) : void()), ...); },
             Published{});
}

}  // namespace blobscope::classic
