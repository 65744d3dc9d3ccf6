#pragma once

namespace blobscope::ui {

/// Runs a kernel that traps, after which every CUDA call of this process fails. Returns whether it did.
#if BLOBSCOPE_CUDA
bool lose_gpu();
#else
inline bool lose_gpu() { return false; }
#endif

}  // namespace blobscope::ui
