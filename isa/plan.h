// What an instruction will do, as far as that is known at dispatch. Timing, checks and reports all work from this.
#pragma once

#include <memory>
#include <vector>

#include "isa/data_type.h"
#include "isa/diagnosis.h"
#include "isa/footprint.h"
#include "isa/opcode.h"

namespace ascsim {

// The steps of one vector operand, in 32 B blocks. Bank conflicts follow from them.
struct VectorStream {
  uint32_t offset;
  uint16_t blockStride;
  uint16_t repeatStride;
  uint8_t blocks;  // In one repeat.
  bool writes;
};

class SlicedWork;

struct Work {
  const Opcode* opcode = nullptr;
  Category category = Category::Vector;
  Pipe pipe = Pipe::V;  // For a transfer the chip's path decides.
  DataType type = DataType::U8;
  uint64_t units = 0;       // What the cost entry multiplies: repeats, fractal products, or for a transfer, bursts.
  uint64_t operations = 0;  // Useful results: active lanes, or two per multiply-add on the cube.
  uint64_t slots = 0;       // The operations that these units had room for.

  Space from = Space::Gm;  // Transfers only.
  Space to = Space::Gm;
  uint64_t bytes = 0;
  bool bypassesL2 = false;
  uint8_t destinations = 1;  // The buffers that it writes at once, each over a path of its own.

  SlicedWork* sliced = nullptr;  // A block of SIMT threads, which the plan's attachment keeps alive.
  struct ThreadTraffic {         // Its bytes in GM, once it has run.
    uint64_t read, readInLines, written, writtenInLines;
  } threadTraffic = {};
  bool ReachesGm() const {
    return sliced != nullptr || (category == Category::Dma && (from == Space::Gm || to == Space::Gm));
  }

  static constexpr unsigned kMostStreams = 4;
  bool setsCount = false;   // A vector call that puts the mask into counter mode, and back.
  uint8_t streamCount = 0;  // May be left at 0 for one repeat of dense operands, whose banks do not matter.
  uint64_t repeats = 0;     // Of the streams.
  VectorStream streams[kMostStreams];
};

// Mmad and Fixpipe can hand 512 B blocks of L0C to each other without flags. The values are the API's.
enum class UnitFlag : uint8_t { Off = 0, Keep = 2, Flip = 3, Reset };  // Reset empties every block.

class Plan : public Diagnosis {
 public:
  // Every Describe calls one of these three, even for an instruction that it rejects.
  void OnVector(const Opcode& opcode, DataType type, uint64_t repeats) {
    Start(opcode, Category::Vector, Pipe::V, type, repeats);
  }
  void OnCube(const Opcode& opcode, DataType type, uint64_t fractalProducts) {
    Start(opcode, Category::Cube, Pipe::M, type, fractalProducts);
  }
  // A fill has `from == to`.
  void Transfer(const Opcode& opcode, DataType type, Space from, Space to, uint64_t bytes, uint64_t bursts) {
    Start(opcode, Category::Dma, Pipe::Mte2, type, bursts);
    work.from = from;
    work.to = to;
    work.bytes = bytes;
  }

  // Execute may use these bytes freely: it does not run unless all of them are inside their memory.
  void Read(const char* role, Operand operand, const Shape& shape) { Add(role, operand, shape, AccessMode::Read); }
  void Write(const char* role, Operand operand, const Shape& shape) { Add(role, operand, shape, AccessMode::Write); }
  void Add(const char* role, Operand operand, const Shape& shape, AccessMode mode) {
    if (shape.IsOneRun()) return AddRun(role, operand, shape.bytes, mode);
    if (!shape.IsEmpty()) accesses.push_back({{operand.address, shape.Coalesced()}, operand.limit, role, mode});
  }

  [[gnu::always_inline]] void AddRun(const char* role, Operand operand, uint64_t bytes, AccessMode mode) {
    if (bytes == 0) return;
    if (accesses.size() == accesses.capacity()) [[unlikely]]
      Grow();
    // With no call left that could grow the vector, the access is built in its place.
    if (accesses.size() == accesses.capacity()) __builtin_unreachable();
    [[clang::always_inline]] accesses.emplace_back(Access{{operand.address, {bytes}}, operand.limit, role, mode});
  }

  [[gnu::always_inline]] void Reset() {
    if (!problems.empty() || attachment != nullptr) [[unlikely]]
      DropRareParts();
    accesses.clear();
    unitFlag = UnitFlag::Off;
    touchesMore = false;
    accumulatesInOrder = false;
  }

  Arch arch = Arch::V2201;
  Work work;
  std::vector<Access> accesses;
  std::shared_ptr<const void> attachment;  // Keeps data of variable size alive while the instruction is queued.
  UnitFlag unitFlag = UnitFlag::Off;       // Applies to the accesses in L0C.
  bool touchesMore = false;                // Execute finds further accesses in the data, and calls Machine::Touch.
  bool accumulatesInOrder = false;         // An Mmad long enough that the next one cannot overtake it.

 private:
  [[gnu::cold, gnu::noinline]] void Grow() { accesses.reserve(2 * accesses.size() + 4); }
  [[gnu::cold, gnu::noinline]] void DropRareParts() {
    problems.clear();
    attachment.reset();
  }
  void Start(const Opcode& opcode, Category category, Pipe pipe, DataType type, uint64_t units) {
    work.opcode = &opcode;
    work.category = category;
    work.pipe = pipe;
    work.type = type;
    work.units = units;
    work.sliced = nullptr;
    work.operations = work.slots = work.bytes = 0;
    work.bypassesL2 = work.setsCount = false;
    work.destinations = 1;
    work.streamCount = 0;
  }
};

}  // namespace ascsim
