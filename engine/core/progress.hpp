#pragma once

#include <functional>
#include <stop_token>

#include "engine/core/error.hpp"

namespace blobscope {

class Cancelled : public Error {
 public:
  Cancelled() : Error("the work was cancelled") {}
};

inline void give_up_if(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

/// How long work is watched and cancelled.
struct Progress {
  std::stop_token stop{};
  /// Gets the share that is done. Calls may come from several threads at once, and a little out of order.
  std::function<void(double)> report{};

  /// Throws Cancelled once a stop is requested.
  template <class Count>
  void reach(Count done, Count all) const {
    give_up_if(stop);
    if (report) report(static_cast<double>(done) / static_cast<double>(all));
  }

  /// For a step that takes the work from one share to another.
  Progress part(double from, double to) const {
    if (!report) return *this;
    return {stop, [from, to, whole = report](double share) { whole(from + share * (to - from)); }};
  }
};

}  // namespace blobscope
