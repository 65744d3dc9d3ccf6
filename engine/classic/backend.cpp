#include "engine/classic/backend.hpp"

#include <format>

#include "engine/classic/host_machine.hpp"
#include "engine/classic/machine_backend.hpp"
#include "engine/core/error.hpp"

namespace blobscope::classic {

Index checked_size(Algorithm algorithm, const LabelJob& job) {
  require_support(algorithm, job.connectivity, job.rule);
  // A provisional label is a voxel's index.
  constexpr std::int64_t most = std::int64_t{1} << 31;
  const Shape shape = job.image.shape;
  if (shape.voxels() > most) {
    throw UsageError(std::format("--algorithm {} takes at most {} voxels, not {}: use runs",
                                 name_of(algorithm), most, shape.voxels()));
  }
  const auto length = [&](int axis) { return static_cast<std::uint32_t>(shape[axis]); };
  return {length(0), length(1), length(2)};
}

std::unique_ptr<Backend> make_backend(Algorithm algorithm, Device device, Numbering numbering,
                                      const std::stop_token* stop) {
  if (algorithm == Algorithm::runs) return device == Device::cuda ? make_cuda_backend() : make_cpu_backend();
  if (device == Device::cpu)
    return std::make_unique<MachineBackend<HostMachine<Unobserved>>>(algorithm, numbering, stop);
#if BLOBSCOPE_CUDA
  if (gpu_status().usable) return make_gpu_backend(algorithm, numbering, stop);
#endif
  refuse_gpu();
}

}  // namespace blobscope::classic
