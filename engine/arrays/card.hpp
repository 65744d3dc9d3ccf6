#pragma once

#include <memory>

namespace blobscope::arrays {

/// 0 if no GPU is usable.
int card_count();

/// While the result lives, this thread's CUDA calls go to that one of the machine's GPUs. Throws DeviceError.
[[nodiscard]] std::shared_ptr<void> use_card(int card);

}  // namespace blobscope::arrays
