// An instruction is a trivially copyable struct that kernel headers fill in. Its family gives it meaning:
//
//   struct Transpose { ASCSIM_INSTRUCTION(); Operand dst, src; };
//
//   void Transpose::Describe(Plan& plan) const { ... }      // at dispatch: validity, footprints, work
//   void Transpose::Execute(Machine& machine) const { ... }  // when its pipe reaches it: the effect on memory
//   const Family Transpose::kFamily = FamilyOf<Transpose>();
#pragma once

#include <cstdint>

namespace ascsim {

class Machine;
class Plan;

struct Family {
  uint32_t size;
  void (*describe)(const void* instruction, Plan& plan);
  void (*execute)(const void* instruction, Machine& machine);
  // Unless the plan touches more, Execute does nothing but work on memory. It may then run late, on any thread.
  bool isSelfContained = false;
  // If Execute also reports or charges time, this does so at once for one that will run late.
  void (*review)(const void* instruction, Machine& machine) = nullptr;
};

template <class Instruction>
constexpr Family FamilyOf() {
  static_assert(__is_trivially_copyable(Instruction), "queues hold instructions as bytes");
  return {sizeof(Instruction),
          [](const void* self, Plan& plan) { static_cast<const Instruction*>(self)->Describe(plan); },
          [](const void* self, Machine& machine) { static_cast<const Instruction*>(self)->Execute(machine); }};
}

template <class Instruction>
constexpr Family SelfContainedFamilyOf() {
  Family family = FamilyOf<Instruction>();
  family.isSelfContained = true;
  return family;
}

}  // namespace ascsim

#define ASCSIM_INSTRUCTION()                      \
  void Describe(::ascsim::Plan& plan) const;      \
  void Execute(::ascsim::Machine& machine) const; \
  static const ::ascsim::Family kFamily
