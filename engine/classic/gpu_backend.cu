#include "engine/classic/gpu_machine.cuh"
#include "engine/classic/machine_backend.hpp"

namespace blobscope::classic {

std::unique_ptr<Backend> make_gpu_backend(Algorithm algorithm, Numbering numbering,
                                          const std::stop_token* stop) {
  return std::make_unique<MachineBackend<GpuMachine>>(algorithm, numbering, stop);
}

}  // namespace blobscope::classic
