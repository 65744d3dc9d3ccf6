#pragma once

namespace blobscope::arrays {

/// 0 if no GPU is usable.
int card_count();

/// While it lives, this thread's CUDA calls go to one of the machine's GPUs. Throws DeviceError.
class OnCard {
 public:
  explicit OnCard(int card);
  OnCard(const OnCard&) = delete;
  OnCard& operator=(const OnCard&) = delete;
  ~OnCard();

 private:
  void* previous_context_ = nullptr;
  int previous_capture_mode_ = 0;
};

}  // namespace blobscope::arrays
