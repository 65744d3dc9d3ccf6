#pragma once

#include <memory>
#include <span>

#include "engine/label/label.hpp"

namespace blobscope {

/// What `Labeler` asks of a device. Jobs arrive checked, and not empty.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  /// Fills `counts`, which has an entry for each image.
  virtual void label(const LabelJob& job, std::span<std::uint32_t> counts) = 0;
  virtual void take_table(ComponentTable& table) = 0;
  virtual std::size_t scratch_bytes() const = 0;
};

std::unique_ptr<Backend> make_cpu_backend();
std::unique_ptr<Backend> make_cuda_backend();

/// Throws TooManyPieces if the job does not allow this many.
void require_numberable(std::uint64_t pieces, const LabelJob& job);

}  // namespace blobscope
