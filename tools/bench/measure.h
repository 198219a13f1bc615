// What the simulated programs and their native baselines share.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace bench {

// By the clock on the wall, because the simulator may use several threads.
inline double Seconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

// Prints the best of three timings, where the driver looks for it.
template <class Work>
void Time(const Work& work) {
  double best = 1e9;
  for (int i = 0; i < 3; ++i) {
    const double start = Seconds();
    work();
    // Every repetition must happen, and its stores too.
    asm volatile("" : : "r"(&work) : "memory");
    const double seconds = Seconds() - start;
    if (seconds < best) best = seconds;
  }
  std::printf("seconds %.9f\n", best);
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
