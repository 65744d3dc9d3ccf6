#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>

#include "engine/core/error.hpp"

namespace blobscope {

/// The GPU is out of memory. It goes on working, so a smaller job may follow.
class DeviceFull : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// GPU memory that grows on demand and is reused. Failures throw DeviceError.
class DeviceBuffer {
 public:
  /// Makes room for at least this many bytes. Growing loses the contents.
  void reserve(std::size_t bytes);
  std::size_t capacity() const { return memory_ ? capacity_ : 0; }

  template <class T = void>
  T* data() const {
    return static_cast<T*>(memory_.get());
  }

  /// `reserve`, for this many values.
  template <class T>
  T* room_for(std::size_t count) {
    reserve(count * sizeof(T));
    return data<T>();
  }

  /// Both copies are complete on return. `upload` makes room first.
  void upload(std::span<const std::byte> bytes);
  void download(std::size_t offset, std::span<std::byte> bytes) const;

 private:
  struct Free {
    void operator()(void* memory) const;
  };

  std::unique_ptr<void, Free> memory_;
  std::size_t capacity_ = 0;
};

}  // namespace blobscope
