// Issues the vector instructions of one high-level call, each over a whole matrix.
#pragma once

#include "ascendc/library/requests.h"
#include "isa/numbers/elementwise.h"
#include "isa/vector/elementwise.h"

namespace ascsim::library {

inline constexpr uint32_t kMostRepeats = 255;

// The types that the high-level calls compute on.
constexpr bool IsCommonFloat(DataType type) {
  return type == DataType::F16 || type == DataType::F32 || type == DataType::Bf16;
}

struct Extent {
  uint32_t rows, columns;
};

// One operand of a matrix operation.
struct Grid {
  enum class Kind : uint8_t {
    Absent,
    Matrix,
    Blocks,  // One block stands for all of its row.
    Scalar,
  };

  Kind kind = Kind::Absent;
  DataType type = DataType::F32;
  Operand at;
  uint32_t pitch = 0;  // In bytes.
  uint64_t scalar = 0;

  static Grid Matrix(Operand at, DataType type, uint64_t pitch = 0) {
    return {Kind::Matrix, type, at, static_cast<uint32_t>(pitch)};
  }
  static Grid Of(const Argument& tensor, uint32_t pitch = 0) {
    return Matrix(tensor.at, tensor.type, BytesOf(tensor.type, pitch));
  }
  static Grid Blocks(Operand at, DataType type) { return {Kind::Blocks, type, at, kBlockBytes}; }
  static Grid Scalar(DataType type, uint64_t bits) { return {Kind::Scalar, type, {}, 0, bits}; }

  Grid From(uint32_t row, uint32_t column) const {
    Grid rest = *this;
    rest.at = at + static_cast<int64_t>(uint64_t{row} * pitch + (kind == Kind::Matrix ? BytesOf(type, column) : 0));
    return rest;
  }
  Grid As(DataType other) const { return {kind, other, at, pitch, scalar}; }
};

// Free UB, which is handed out from its end: the kernel may yet put buffers at its start.
struct Room {
  Operand at;
  uint32_t bytes = 0;

  Operand Take(uint32_t size) {
    bytes -= static_cast<uint32_t>(RoundUp(size, kBlockBytes));
    return at + bytes;
  }
};

// An operation is as few instructions as cover the matrix, and then a barrier where the chip needs one.
class Sequence {
 public:
  explicit Sequence(const Call& call);

  const char* const name;
  const Arch arch;
  uint64_t ctrl;

  // The call's temporary if it has `bytes`, or else the reserve. Ends the run if neither does.
  Room& RoomFor(uint64_t bytes);
  void RequireFloats(const Argument& tensor) const;

  void Apply(VectorOp op, Extent extent, const Grid& dst, const Grid& a, const Grid& b = {}) const;
  // Of any kind of source, and into the same type.
  void Copy(Extent extent, const Grid& dst, const Grid& src) const;
  void Cast(Extent extent, const Grid& dst, const Grid& src, Rounding rounding = Rounding::NearestEven) const;
  // One result for each repeat of each row. On the 310P, a maximum or minimum is followed by its index.
  void ReduceRepeats(ElementOp op, Extent extent, const Grid& dst, const Grid& src) const;
  void Gather(Extent extent, const Grid& dst, Operand table, const Grid& offsets) const;

  // Packs the first or the second of each pair of 32-bit elements. The extent counts pairs.
  void Unzip(Extent extent, Operand dst, const Grid& pairs, uint8_t member) const;

  // These take dense arrays.
  void Ramp(const Grid& dst, uint64_t first, uint32_t count) const;
  void Compare(Comparison comparison, uint32_t count, Operand bits, const Grid& a, const Grid& b) const;
  void Select(uint32_t count, const Grid& dst, Operand bits, const Grid& a, const Grid& b) const;
  // Fills a block from each element, in whole groups of 8.
  void Spread(Operand blocks, const Grid& src, uint32_t count) const;

  template <class Instruction>
  void Issue(const Instruction& instruction) const {
    Issue(Instruction::kFamily, &instruction);
  }
  void Issue(const Elementwise& instruction) const { Issue(instruction.NarrowestFamily(), &instruction); }
  void Barrier() const;

 private:
  static void Issue(const Family& family, const void* instruction);

  Room temporary_, reserve_;
};

}  // namespace ascsim::library
