// One element of an array as the low bits of a word.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace ascsim {

// Calls visit with a value of the unsigned type that has `bits`.
template <class Visit>
void WithWordType(uint32_t bits, Visit visit) {
  switch (bits) {
    case 8: return visit(uint8_t{});
    case 16: return visit(uint16_t{});
    case 32: return visit(uint32_t{});
    default: return visit(uint64_t{});
  }
}

inline uint64_t LoadWord(const void* array, size_t position, uint32_t bits) {
  const uint8_t* at = static_cast<const uint8_t*>(array) + position * bits / 8;
  const auto load = [at](auto value) -> uint64_t {
    std::memcpy(&value, at, sizeof value);
    return value;
  };
  switch (bits) {
    case 4: return *at >> (position % 2 * 4) & 0xF;
    case 8: return *at;
    case 16: return load(uint16_t{});
    case 32: return load(uint32_t{});
    default: return load(uint64_t{});
  }
}

inline void StoreWord(void* array, size_t position, uint32_t bits, uint64_t word) {
  uint8_t* at = static_cast<uint8_t*>(array) + position * bits / 8;
  switch (bits) {
    case 4:
      *at = static_cast<uint8_t>(position % 2 == 0 ? (*at & 0xF0) | (word & 0xF) : (*at & 0xF) | word << 4);
      break;
    case 8: *at = static_cast<uint8_t>(word); break;
    case 16: std::memcpy(at, &word, 2); break;
    case 32: std::memcpy(at, &word, 4); break;
    default: std::memcpy(at, &word, 8); break;
  }
}

}  // namespace ascsim
