// What the simulated programs and their native baselines share.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace bench {

// By the clock on the wall, because the simulator may use several threads.
inline double Seconds(clockid_t clock = CLOCK_MONOTONIC) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

// The best of three timings.
template <class Work>
double BestSeconds(const Work& work, clockid_t clock = CLOCK_MONOTONIC) {
  double best = 1e9;
  for (int i = 0; i < 3; ++i) {
    const double start = Seconds(clock);
    work();
    // Every repetition must happen, and its stores too.
    asm volatile("" : : "r"(&work) : "memory");
    const double seconds = Seconds(clock) - start;
    if (seconds < best) best = seconds;
  }
  return best;
}

// In the form that the driver looks for.
inline void PrintSeconds(double seconds) { std::printf("seconds %.12f\n", seconds); }

template <class Work>
void Time(const Work& work) {
  PrintSeconds(BestSeconds(work));
}

inline uint32_t SizeArgument(int argc, char** argv) {
  const int size = argc == 2 ? std::atoi(argv[1]) : 0;
  if (size > 0) return size;
  std::fputs("give the size as the one argument\n", stderr);
  std::exit(2);
}

// Scrambled multiples of 1/8 from -1 to 1, whose sums and products are exact, so results can be checked exactly.
inline float Sample(uint32_t index) { return static_cast<float>((index * 2654435761U >> 16) % 17) / 8 - 1; }

inline int Verdict(bool isRight) {
  if (!isRight) std::fputs("wrong result\n", stderr);
  return isRight ? 0 : 1;
}

}  // namespace bench
