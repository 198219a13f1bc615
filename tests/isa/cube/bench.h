// Small memories full of noise, on which one instruction at a time runs with its footprint checked.
#pragma once

#include <catch2/catch.hpp>
#include <cstring>
#include <random>

#include "isa/machine.h"
#include "isa/numbers/float_format.h"
#include "isa/plan.h"

namespace ascsim::test {

class Bench : public Machine {
 public:
  static constexpr size_t kSpaceBytes = 64 << 10;

  explicit Bench(Arch chip) : memory_(Noise(1)) {
    arch = chip;
    for (size_t space = 0; space < kLocalSpaceCount; ++space) bases[space] = memory_.data() + space * kSpaceBytes;
  }

  Operand In(Space space, uint32_t offset = 0) {
    if (space != Space::Gm) return {LocalAddress(space, offset)};
    return {RoundUp(reinterpret_cast<Address>(memory_.data()), 64) + kLocalSpaceCount * kSpaceBytes + offset};
  }
  uint32_t Draw(uint32_t lowest, uint32_t highest) { return lowest + random_() % (highest - lowest + 1); }

  uint64_t Bits(Operand operand, DataType type, uint64_t index) const {
    uint64_t word = 0;
    std::memcpy(&word, At(operand) + index * BitsOf(type) / 8, BytesOf(type));
    return BitsOf(type) == 4 ? word >> index % 2 * 4 & 0xF : word;
  }
  void SetBits(Operand operand, DataType type, uint64_t index, uint64_t word) {
    if (BitsOf(type) == 4) word = word << index % 2 * 4 | Bits(operand, type, index ^ 1) << (index ^ 1) % 2 * 4;
    std::memcpy(At(operand) + index * BitsOf(type) / 8, &word, BytesOf(type));
  }
  double Value(Operand operand, DataType type, uint64_t index) const {
    return std::bit_cast<double>(Encode(DataType::F64, Decode(type, Bits(operand, type, index))));
  }
  // Returns the value as it was stored.
  double SetValue(Operand operand, DataType type, uint64_t index, double value) {
    SetBits(operand, type, index, Encode(type, Decode(DataType::F64, std::bit_cast<uint64_t>(value))));
    return Value(operand, type, index);
  }

  template <class Instruction>
  Plan Describe(const Instruction& instruction) const {
    Plan plan;
    plan.arch = arch;
    instruction.Describe(plan);
    return plan;
  }

  template <class Instruction>
  std::string Complaint(const Instruction& instruction) const {
    const Plan plan = Describe(instruction);
    return plan.problems.empty() ? "" : plan.problems.front().message;
  }

  // Fails if the result depends on a byte that is not declared as read, or changes one not declared as written.
  template <class Instruction>
  void Run(const Instruction& instruction) {
    INFO(Complaint(instruction));
    REQUIRE(Complaint(instruction).empty());
    Plan plan = Describe(instruction);
    const std::vector<std::byte> before = memory_;
    if (plan.touchesMore) {
      touched_.clear();
      instruction.Execute(*this);
      plan.accesses.insert(plan.accesses.end(), touched_.begin(), touched_.end());
    }
    // The registers are state that no footprint names.
    const Access registers{{LocalAddress(Space::Registers, 0), {kSpaceBytes}}, 0, "", AccessMode::Update};
    plan.accesses.push_back(registers);
    std::memcpy(memory_.data(), Noise(2).data(), memory_.size());
    CopyRuns(plan, &Access::Reads, memory_.data(), before.data());
    instruction.Execute(*this);
    std::vector<std::byte> expected = before;
    CopyRuns(plan, &Access::Writes, expected.data(), memory_.data());
    std::memcpy(memory_.data(), before.data(), memory_.size());
    instruction.Execute(*this);
    REQUIRE(std::memcmp(memory_.data(), expected.data(), memory_.size()) == 0);
  }

 private:
  static const std::vector<std::byte>& Noise(int which) {
    static const auto kNoise = [] {
      std::array<std::vector<std::byte>, 2> noise;
      std::mt19937_64 random(7);
      for (auto& bytes : noise) {
        bytes.resize(kSpaceCount * kSpaceBytes);
        std::generate_n(reinterpret_cast<uint64_t*>(bytes.data()), bytes.size() / 8, std::ref(random));
      }
      return noise;
    }();
    return kNoise[which - 1];
  }

  void CopyRuns(const Plan& plan, bool (Access::*wanted)() const, std::byte* to, const std::byte* from) const {
    for (const Access& access : plan.accesses) {
      if (!(access.*wanted)()) continue;
      access.footprint.ForEachRun([&](Interval run) {
        const ptrdiff_t offset = At(run.begin) - memory_.data();
        std::memcpy(to + offset, from + offset, run.Size());
      });
    }
  }

  bool Touch(const Access& access) override {
    const bool inside = OffsetOf(access.footprint.Hull().end) <= kSpaceBytes;
    if (inside) touched_.push_back(access);
    return inside;
  }
  const Cost& CostOf(const Opcode& /*opcode*/, DataType /*type*/) override { return cost_; }

  std::vector<std::byte> memory_;
  std::vector<Access> touched_;
  std::mt19937 random_{2024};
  Cost cost_;
};

// Counts the cells of a matrix for which `isRight` fails, with one assertion for all.
template <class IsRight>
uint32_t CountWrong(uint32_t rows, uint32_t columns, IsRight isRight) {
  uint32_t wrong = 0;
  for (uint32_t cell = 0; cell < rows * columns; ++cell) wrong += isRight(cell / columns, cell % columns) ? 0 : 1;
  return wrong;
}

// The index of an element in fractals of 16 x `c0`, whose columns are `rows` high or whose rows are `columns` wide.
inline uint64_t NzIndex(uint64_t row, uint64_t column, uint64_t c0, uint64_t rows) {
  return (column / c0 * rows + row) * c0 + column % c0;
}
inline uint64_t ZzIndex(uint64_t row, uint64_t column, uint64_t c0, uint64_t columns) {
  return row / 16 * 16 * columns + NzIndex(row % 16, column, c0, 16);
}

}  // namespace ascsim::test
