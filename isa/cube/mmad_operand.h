// Where the two factors of an Mmad lie, and how they become panels of floats.
#pragma once

#include "isa/cube/fractal.h"
#include "isa/cube/mmad.h"
#include "isa/cube/panel_product.h"
#include "isa/cube/scratch.h"
#include "isa/machine.h"
#include "isa/plan.h"

namespace ascsim::cube {

// In both L0A and L0B, the 32 B rows of a fractal run along K.
class MmadOperand {
 public:
  static MmadOperand Left(const Mmad& mmad, Arch arch);
  static MmadOperand Right(const Mmad& mmad);

  // The cube reads whole fractals along M and N, and exactly k elements along K.
  void Declare(Plan& plan) const;
  Panels Unpack(const Machine& machine, Scratch<float>& scratch) const;

 private:
  MmadOperand(const Mmad& mmad, const char* role, Operand operand, DataType type, uint32_t rows, uint32_t depth);

  Shape ScaleShape() const;
  void Widen(const Machine& machine, float* panels, size_t stride) const;
  void ApplyScales(const Machine& machine, float* panels, size_t stride) const;
  void SpreadSparse(const Machine& machine, float* panels, size_t stride) const;

  const char* role_;
  Operand operand_;
  DataType type_;
  Hf32 hf32_;
  uint32_t panels_;
  uint32_t depth_;
  uint32_t steps_;           // Fractals along K.
  int64_t panelStride_ = 1;  // In fractals.
  int64_t stepStride_;
  bool scaled_;
  bool sparse_ = false;
  bool vector_ = false;
};

}  // namespace ascsim::cube
