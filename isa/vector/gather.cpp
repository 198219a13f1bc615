#include "isa/vector/gather.h"

#include <cstring>
#include <utility>
#include <vector>

#include "isa/numbers/elementwise.h"
#include "isa/numbers/words.h"
#include "isa/vector/walk.h"

namespace ascsim {
namespace {

using namespace types;

const Opcode kGather("Gather", "vector.gather");
const Opcode kScatter("Scatter", "vector.gather");
const Opcode kBlockGather("Gatherb", "vector.gather_blocks");
const Opcode kInterpolation("BilinearInterpolation", "vector.interpolation");

// Collects the equal, aligned pieces of a table that offsets point to, and declares them in few accesses.
class TablePieces {
 public:
  TablePieces(Machine& machine, const char* role, Operand table, uint32_t bytes)
      : machine_(machine), role_(role), table_(table), bytes_(bytes) {}

  // False if a piece is misaligned or out of bounds.
  bool Touch(const std::vector<uint64_t>& offsets, AccessMode mode) {
    mode_ = mode;
    uint64_t allBits = 0;
    for (const uint64_t offset : offsets) allBits |= offset;
    if (allBits % bytes_ != 0 || allBits >= kMaxUbBytes) return RefuseStray(offsets);

    const int shift = std::countr_zero(bytes_);
    std::vector<uint64_t> used((allBits >> shift) / 64 + 1);
    for (const uint64_t offset : offsets) used[(offset >> shift) / 64] |= uint64_t{1} << (offset >> shift) % 64;
    Interval run;
    for (size_t word = 0; word < used.size(); ++word) {
      ForEachRunOfBits(used[word], [&](uint32_t first, uint32_t length) {
        const uint64_t begin = (word * 64 + first) * bytes_;
        if (begin != run.end) AddRun(std::exchange(run, {begin, begin}));
        run.end += uint64_t{length} * bytes_;
      });
    }
    AddRun(run);
    Flush();
    return inside_;
  }

 private:
  bool RefuseStray(const std::vector<uint64_t>& offsets) {
    const uint64_t stray =
        *std::ranges::find_if(offsets, [&](uint64_t offset) { return offset % bytes_ != 0 || offset >= kMaxUbBytes; });
    if (stray >= kMaxUbBytes) {
      machine_.Report(FindingKind::OutOfBounds, "the offset {} into {} lies beyond UB", stray, role_);
    } else {
      machine_.Report(FindingKind::Misaligned, "the offset {} into {} is not a multiple of {} bytes", stray, role_,
                      bytes_);
      machine_.Suggest("offsets count bytes, not elements");
    }
    return false;
  }

  void AddRun(Interval run) {
    if (run.IsEmpty() || ExtendPattern(pending_, table_.address + run.begin, run.Size())) return;
    Flush();
    pending_ = {table_.address + run.begin, {run.Size()}};
  }
  void Flush() {
    if (!pending_.shape.IsEmpty()) inside_ = inside_ && machine_.Touch({pending_, table_.limit, role_, mode_});
  }

  Machine& machine_;
  const char* role_;
  Operand table_;
  uint32_t bytes_;
  AccessMode mode_ = AccessMode::Read;
  Footprint pending_;
  bool inside_ = true;
};

// Calls visit(repeat, lane) for each active lane.
template <class Visit>
void ForEachLane(const Walk& walk, Visit visit) {
  for (uint64_t repeat = 0; repeat < walk.Repeats(); ++repeat) {
    const LaneMask mask = walk.MaskOf(repeat);
    for (uint32_t lane = 0; lane < mask.Extent(); ++lane) {
      if (mask.IsPrefix() || mask.Has(lane)) visit(repeat, lane);
    }
  }
}

Walk WalkOf(const BlockGather& call) { return {Lanes::Whole(call.repeats), 32}; }

// Here a block stride of 0 counts as 1.
Stream DstStream(const BlockGather& call) {
  Stream stream = WalkOf(call).StreamOf(call.dst, 32);
  stream.blockStep = std::max(stream.blockStep, kBlockBytes);
  return WalkOf(call).Stepped(stream);
}

Stream DstStream(const Interpolation& call, const Walk& walk) {
  return walk.StreamOf(VectorOperand::Strided(call.dst, call.dstBlockStride, call.rowStep / 16), 16);
}

}  // namespace

void IndexedMove::Describe(Plan& plan) const {
  const Walk walk(lanes, BitsOf(type));
  const Support support = {kWords, scatters ? kNone : kWords, kWords | kIntegers};
  if (!walk.Begin(plan, scatters ? kScatter : kGather, support, type)) return;
  plan.work.units = walk.ActiveLanes();
  walk.Declare(plan, scatters ? "dstOffset" : "srcOffset", walk.Packed(offsets, 32), AccessMode::Read);
  walk.Declare(plan, scatters ? "src" : "dst", walk.StreamOf(vector, BitsOf(type)),
               scatters ? AccessMode::Read : AccessMode::Write);
  if (table.address == vector.at.address) {
    return plan.Report(FindingKind::BadParameter, "dst and src are the same memory, which {} does not allow",
                       plan.work.opcode->name);
  }
  plan.touchesMore = RequireInUb(plan, scatters ? "dst" : "src", table);
}

void IndexedMove::Execute(Machine& machine) const {
  const Walk walk(lanes, BitsOf(type));
  // A copy, since what is written may hold the offsets.
  std::vector<uint64_t> places(walk.ActiveLanes());
  const auto* given = machine.At<uint32_t>(offsets);
  size_t next = 0;
  ForEachLane(walk, [&](uint64_t repeat, uint32_t lane) {
    places[next++] = uint64_t{base} + given[repeat * walk.LanesPerRepeat() + lane];
  });
  if (!TablePieces(machine, scatters ? "dst" : "src", table, BitsOf(type) / 8)
           .Touch(places, scatters ? AccessMode::Write : AccessMode::Read))
    return;

  std::byte* const inTable = machine.At(table);
  std::byte* const inVector = machine.At(vector.at);
  const uint64_t repeatStep = walk.StreamOf(vector, BitsOf(type)).repeatStep;
  WithWordType(BitsOf(type), [&, writesTable = scatters]<class Word>(Word) {
    const uint64_t* place = places.data();
    ForEachLane(walk, [=, &place](uint64_t repeat, uint32_t lane) {
      std::byte* element = inVector + repeat * repeatStep + lane * sizeof(Word);
      std::byte* entry = inTable + *place++;
      std::memmove(writesTable ? entry : element, writesTable ? element : entry, sizeof(Word));
    });
  });
}

void BlockGather::Describe(Plan& plan) const {
  if (!WalkOf(*this).Begin(plan, kBlockGather, {kNone, kWords, kWords | kIntegers}, type)) return;
  DeclareRun(plan, "offset", offsets, uint64_t{repeats} * kBlocksPerRepeat * sizeof(uint32_t), AccessMode::Read);
  WalkOf(*this).Declare(plan, "dst", DstStream(*this), AccessMode::Write);
  plan.touchesMore = RequireInUb(plan, "src", table);
}

void BlockGather::Execute(Machine& machine) const {
  const auto* first = machine.At<uint32_t>(offsets);
  const std::vector<uint64_t> blocks(first, first + size_t{repeats} * kBlocksPerRepeat);
  if (!TablePieces(machine, "src", table, kBlockBytes).Touch(blocks, AccessMode::Read)) return;
  const Stream out = DstStream(*this);
  for (size_t i = 0; i < blocks.size(); ++i) {
    const Address block = out.BlockOf(i / kBlocksPerRepeat, i % kBlocksPerRepeat * out.blockLanes);
    std::memmove(machine.At(block), machine.At(table) + blocks[i], kBlockBytes);
  }
}

void Interpolation::Describe(Plan& plan) const {
  const Walk walk(lanes, 16);
  constexpr TypeSet kHalf = SetOf(DataType::F16);
  if (!walk.Begin(plan, kInterpolation, {kHalf, kHalf, kHalf}, type)) return;
  if (!plan.RequireRange("hRepeat", terms, 1, 255) || !plan.RequireRange("vROffset", rowStep, 128, 65534)) return;
  if (rowStep % 16 != 0)
    return plan.Report(FindingKind::Misaligned, "vROffset is {}, not a whole number of blocks", rowStep);
  const uint64_t steps = walk.Repeats() * terms;
  plan.work.units = steps;
  DeclareRun(plan, "src0Offset", offsets, steps * kBlocksPerRepeat * sizeof(uint32_t), AccessMode::Read);
  DeclareRun(plan, "src1", weights, BytesOf(type, weightPerBlock ? steps * kBlocksPerRepeat : steps), AccessMode::Read);
  walk.Declare(plan, "dst", DstStream(*this, walk), AccessMode::Write);
  plan.touchesMore = RequireInUb(plan, "src0", table);
}

void Interpolation::Execute(Machine& machine) const {
  const Walk walk(lanes, 16);
  const auto* first = machine.At<uint32_t>(offsets);
  const std::vector<uint64_t> blocks(first, first + walk.Repeats() * terms * kBlocksPerRepeat);
  if (!TablePieces(machine, "src0", table, kBlockBytes).Touch(blocks, AccessMode::Read)) return;

  constexpr size_t kBlockLanes = kBlockBytes / 2;
  for (uint64_t row = 0; row < walk.Repeats(); ++row) {
    Staging sum = {}, term;
    for (uint64_t step = row * terms; step < (row + 1) * terms; ++step) {
      for (size_t block = 0; block < kBlocksPerRepeat; ++block) {
        const size_t piece = step * kBlocksPerRepeat + block;
        FindKernel(ElementOp::Mul, type)(term.bytes + block * kBlockBytes, machine.At(table) + blocks[piece],
                                         machine.At<uint16_t>(weights) + (weightPerBlock ? piece : step), nullptr,
                                         kBlockLanes, kScalarB);
      }
      FindKernel(ElementOp::Add, type)(sum.bytes, sum.bytes, term.bytes, nullptr, walk.LanesPerRepeat(), kNoScalars);
    }
    Walk::Commit(machine, DstStream(*this, walk), row, walk.MaskOf(row), sum.bytes);
  }
}

const Family IndexedMove::kFamily = SelfContainedFamilyOf<IndexedMove>();
const Family BlockGather::kFamily = SelfContainedFamilyOf<BlockGather>();
const Family Interpolation::kFamily = SelfContainedFamilyOf<Interpolation>();

}  // namespace ascsim
