#pragma once

#include <atomic>
#include <type_traits>

#include "engine/core/shared.hpp"

// Relaxed atomics on unsigned 32-bit and 64-bit entries, for steps that run on either device.
namespace blobscope::atomic {

#ifdef __CUDACC__
template <class T>
__device__ __forceinline__ auto* address_of(T& entry) {
  return reinterpret_cast<std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned>*>(&entry);
}
#endif

/// On the GPU, the value may be a stale one from the multiprocessor's own cache.
template <class T>
BLOBSCOPE_SHARED T load(T& entry) {
#ifdef __CUDA_ARCH__
  return entry;
#else
  return std::atomic_ref(entry).load(std::memory_order_relaxed);
#endif
}

template <class T>
BLOBSCOPE_SHARED void store(T& entry, T value) {
#ifdef __CUDA_ARCH__
  entry = value;
#else
  std::atomic_ref(entry).store(value, std::memory_order_relaxed);
#endif
}

template <class T>
BLOBSCOPE_SHARED void add(T& entry, std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
  atomicAdd(address_of(entry), value);
#else
  std::atomic_ref(entry).fetch_add(value, std::memory_order_relaxed);
#endif
}

/// Takes the smaller value, and returns the old one.
template <class T>
BLOBSCOPE_SHARED T lower(T& entry, T value) {
#ifdef __CUDA_ARCH__
  return atomicMin(address_of(entry), value);
#else
  T old = load(entry);
  while (value < old &&
         !std::atomic_ref(entry).compare_exchange_weak(old, value, std::memory_order_relaxed)) {
  }
  return old;
#endif
}

template <class T>
BLOBSCOPE_SHARED void raise(T& entry, T value) {
#ifdef __CUDA_ARCH__
  // A look first keeps threads from queueing for an entry that has stopped rising.
  if (value > entry) atomicMax(address_of(entry), value);
#else
  T old = load(entry);
  while (value > old &&
         !std::atomic_ref(entry).compare_exchange_weak(old, value, std::memory_order_relaxed)) {
  }
#endif
}

}  // namespace blobscope::atomic
