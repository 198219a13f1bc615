// Declares a tiling struct. It is plain data with accessors, so that host and kernel can share one definition.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ascsim {

// Ends the run with an error if the buffer is too small.
[[gnu::visibility("default")]] void SaveTiling(const char* name, const void* tiling, size_t bytes, void* buffer,
                                               size_t capacity);

}  // namespace ascsim

#define BEGIN_TILING_DATA_DEF(Name)                                       \
  struct Name {                                                           \
    size_t GetDataSize() const { return sizeof(Name); }                   \
    void SaveToBuffer(void* buffer, size_t capacity) const {              \
      ::ascsim::SaveTiling(#Name, this, GetDataSize(), buffer, capacity); \
    }

#define TILING_DATA_FIELD_DEF(Type, name)             \
  void set_##name(Type value) { this->name = value; } \
  Type get_##name() const { return this->name; }      \
  Type name = {};

#define TILING_DATA_FIELD_DEF_ARR(Type, count, name)                                                \
  void set_##name(const Type* values) { __builtin_memmove(this->name, values, sizeof this->name); } \
  Type* get_##name() { return this->name; }                                                         \
  const Type* get_##name() const { return this->name; }                                             \
  Type name[count] = {};

#define TILING_DATA_FIELD_DEF_STRUCT(Type, name) Type name = {};

#define END_TILING_DATA_DEF \
  }                         \
  ;

// There is no registry of operators: a kernel names its tiling struct itself.
#define REGISTER_TILING_DATA_CLASS(Operator, Name)
