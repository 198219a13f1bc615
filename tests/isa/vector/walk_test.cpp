// Masks, repeats and strides against a reference that visits one lane at a time.
#include <bitset>
#include <map>

#include "isa/vector/cast.h"
#include "isa/vector/compaction.h"
#include "isa/vector/compare.h"
#include "isa/vector/elementwise.h"
#include "isa/vector/gather.h"
#include "isa/vector/rearrange.h"
#include "isa/vector/reduction.h"
#include "isa/vector/sort.h"
#include "tests/isa/cube/bench.h"

namespace ascsim::test {
namespace {

using enum DataType;
using Catch::Matchers::Contains;
using ByteSet = std::bitset<Bench::kSpaceBytes>;

constexpr uint32_t kDstAt = 0, kSrc0At = 16 << 10, kSrc1At = 32 << 10, kExtraAt = 48 << 10;

Operand Ub(uint32_t offset) { return {LocalAddress(Space::Ub, offset)}; }
VectorOperand Dense(uint32_t offset) { return VectorOperand::Dense(Ub(offset)); }
VectorOperand Strided(uint32_t offset, uint16_t block, uint16_t repeat) {
  return VectorOperand::Strided(Ub(offset), block, repeat);
}

Lanes RandomLanes(Bench& bench) {
  const auto word = [&] { return uint64_t{bench.Draw(1, UINT32_MAX)} << 32 | bench.Draw(1, UINT32_MAX); };
  const uint32_t repeats = bench.Draw(1, 5);
  switch (bench.Draw(0, 5)) {
    case 0: return Lanes::Count(bench.Draw(1, 300));
    case 1: return Lanes::Whole(repeats);
    case 2: return {{~uint64_t{0} >> bench.Draw(0, 63), 0}, repeats};
    case 3: return {{0x3333'3333'3333'3333, 0x00FF'00FF'0000'FFFF}, repeats};
    case 4: return {{word() & word() >> 1 & word() << 1, 0}, repeats};
    default: return {{word(), word()}, repeats};
  }
}

VectorOperand RandomSource(Bench& bench, uint32_t offset) {
  return bench.Draw(0, 3) == 0 ? Dense(offset) : Strided(offset, bench.Draw(0, 3), bench.Draw(0, 30));
}

// No two of its lanes share a place.
VectorOperand RandomDestination(Bench& bench) {
  const uint32_t blockStride = bench.Draw(0, 3);
  return blockStride == 0 ? Dense(kDstAt) : Strided(kDstAt, blockStride, 8 * blockStride + bench.Draw(0, 2));
}

struct Lane {
  uint32_t repeat, lane, width;

  Operand In(const VectorOperand& operand, DataType type) const {
    const auto size = static_cast<uint32_t>(BytesOf(type));
    if (operand.kind == VectorOperand::Kind::Dense) return operand.at + int64_t{repeat * width + lane} * size;
    const int64_t block = repeat * operand.repeatStride + lane * size / 32 * operand.blockStride;
    return operand.at + (block * 32 + lane * size % 32);
  }
};

std::vector<Lane> ActiveLanes(const Lanes& lanes, uint32_t width) {
  std::vector<Lane> active;
  for (uint32_t i = 0; i < (lanes.counted ? lanes.mask[0] : uint64_t{lanes.repeats} * width); ++i) {
    if (lanes.counted || (lanes.mask[i % width / 64] >> i % width % 64 & 1) != 0)
      active.push_back({i / width, i % width, width});
  }
  return active;
}

ByteSet BytesOfLanes(const std::vector<Lane>& lanes, const VectorOperand& operand, DataType type) {
  ByteSet bytes;
  for (const Lane& lane : lanes) {
    for (uint32_t i = 0; i < BytesOf(type); ++i) bytes.set(OffsetOf(lane.In(operand, type).address) + i);
  }
  return bytes;
}

ByteSet Declared(const Plan& plan, bool writes) {
  ByteSet bytes;
  for (const Access& access : plan.accesses) {
    if (access.Writes() != writes) continue;
    access.footprint.ForEachRun([&](Interval run) {
      for (Address at = run.begin; at < run.end; ++at) bytes.set(OffsetOf(at));
    });
  }
  return bytes;
}

// Small whole numbers, whose sums and products are exact in every type.
void FillLanes(Bench& bench, const std::vector<Lane>& lanes, const VectorOperand& operand, DataType type) {
  for (const Lane& lane : lanes) bench.SetValue(lane.In(operand, type), type, 0, bench.Draw(0, 14) - 7.0);
}

Elementwise Binary(VectorOp op, DataType type, Lanes lanes, VectorOperand dst, VectorOperand src0, VectorOperand src1) {
  return {op, type, type, false, lanes, dst, src0, src1, 0, ctrl::kAtLaunch};
}

TEST_CASE("An element-wise instruction touches exactly its active lanes") {
  Bench bench(Arch::V2201);
  for (int round = 0; round < 150; ++round) {
    const DataType type = round % 3 == 0 ? F16 : F32;
    Elementwise call = Binary(VectorOp::MulAddDst, type, RandomLanes(bench), RandomDestination(bench),
                              RandomSource(bench, kSrc0At), RandomSource(bench, kSrc1At));
    call.srcType = round % 3 == 2 ? F32 : F16;
    const std::vector<Lane> lanes = ActiveLanes(call.lanes, 256 / BytesOf(type));
    FillLanes(bench, lanes, call.dst, type);
    FillLanes(bench, lanes, call.src0, call.srcType);
    FillLanes(bench, lanes, call.src1, call.srcType);
    const auto value = [&](const Lane& lane, const VectorOperand& operand, DataType of) {
      return bench.Value(lane.In(operand, of), of, 0);
    };
    std::vector<double> expected, actual;
    for (const Lane& lane : lanes) {
      expected.push_back(value(lane, call.src0, call.srcType) * value(lane, call.src1, call.srcType) +
                         value(lane, call.dst, type));
    }

    const Plan plan = bench.Describe(call);
    CHECK(plan.work.operations == lanes.size());
    CHECK((Declared(plan, true) == BytesOfLanes(lanes, call.dst, type)));
    CHECK((Declared(plan, false) ==
           (BytesOfLanes(lanes, call.src0, call.srcType) | BytesOfLanes(lanes, call.src1, call.srcType))));
    bench.Run(call);
    for (const Lane& lane : lanes) actual.push_back(value(lane, call.dst, type));
    CHECK(actual == expected);
  }
}

TEST_CASE("A cast has as many lanes as its wider type") {
  Bench bench(Arch::V2201);
  const std::pair<DataType, DataType> pairs[] = {{F16, F32}, {F32, F16}, {I8, F16}, {F16, I8}, {I64, I32}, {I32, I64}};
  for (int round = 0; round < 90; ++round) {
    const auto [to, from] = pairs[round % std::size(pairs)];
    const VectorCast call{VectorCast::Kind::Cast,       to, from, RandomLanes(bench), RandomDestination(bench),
                          RandomSource(bench, kSrc0At), {}, 0,    ctrl::kAtLaunch,    0};
    const std::vector<Lane> lanes = ActiveLanes(call.lanes, 256 / std::max(BytesOf(to), BytesOf(from)));
    FillLanes(bench, lanes, call.src0, from);
    CHECK((Declared(bench.Describe(call), true) == BytesOfLanes(lanes, call.dst, to)));
    CHECK((Declared(bench.Describe(call), false) == BytesOfLanes(lanes, call.src0, from)));
    bench.Run(call);
    size_t wrong = 0;
    for (const Lane& lane : lanes)
      wrong += bench.Value(lane.In(call.dst, to), to, 0) != bench.Value(lane.In(call.src0, from), from, 0);
    CHECK(wrong == 0);
  }
}

TEST_CASE("A reduction sums the active lanes of each group, and writes only groups that have one") {
  Bench bench(Arch::V2201);
  for (int round = 0; round < 90; ++round) {
    const DataType type = round % 2 == 0 ? F16 : F32;
    const auto width = static_cast<uint32_t>(256 / BytesOf(type));
    const uint32_t group = std::array{2U, width / 8, width}[round % 3];
    const Reduction call{ElementOp::Add,
                         static_cast<Reduction::Scope>(round % 3),
                         {},
                         type,
                         type,
                         RandomLanes(bench),
                         RandomSource(bench, kSrc0At),
                         Ub(kDstAt),
                         static_cast<uint16_t>(bench.Draw(1, 3)),
                         ctrl::kAtLaunch};
    const std::vector<Lane> lanes = ActiveLanes(call.lanes, width);
    FillLanes(bench, lanes, call.src, type);
    std::map<uint32_t, double> sums;
    for (const Lane& lane : lanes) {
      sums[lane.repeat * call.dstStride * (width / group) + lane.lane / group] +=
          bench.Value(lane.In(call.src, type), type, 0);
    }
    CHECK(Declared(bench.Describe(call), true).count() == BytesOf(type, sums.size()));
    bench.Run(call);
    size_t wrong = 0;
    for (const auto& [position, sum] : sums) wrong += bench.Value(call.dst, type, position) != sum;
    CHECK(wrong == 0);
  }
}

TEST_CASE("Overlap is refused exactly when a repeat reads what has been written elsewhere") {
  Bench bench(Arch::V2201);
  int refusals = 0;
  for (int round = 0; round < 300; ++round) {
    const VectorOperand dst = Strided(32 * bench.Draw(0, 12), bench.Draw(1, 2), bench.Draw(0, 2) * 8);
    const VectorOperand src =
        round % 4 == 0 ? dst : Strided(32 * bench.Draw(0, 40), bench.Draw(1, 2), bench.Draw(0, 2) * 8);
    const Elementwise call = Binary(VectorOp::Abs, F32, RandomLanes(bench), dst, src, {});
    const std::vector<Lane> lanes = ActiveLanes(call.lanes, 64);
    std::map<Address, Lane> firstWriter;
    for (const Lane& lane : lanes) firstWriter.emplace(lane.In(dst, F32).address, lane);
    bool unsafe = false;
    for (const Lane& lane : lanes) {
      const auto writer = firstWriter.find(lane.In(src, F32).address);
      if (writer == firstWriter.end() || writer->second.repeat > lane.repeat) continue;
      const bool inPlace = std::ranges::all_of(lanes, [&](const Lane& other) {
        return other.repeat != lane.repeat || other.In(src, F32).address == other.In(dst, F32).address;
      });
      unsafe = unsafe || writer->second.repeat < lane.repeat || !inPlace;
    }
    refusals += unsafe;
    INFO(round << ": " << bench.Complaint(call));
    CHECK(bench.Complaint(call).empty() == !unsafe);
  }
  CHECK((refusals > 50 && refusals < 250));
}

TEST_CASE("Only the second source may accumulate over repeats") {
  Bench bench(Arch::V2201);
  const VectorOperand total = Strided(kDstAt, 1, 0), rows = Dense(kSrc0At);
  for (uint32_t i = 0; i < 4 * 64; ++i) bench.SetValue(rows.at, F32, i, i);
  for (uint32_t i = 0; i < 64; ++i) bench.SetValue(total.at, F32, i, 0);
  bench.Run(Binary(VectorOp::Add, F32, Lanes::Whole(4), total, rows, total));
  CHECK(bench.Value(total.at, F32, 1) == 1 + 65 + 129 + 193);
  CHECK_THAT(bench.Complaint(Binary(VectorOp::Add, F32, Lanes::Whole(4), total, total, rows)),
             Contains("earlier repeat"));
}

TEST_CASE("Invalid calls say what is wrong") {
  const Bench bench(Arch::V2201);
  const auto add = [&](DataType type, Lanes lanes, VectorOperand dst) {
    return bench.Complaint(Binary(VectorOp::Add, type, lanes, dst, Dense(kSrc0At), Dense(kSrc1At)));
  };
  const auto cast = [&](DataType to, DataType from, Lanes lanes, uint32_t srcAt) {
    return bench.Complaint(VectorCast{VectorCast::Kind::Cast, to, from, lanes, Dense(0), Dense(srcAt), {}, 0, 0, 0});
  };
  CHECK(add(Bf16, Lanes::Count(8), Dense(0)) == "Add does not take bfloat16 on architecture 2201");
  CHECK_THAT(add(F32, Lanes::Count(-8), Dense(0)), Contains("count is -8"));
  CHECK_THAT(add(F32, Lanes::Count(8), Dense(4)), Contains("dst") && Contains("32"));
  CHECK_THAT(add(F32, Lanes::Whole(1), Strided(0, 0, 8)), Contains("block stride of dst is 0"));
  CHECK_THAT(add(F32, Lanes::Count(8), VectorOperand::Dense({LocalAddress(Space::L1, 0)})), Contains("must be in UB"));
  CHECK_THAT(add(F32, {{~uint64_t{0}, 0}, 1, true, 1}, Dense(0)), Contains("counter mode"));
  CHECK(add(F32, Lanes::Count(0), Dense(4)).empty());
  CHECK_THAT(cast(Bf16, F32, Lanes::Count(8), kSrc0At), Contains("no mode CAST_NONE"));
  CHECK_THAT(cast(I8, F32, Lanes::Count(8), kSrc0At), Contains("from float to int8 does not exist"));
  CHECK_THAT(cast(I4, F16, Lanes::Count(7), kSrc0At), Contains("in pairs"));
  CHECK_THAT(cast(F32, F16, Lanes::Count(200), 0), Contains("earlier repeat"));
  CHECK(cast(F16, F32, Lanes::Count(200), 0).empty());
}

TEST_CASE("The other instructions stay within what they declare") {
  Bench bench(Arch::V3510);
  const Operand dst = Ub(kDstAt), src = Ub(kSrc0At), other = Ub(kSrc1At), offsets = Ub(kExtraAt);
  for (uint32_t i = 0; i < 1024; ++i) bench.SetBits(offsets, U32, i, uint64_t{32} * bench.Draw(0, 200));
  for (int round = 0; round < 12; ++round) {
    const Lanes lanes = RandomLanes(bench);
    const VectorOperand out = RandomDestination(bench), a = RandomSource(bench, kSrc0At),
                        b = RandomSource(bench, kSrc1At);
    bench.Run(VectorCompare{Comparison::Less, F16, false, lanes, dst, a, b, 0});
    bench.Run(VectorSelect{VectorSelect::Mode::TwoTensors, F32, false, lanes, offsets, out, a, b, 0});
    bench.Run(VectorSelect{VectorSelect::Mode::SameBitsEachRepeat, F16, false, lanes, offsets, out, a, b, 0});
    bench.Run(IndexRamp{I16, lanes, out, 5});
    bench.Run(IndexedMove{false, F32, lanes, Strided(kDstAt, 1, 9), src, offsets, 4});
    bench.Run(IndexedMove{true, F16, lanes, Strided(kSrc0At, 1, 9), dst, offsets, 2});
    bench.Run(Reduction{ElementOp::Max, Reduction::Scope::Repeat, {}, F16, F16, lanes, a, dst, 2, ctrl::kAtLaunch});
    bench.Run(Reduction{ElementOp::Min, Reduction::Scope::All, {}, F32, F32, lanes, a, dst, 0, ctrl::kAtLaunch});
    bench.Run(
        Compaction{F32, false, 0, true, bench.Draw(1, 150), 3, 2, dst, other, Strided(kSrc0At, bench.Draw(1, 2), 11)});
    bench.Run(CopyRows{F16, bench.Draw(1, 300), 3, Strided(kDstAt, 2, 50), Strided(kSrc0At, bench.Draw(0, 2), 7)});
  }
  bench.Run(BlockGather{U16, 3, Strided(kDstAt, 2, 17), src, offsets});
  bench.Run(Interpolation{F16, {{0xFFFF'0FFF, 1}, 2}, 3, true, 256, 2, dst, src, offsets, other});
  bench.Run(BlockBroadcast{F32, 3, Strided(kDstAt, 2, 17), src});
  bench.Run(MatrixTranspose{U8, false, 2, 3, 32, dst, src, {}, 0});
  bench.Run(Interleaving{I64, true, 10, {dst, dst + 256}, {src, other}});
  bench.Run(GroupSort{F16, false, 2, dst, src, other});
  bench.Run(SortedMerge{F32, false, false, 0b111, 1, {5, 9, 2, 40}, dst, {src, src + 800, other, {}}});
  bench.Run(FieldMove{F16, false, false, 2, 2, 4, src, dst});
  BlockTranspose transpose{U8, true, false, 3, 1, 2, false, {}, {}};
  for (uint32_t i = 0; i < BlockTranspose::kBlocks; ++i) {
    transpose.dst[i] = kDstAt + (i * 7 % 16) * 128;
    transpose.src[i] = kSrc0At + i * 256;
  }
  bench.Run(transpose);
  bench.arch = Arch::V2002;
  bench.Run(BlockPadding{F16, 2, false, {{0x0F00'0000'0001, 0}, 2}, Dense(kDstAt), Strided(kSrc0At, 2, 20)});
  bench.Run(GroupSort{F32, true, 2, dst, src, {}});
}

}  // namespace
}  // namespace ascsim::test
