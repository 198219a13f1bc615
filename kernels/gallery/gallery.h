// Runs one kernel of the gallery, faulty or corrected, and prints a checksum of what it wrote.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace gallery {

// The size of the input and of the output. The input holds small numbers, whether read as float or as half.
constexpr uint32_t kBufferBytes = 4 << 20;

struct Case {
  const char* name;
  void (*launch)(uint8_t* in, uint8_t* out, bool fixed);
};

int RunCase(int argc, char** argv, std::initializer_list<Case> cases);

}  // namespace gallery
