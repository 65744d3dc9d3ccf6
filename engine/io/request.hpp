#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "engine/io/read.hpp"

namespace blobscope::io {

using ChoiceKind = ChoiceNeeded::Kind;

/// What becomes of a choice that the options leave open.
enum class OpenChoice { ask, take_first };

/// A reader's link to the user: it answers choices, takes progress, and passes on a wish to stop.
class Request {
 public:
  using Namer = std::function<std::string(std::size_t)>;

  Request(ReadOptions options, OpenChoice open_choice)
      : options_(std::move(options)), open_choice_(open_choice) {}

  const ReadOptions& options() const { return options_; }

  /// The index of the channel, time point or series to read. Throws ChoiceNeeded if there are several and no
  /// answer, and UsageError if the answer is out of range. `name` may return nothing.
  std::int64_t choose(ChoiceKind kind, std::int64_t count, const Namer& name = {});
  /// Throws ChoiceNeeded unless this many 2D images are known to be one volume.
  void require_stack(std::size_t images);
  bool was_asked(ChoiceKind kind) const;
  /// Those with more than one answer.
  std::vector<Choice> choices() const;

  /// Sets the bytes of voxels that `advance` will add up to.
  void expect(std::uint64_t bytes) { expected_ = bytes; }
  /// Reports more bytes of voxels as read, from any thread. Throws Cancelled if the user wants to stop.
  void advance(std::uint64_t bytes);

 private:
  ReadOptions options_;
  OpenChoice open_choice_;
  std::vector<Choice> asked_;
  std::mutex progress_mutex_;
  std::uint64_t expected_ = 1;
  std::uint64_t done_ = 0;
  std::uint64_t reported_ = 0;
};

}  // namespace blobscope::io
