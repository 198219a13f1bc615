// Everything that kernel headers can ask of the simulator. Each call in ascsim::rt knows the user's line and call
// stack, because the compiler plugin records them before it. The commonest calls save no registers, since a kernel's
// loop has fewer to keep than they use.
#pragma once

#include <cstdint>

#include "ascsim/core_state.h"
#include "isa/finding_kind.h"
#include "isa/hardware.h"
#include "isa/instruction.h"

namespace ascsim {

enum class ScalarMode : uint8_t { Load, Store, UncachedLoad, UncachedStore, Atomic };

namespace rt {

// Three names for one thing, which tell the plugin what cores an untyped kernel needs.
void Issue(const Family& family, const void* instruction);
[[clang::preserve_none]] void IssueOnVector(const Family& family, const void* instruction);
void IssueOnCube(const Family& family, const void* instruction);

// These apply the chip's own rules: a pair or pipe of the other core type is dropped, an illegal one is a finding.
[[clang::preserve_none]] void SetFlag(Pipe from, Pipe to, uint32_t id);
[[clang::preserve_none]] void WaitFlag(Pipe from, Pipe to, uint32_t id);
[[clang::preserve_none]] void Barrier(Pipe pipe);
void BarrierAll();
void CrossCoreSet(uint32_t mode, Pipe pipe, uint32_t id);
void CrossCoreWait(uint32_t mode, Pipe pipe, uint32_t id);
void AcquireMutex(Pipe pipe, uint32_t id, bool blocking);
void ReleaseMutex(Pipe pipe, uint32_t id, bool blocking);

// Returns the host memory to read or write, at once. Out of bounds, that is scratch memory, and a finding is made.
[[clang::preserve_none]] void* ScalarAccess(Operand operand, uint32_t bytes, ScalarMode mode);
void CleanDataCacheLine(Address address);
void CleanDataCache();
// The next pieces of 2 KiB that the core does not have yet will cost it nothing.
void PreloadCode(int64_t pieces);

// Waits until V has drained, and returns the start of Space::Registers.
const void* ReadVectorRegisters();
// For debug output: memory as it is now, with no instruction and no check. Null if it is out of bounds.
const void* Peek(Address address, uint64_t bytes);

// The current line, to be kept with a mode that must not outlive the kernel.
PlaceId Here();

uint64_t Cycles();
void Idle(uint64_t cycles);

// `label` and `name` must outlive the launch.
void DeclareBuffer(const char* label, Address address, uint64_t bytes);
void EnterRegion(const char* name);
void LeaveRegion();

// Report lets the kernel go on, Abort ends the run with status 1, and Unsupported with status 2. `fix` may be null.
[[gnu::format(printf, 3, 4)]] void Report(FindingKind kind, const char* fix, const char* format, ...);
[[noreturn, gnu::format(printf, 3, 4)]] void Abort(FindingKind kind, const char* fix, const char* format, ...);
[[noreturn, gnu::format(printf, 1, 2)]] void Unsupported(const char* format, ...);

}  // namespace rt

// For a copy whose path shows only at run time. A core skips one that belongs to the other core type.
template <class Instruction>
void Issue(const Instruction& instruction) {
  rt::Issue(Instruction::kFamily, &instruction);
}

// As with the vendor's compiler, a call for the other core type compiles to nothing.
template <class Instruction>
void IssueOnVector([[maybe_unused]] const Instruction& instruction,
                   [[maybe_unused]] const Family& family = Instruction::kFamily) {
#ifdef ASCSIM_HAS_VECTOR
  rt::IssueOnVector(family, &instruction);
#endif
}

template <class Instruction>
void IssueOnCube([[maybe_unused]] const Instruction& instruction) {
#ifdef ASCSIM_HAS_CUBE
  rt::IssueOnCube(Instruction::kFamily, &instruction);
#endif
}

}  // namespace ascsim
