#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <string>

// Wall-clock medians, after a run that warms up.
namespace blobscope::bench {

inline constexpr int repetitions = 21;

template <class Work>
void time_work(benchmark::State& state, const Work& work) {
  work();
  while (state.KeepRunning()) {
    const auto start = std::chrono::steady_clock::now();
    work();
    state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
}

template <class Function>
void add(const std::string& name, const Function& function) {
  benchmark::RegisterBenchmark(name, function)
      ->Iterations(1)
      ->Repetitions(repetitions)
      ->ReportAggregatesOnly()
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace blobscope::bench
