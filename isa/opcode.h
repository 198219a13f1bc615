#pragma once

#include <cstdint>
#include <string_view>

#include "isa/hardware.h"

namespace ascsim {

// What an instruction is counted as.
enum class Category : uint8_t {
  Vector,
  Dma,
  Cube,
  ScalarGmRead,
  ScalarGmWrite,
  ScalarUbRead,
  ScalarUbWrite,
  SetFlag,
  WaitFlag,
  Barrier,
  Other,  // Cache maintenance, and the scalar work that ends a block.
};
inline constexpr unsigned kCategoryCount = Index(Category::Other) + 1;

// One kind of work, defined once as a static object. `cost` names its entry in the chip file's "costs". The most
// specific entry wins: "vector.exp" on floats tries "vector.exp.float", "vector.exp", "vector.float" and "vector".
class Opcode {
 public:
  Opcode(const char* name, const char* cost);

  // Whether any opcode would try this entry.
  static bool IsCostKey(std::string_view key);

  const char* name;
  const char* cost;
  uint32_t id;
};

}  // namespace ascsim
