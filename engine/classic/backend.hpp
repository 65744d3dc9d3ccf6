#pragma once

#include <stop_token>

#include "engine/classic/algorithm.hpp"
#include "engine/label/backend.hpp"

namespace blobscope::classic {

/// `published` stops where the papers do: each component has a number of its own, in no order, and there is
/// neither a count nor a table. It is for comparing times.
enum class Numbering { canonical, published };

/// For `Labeler`. With a published algorithm, a job's `tile.y` sets the side of a tile and the rows of a
/// strip. `stop` is borrowed, and ends a published algorithm with Cancelled. Throws DeviceError if the
/// device cannot be used.
std::unique_ptr<Backend> make_backend(Algorithm algorithm, Device device,
                                      Numbering numbering = Numbering::canonical,
                                      const std::stop_token* stop = nullptr);

}  // namespace blobscope::classic
