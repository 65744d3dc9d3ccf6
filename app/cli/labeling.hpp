#pragma once

#include <tbb/task_arena.h>

#include "app/cli/label_command.hpp"
#include "engine/io/open_image.hpp"
#include "engine/pipeline/limits.hpp"
#include "engine/stream/stream.hpp"

namespace blobscope::cli {

struct Labeled {
  /// If the input was streamed, its image has no voxels.
  io::Source source;
  Result result;
  /// Supplies the intensities, unless it is null or they are in the result already.
  std::shared_ptr<const Image> intensity{};
};

/// Labels one input within the memory that there is: whole if it fits, and else streamed.
class Labeling {
 public:
  /// Reads the headers.
  Labeling(const std::filesystem::path& input, const LabelCommand& command, const ProgressLine& progress);

  /// As many as the memory allows. They hold for writing the result too.
  int threads() const { return threads_; }
  /// Throws Error, before the work, if the input can neither fit nor be streamed.
  Labeled run();

 private:
  void open_intensity();
  std::uint64_t bytes_for_threads(int threads) const;
  /// What the process takes apart from the image and its table.
  std::uint64_t overhead() const;
  Labeled run_whole(const Limits& limits);
  stream::Job stream_job() const;
  /// Why the input cannot be streamed; empty if it can.
  std::string obstacle() const;
  Labeled run_streamed(const stream::Job& job, std::uint64_t room) const;

  const LabelCommand& command_;
  const ProgressLine& progress_;
  std::unique_ptr<io::OpenImage> input_;
  std::unique_ptr<io::OpenImage> intensity_;
  io::Source header_;
  Settings settings_;
  /// What the process may take in all.
  std::uint64_t allowed_ = 0;
  /// For the names of a batch and the headers of slices, once they are thousands.
  std::uint64_t list_bytes_ = 0;
  int threads_ = tbb::this_task_arena::max_concurrency();
};

}  // namespace blobscope::cli
