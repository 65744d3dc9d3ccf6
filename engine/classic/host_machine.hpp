#pragma once

#include <array>
#include <cstring>

#include "engine/classic/steps/grid.hpp"
#include "engine/core/host_array.hpp"
#include "engine/core/progress.hpp"

// Runs a GPU's blocks, warps and threads one after another. The observer learns which would run together.
namespace blobscope::classic {

template <class Observer, class Function>
void each_position(const Observer& observer, const Index& extent, const Function& function) {
  observer.together(extent.y * extent.z, [&](std::uint32_t row) {
    const std::uint32_t y = row % extent.y;
    const std::uint32_t z = row / extent.y;
    observer.together(extent.x, [&](std::uint32_t x) { function(Index{x, y, z}); });
  });
}

template <class Observer>
struct HostWarp {
  unsigned index;
  unsigned lanes;
  Observer observer;

  template <class Function>
  void each(const Function& function) const {
    observer.together(lanes, function);
  }

  template <class Vote>
  std::uint32_t ballot(const Vote& vote) const {
    std::uint32_t bits = 0;
    each([&](unsigned lane) { bits |= (vote(lane) ? 1U : 0U) << lane; });
    return bits;
  }

  /// Each lane makes an offer, and then takes that of its source.
  template <class Offer, class Source, class Take>
  void shuffle(const Offer& offer, const Source& source, const Take& take) const {
    std::array<std::uint32_t, Sizes::most> offers{};
    each([&](unsigned lane) { offers[lane] = offer(lane); });
    each([&](unsigned lane) { take(lane, offers[source(lane)]); });
  }
};

template <class Observer>
struct HostBlock {
  Index index;
  Index threads;
  Observer observer;

  unsigned lanes() const { return threads.x; }
  /// Every thread has finished by the time that `each` returns.
  void sync() const {}

  template <class T>
  T& shared() const {
    static thread_local T memory;
    return memory;
  }

  /// A value for each thread or warp, which is not set yet.
  template <class T>
  T* registers() const {
    return shared<std::array<T, Sizes::most * Sizes::most>>().data();
  }

  template <class Function>
  void each(const Function& function) const {
    each_position(observer, threads, function);
  }

  /// A warp is a row of the block's threads.
  template <class Function>
  void each_warp(const Function& function) const {
    observer.together(threads.y,
                      [&](unsigned warp) { function(HostWarp<Observer>{warp, threads.x, observer}); });
  }

  /// Also a barrier.
  template <class Vote>
  bool any(const Vote& vote) const {
    bool some = false;
    each([&](const Index& thread) { some |= vote(thread); });
    return some;
  }
};

template <class Observer>
class HostMachine {
 public:
  explicit HostMachine(Observer observer = {}) : observer_(observer) {}

  /// Once a stop is requested, the next step, or the next part of one, throws Cancelled.
  void begin(void* /*stream*/, std::stop_token stop) { stop_ = std::move(stop); }
  void finish() {}

  template <class Step>
  void launch(const Index& blocks, const Index& threads, const Step& step) {
    each_position(observer_, blocks, [&](const Index& block) {
      give_up_if(stop_);
      step(HostBlock<Observer>{block, threads, observer_});
    });
  }

  template <class Step>
  void for_each(const Index& extent, const Index&, const Step& step) {
    each_position(observer_, extent, [&](const Index& at) {
      if (at.x % (1 << 16) == 0) give_up_if(stop_);
      step(at);
    });
  }

  template <class T>
  T* scratch(Scratch use, std::size_t count) {
    HostArray<std::byte>& memory = memory_.at(static_cast<std::size_t>(use));
    memory.reset(count * sizeof(T));
    return reinterpret_cast<T*>(memory.data());
  }

  const auto& memory() const { return memory_; }

  void fill(std::uint32_t* memory, int byte, std::size_t count) {
    std::memset(memory, byte, count * sizeof *memory);
  }
  void download(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }
  std::uint32_t fetch(const std::uint32_t* entry) { return *entry; }

 private:
  Observer observer_;
  std::stop_token stop_;
  std::array<HostArray<std::byte>, static_cast<std::size_t>(Scratch::count)> memory_;
};

}  // namespace blobscope::classic
