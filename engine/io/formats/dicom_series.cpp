// Which DICOM frames belong together, and in which order.

#include "engine/io/formats/dicom_series.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "engine/io/support/calibration.hpp"

namespace blobscope::io {
namespace {

using Frames = std::vector<DicomFrame>;

/// Millimetres.
constexpr double same_depth = 1e-4;

bool lie_alike(const DicomFrame& a, const DicomFrame& b) {
  if (a.plane.has_value() != b.plane.has_value() || a.spacing.has_value() != b.spacing.has_value())
    return false;
  for (std::size_t axis = 0; a.spacing && axis < 2; ++axis) {
    if (std::abs((*a.spacing)[axis] - (*b.spacing)[axis]) > 1e-4 * std::abs((*a.spacing)[axis])) return false;
  }
  return !a.plane || (length_of(difference(a.plane->right, b.plane->right)) < 1e-3 &&
                      length_of(difference(a.plane->down, b.plane->down)) < 1e-3);
}

auto order_in_time(const DicomFrame& frame) {
  return std::tuple(frame.time, frame.acquisition, frame.instance, frame.index);
}

/// A file that was copied within the folder counts once.
void drop_copies(Frames& frames) {
  std::set<std::tuple<std::string, std::int64_t, std::int64_t, Point>> seen;
  std::erase_if(frames, [&](const DicomFrame& frame) {
    const std::string& id = frame.file->instance_id;
    return !id.empty() && frame.plane &&
           !seen.emplace(id, frame.instance, frame.index, frame.plane->position).second;
  });
}

/// Sorts the frames by depth and then by time, and returns how many there are at each depth.
std::vector<std::size_t> sort_by_depth(Frames& frames) {
  if (!frames.front().plane) {
    std::ranges::stable_sort(frames, {},
                             [](const DicomFrame& each) { return std::pair(each.instance, each.index); });
    return std::vector<std::size_t>(frames.size(), 1);
  }
  const DicomPlane plane = *frames.front().plane;
  const auto depth = [&](const DicomFrame& frame) { return depth_of(frame, plane); };
  std::ranges::stable_sort(frames, {}, depth);
  std::vector<std::size_t> counts;
  for (auto first = frames.begin(); first != frames.end();) {
    const auto end = std::ranges::upper_bound(first, frames.end(), depth(*first) + same_depth, {}, depth);
    std::ranges::stable_sort(first, end, {}, order_in_time);
    counts.push_back(static_cast<std::size_t>(end - first));
    first = end;
  }
  return counts;
}

/// Splits each series that `needs_it`, given its counts at each depth, by the frames' `key`.
template <class Test, class Key>
void split_series(std::vector<Frames>& series, Test needs_it, Key key) {
  std::vector<Frames> parts;
  for (Frames& frames : series) {
    if (!needs_it(sort_by_depth(frames))) {
      parts.push_back(std::move(frames));
      continue;
    }
    std::map<decltype(key(frames.front())), Frames> by_key;
    for (DicomFrame& frame : frames) by_key[key(frame)].push_back(std::move(frame));
    for (auto& [value, part] : by_key) parts.push_back(std::move(part));
  }
  series = std::move(parts);
}

bool is_uneven(const std::vector<std::size_t>& counts) {
  return std::ranges::min(counts) != std::ranges::max(counts);
}

std::vector<Frames> series_among(Frames frames) {
  drop_copies(frames);
  std::ranges::stable_sort(frames, {},
                           [](const DicomFrame& each) { return std::tie(each.series, each.instance); });
  std::vector<Frames> series;
  for (DicomFrame& frame : frames) {
    auto home = series.rbegin();
    // No scan turns through so many planes, and to search all would take the square of their number.
    const auto end = home + std::min<std::ptrdiff_t>(std::ssize(series), 1000);
    const auto same_key = [&] { return home != end && home->front().series == frame.series; };
    while (same_key() && !lie_alike(home->front(), frame)) ++home;
    (same_key() ? *home : series.emplace_back()).push_back(std::move(frame));
  }
  // These may vary from slice to slice, so they tell volumes apart only where positions repeat.
  split_series(
      series, [](const auto& counts) { return std::ranges::max(counts) > 1; },
      [](const DicomFrame& frame) { return std::pair(frame.echo_time, frame.image_type); });
  split_series(series, is_uneven, [](const DicomFrame& frame) { return frame.acquisition; });
  return series;
}

std::string series_name(const Frames& frames) {
  const DicomFrame& first = frames.front();
  const DicomSeriesKey& key = first.series;
  std::vector<std::string> parts{std::format("{} series {}", first.file->modality, key.number)};
  if (!first.file->description.empty()) parts.push_back(first.file->description);
  if (key.echo > 0) parts.push_back(std::format("echo {}", key.echo));
  if (first.echo_time > 0) parts.push_back(std::format("TE {:g} ms", first.echo_time));
  if (key.segment > 0) parts.push_back(std::format("segment {}", key.segment));
  if (!first.image_type.empty()) parts.push_back(first.image_type);
  parts.push_back(std::format("{} image{} of {}x{}", frames.size(), frames.size() == 1 ? "" : "s",
                              key.layout.columns, key.layout.rows));
  parts.push_back("in " + first.file->pixels.path.filename().string() +
                  (frames.back().file == first.file ? "" : " and others"));
  return std::string(trim(join(parts, ", ")));
}

}  // namespace

double depth_of(const DicomFrame& frame, const DicomPlane& plane) {
  return dot(frame.plane->position, normalised(cross(plane.right, plane.down)));
}

std::vector<DicomFrame> choose_dicom_slices(std::vector<DicomFrame> frames, Request& request) {
  auto series = series_among(std::move(frames));
  Frames& chosen = series[static_cast<std::size_t>(
      request.choose(ChoiceKind::series, std::ssize(series),
                     [&](std::size_t index) { return series_name(series[index]); }))];
  const auto counts = sort_by_depth(chosen);
  if (is_uneven(counts)) {
    throw Error(std::format("the series is incomplete: some slice positions have {} images, and others {}",
                            std::ranges::max(counts), std::ranges::min(counts)));
  }
  // Radiographs have no position, and those of one series are different views.
  if (!chosen.front().plane && chosen.front().file != chosen.back().file)
    request.require_stack(chosen.size());
  const std::size_t times = counts.front();
  const auto time =
      static_cast<std::size_t>(request.choose(ChoiceKind::time, static_cast<std::int64_t>(times)));
  Frames slices;
  for (std::size_t index = time; index < chosen.size(); index += times)
    slices.push_back(std::move(chosen[index]));
  return slices;
}

}  // namespace blobscope::io
