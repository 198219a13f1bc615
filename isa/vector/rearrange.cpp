#include "isa/vector/rearrange.h"

#include <cstring>
#include <vector>

#include "isa/cube/transpose.h"
#include "isa/numbers/words.h"
#include "isa/vector/walk.h"

namespace ascsim {
namespace {

using namespace types;

const Opcode kBroadcast("Brcb", "vector.broadcast");
const Opcode kPadding("VectorPadding", "vector.padding");
const Opcode kTranspose("Transpose", "vector.transpose");
const Opcode kBlockTranspose("TransDataTo5HD", "vector.transpose");
const Opcode kInterleave("Interleave", "vector.interleave");
const Opcode kDeinterleave("DeInterleave", "vector.interleave");

constexpr uint32_t kBlocks = BlockTranspose::kBlocks;
constexpr uint32_t kHalfBlock = kBlockBytes / 2;

void TransposeWords(uint32_t bits, std::byte* dst, const void* src, int64_t rows, int64_t columns) {
  cube::Transpose(bits, dst, rows * bits / 8, static_cast<const std::byte*>(src), columns * bits / 8, rows, columns);
}

Walk WalkOf(const BlockBroadcast& call) {
  return {Lanes::Count(int64_t{call.repeats} * kRepeatBytes * 8 / BitsOf(call.type)), BitsOf(call.type)};
}

// The lane of its block that `lane` copies, or `lanes` for a zero.
uint32_t PaddingSource(const BlockPadding& call, uint32_t lane, uint32_t lanes) {
  if (call.mode == 0) return call.onRight ? lanes - 1 : 0;
  if (call.mode == 1) return lanes - 1 - lane;
  return call.onRight ? std::min(lanes - 2 - lane, lanes) : lanes - lane;
}

// One of the 16 rows or columns of a BlockTranspose, over all repeats. A single repeat already takes one stride.
Footprint LineOf(const BlockTranspose& call, uint32_t offset, bool isDst) {
  const int64_t step = int64_t{isDst ? call.dstStride : call.srcStride} * kBlockBytes;
  const bool bytes = BitsOf(call.type) == 8;
  const bool high = bytes && (isDst ? call.dstHighHalf : call.srcHighHalf);
  return {LocalAddress(Space::Ub, offset) + (call.repeats == 1 ? step : 0) + (high ? kHalfBlock : 0),
          {bytes ? kHalfBlock : kBlockBytes, {call.repeats, step}}};
}

// Calls declare(access) for the lines of one side, as one access if they are evenly spaced. False if it refuses one.
template <class Declare>
bool DeclareLines(const BlockTranspose& call, const uint32_t* offsets, bool isDst, Diagnosis& diagnosis,
                  Declare declare) {
  const char* role = isDst ? "dstList" : "srcList";
  const int64_t spacing = int64_t{offsets[1]} - offsets[0];
  bool even = spacing >= 0;
  for (uint32_t i = 0; i < kBlocks; ++i) {
    if (!diagnosis.RequireAligned(role, {LocalAddress(Space::Ub, offsets[i])}, kBlockBytes)) return false;
    even = even && offsets[i] == offsets[0] + i * spacing;
  }
  for (uint32_t i = 0; i < (even ? 1 : kBlocks); ++i) {
    Footprint line = LineOf(call, offsets[i], isDst);
    if (even) line.shape.middle = {kBlocks, spacing};
    line.shape = line.shape.Coalesced();
    if (!declare(Access{line, Operand::kUnbounded, role, isDst ? AccessMode::Write : AccessMode::Read})) return false;
  }
  return true;
}

}  // namespace

void BlockBroadcast::Describe(Plan& plan) const {
  const Walk walk = WalkOf(*this);
  if (!walk.Begin(plan, kBroadcast, {kWords, kWords, kWords | kIntegers}, type)) return;
  DeclareRun(plan, "src", src, BytesOf(type, uint64_t{repeats} * kBlocksPerRepeat), AccessMode::Read);
  walk.Declare(plan, "dst", walk.StreamOf(dst, BitsOf(type)), AccessMode::Write);
  RequireDisjoint(plan);
}

void BlockBroadcast::Execute(Machine& machine) const {
  const Stream out = WalkOf(*this).StreamOf(dst, BitsOf(type));
  WithWordType(BitsOf(type), [&]<class Word>(Word) {
    const Word* value = machine.At<Word>(src);
    std::byte* const first = machine.At(dst.at);
    for (size_t repeat = 0, end = repeats; repeat < end; ++repeat) {
      for (size_t block = 0; block < kBlocksPerRepeat; ++block) {
        auto* lanes = reinterpret_cast<Word*>(first + repeat * out.repeatStep + block * out.blockStep);
        std::fill_n(lanes, kBlockBytes / sizeof(Word), Word{*value++});
      }
    }
  });
}

void BlockPadding::Describe(Plan& plan) const {
  const Walk walk(lanes, BitsOf(type));
  if (!walk.Begin(plan, kPadding, {kWords, kNone, kNone}, type) || !plan.RequireRange("padMode", mode, 0, 2)) return;
  const Walk blocks = walk.WholeBlocks();
  blocks.DeclareSource(plan, "src", src, BitsOf(type), {});
  walk.Declare(plan, "dst", walk.StreamOf(dst, BitsOf(type)), AccessMode::Write);
}

void BlockPadding::Execute(Machine& machine) const {
  const uint32_t bits = BitsOf(type), blockLanes = LanesInBlock(type);
  const Walk walk(lanes, bits);
  walk.Map(machine, walk.StreamOf(dst, bits), AccessMode::Write, walk.StreamOf(src, bits), {}, false,
           [&](const Walk::Span& span) {
             Staging padded;
             for (uint32_t lane = 0; lane < span.lanes; ++lane) {
               const uint32_t from = PaddingSource(*this, lane % blockLanes, blockLanes);
               StoreWord(padded.bytes, lane, bits,
                         from == blockLanes ? 0 : LoadWord(span.src0, lane - lane % blockLanes + from, bits));
             }
             std::memcpy(span.dst, padded.bytes, BytesOf(type, span.lanes));
           });
}

void MatrixTranspose::Describe(Plan& plan) const {
  const uint64_t bytes = BytesOf(type, uint64_t{matrices} * rows * columns);
  plan.OnVector(kTranspose, type, CeilDiv(bytes, kBlocks * kBlockBytes));
  constexpr TypeSet kBits16 = kInts16 | kBf16 | SetOf(DataType::F16);
  constexpr TypeSet kUpTo32 = kWords | kInts8;
  if (!RequireType(plan, isOneFractal ? Support{kBits16, kBits16, kBits16} : Support{kUpTo32, kUpTo32, kWholeBytes},
                   type))
    return;
  DeclareRun(plan, "src", src, bytes, AccessMode::Read);
  DeclareRun(plan, "dst", dst, bytes, AccessMode::Write);
  if (isOneFractal || bytes == 0) return;
  if (plan.arch != Arch::V3510) DeclareRun(plan, "sharedTmpBuffer", scratch, scratchBytes, AccessMode::Write);
  RequireDisjoint(plan);
}

void MatrixTranspose::Execute(Machine& machine) const {
  const size_t bytes = BytesOf(type, uint64_t{rows} * columns);
  for (size_t matrix = 0; matrix < matrices && bytes != 0; ++matrix) {
    Staging copy[2];
    const void* in = machine.At(src) + matrix * bytes;
    if (isOneFractal) in = std::memcpy(copy, in, bytes);
    TransposeWords(BitsOf(type), machine.At(dst) + matrix * bytes, in, rows, columns);
  }
}

void BlockTranspose::Describe(Plan& plan) const {
  plan.OnVector(kBlockTranspose, type, repeats);
  if (!RequireType(plan, {kWords | kInts8, kWords | kInts8, kWords | kInts8}, type) || repeats == 0) return;
  if (listsInUb) {
    DeclareRun(plan, "src", {LocalAddress(Space::Ub, src[0])}, kBlocks * sizeof(uint64_t), AccessMode::Read);
    DeclareRun(plan, "dst", {LocalAddress(Space::Ub, dst[0])}, kBlocks * sizeof(uint64_t), AccessMode::Read);
    plan.touchesMore = true;
    return;
  }
  const auto declare = [&](const Access& access) {
    plan.accesses.push_back(access);
    return true;
  };
  if (DeclareLines(*this, src, false, plan, declare)) DeclareLines(*this, dst, true, plan, declare);
}

void BlockTranspose::Execute(Machine& machine) const {
  if (repeats == 0) return;
  uint32_t to[kBlocks], from[kBlocks];
  for (uint32_t i = 0; i < kBlocks; ++i) {
    to[i] = listsInUb ? OffsetOf(machine.At<uint64_t>(LocalAddress(Space::Ub, dst[0]))[i]) : dst[i];
    from[i] = listsInUb ? OffsetOf(machine.At<uint64_t>(LocalAddress(Space::Ub, src[0]))[i]) : src[i];
  }
  const auto touch = [&](const Access& access) { return machine.Touch(access); };
  if (listsInUb && !(DeclareLines(*this, from, false, machine, touch) && DeclareLines(*this, to, true, machine, touch)))
    return;

  const size_t lineBytes = LineOf(*this, 0, false).shape.bytes;
  const auto at = [&](uint32_t offset, bool isDst, int64_t repeat) {
    const Footprint line = LineOf(*this, offset, isDst);
    return machine.At(line.address) + repeat * line.shape.inner.stride;
  };
  for (uint32_t repeat = 0; repeat < repeats; ++repeat) {
    alignas(64) std::byte matrix[kBlocks * kBlockBytes], transposed[kBlocks * kBlockBytes];
    for (uint32_t i = 0; i < kBlocks; ++i) std::memcpy(matrix + i * lineBytes, at(from[i], false, repeat), lineBytes);
    TransposeWords(BitsOf(type), transposed, matrix, kBlocks, static_cast<int64_t>(lineBytes / BytesOf(type)));
    for (uint32_t i = 0; i < kBlocks; ++i) std::memcpy(at(to[i], true, repeat), transposed + i * lineBytes, lineBytes);
  }
}

void Interleaving::Describe(Plan& plan) const {
  const Walk walk(Lanes::Count(count), BitsOf(type));
  if (!walk.Begin(plan, undoes ? kDeinterleave : kInterleave, {kNone, kNone, kWords | kIntegers}, type)) return;
  if (count % 2 != 0 && !sourcesAreOne)
    return plan.Report(FindingKind::BadParameter, "count is {}, but must be even", count);
  const uint64_t bytes = BytesOf(type, count);
  DeclareRun(plan, "src0", src[0], sourcesAreOne ? 2 * bytes : bytes, AccessMode::Read);
  if (!sourcesAreOne) DeclareRun(plan, "src1", src[1], bytes, AccessMode::Read);
  DeclareRun(plan, "dst0", dst[0], bytes, AccessMode::Write);
  DeclareRun(plan, "dst1", dst[1], bytes, AccessMode::Write);
  RequireDisjoint(plan);
}

// Both are transposes of the two sources, taken as one array.
void Interleaving::Execute(Machine& machine) const {
  const size_t bytes = BytesOf(type, count);
  if (bytes == 0) return;
  std::vector<std::byte> joined(2 * bytes), result(2 * bytes);
  std::memcpy(joined.data(), machine.At(src[0]), bytes);
  std::memcpy(joined.data() + bytes, sourcesAreOne ? machine.At(src[0]) + bytes : machine.At(src[1]), bytes);
  TransposeWords(BitsOf(type), result.data(), joined.data(), undoes ? count : 2, undoes ? 2 : count);
  for (size_t i = 0; i < 2; ++i) std::memcpy(machine.At(dst[i]), result.data() + i * bytes, bytes);
}

const Family BlockBroadcast::kFamily = SelfContainedFamilyOf<BlockBroadcast>();
const Family BlockPadding::kFamily = SelfContainedFamilyOf<BlockPadding>();
const Family MatrixTranspose::kFamily = SelfContainedFamilyOf<MatrixTranspose>();
const Family BlockTranspose::kFamily = SelfContainedFamilyOf<BlockTranspose>();
const Family Interleaving::kFamily = SelfContainedFamilyOf<Interleaving>();

}  // namespace ascsim
