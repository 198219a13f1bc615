#include "isa/cube/fixpipe.h"

#include "isa/cube/fractal.h"
#include "isa/cube/result_copy.h"
#include "tests/isa/cube/bench.h"

namespace ascsim::test {
namespace {

using namespace cube;
using enum DataType;
using Catch::Contains;
using Layout = Fixpipe::Layout;

constexpr uint32_t kSrcStride = 48;

uint64_t Word(float scale, int offset = 0, bool isSigned = true) {
  return std::bit_cast<uint32_t>(scale) | (static_cast<uint64_t>(offset) & 0x1FF) << 37 | uint64_t{isSigned} << 46;
}

// A Fixpipe of random sums.
Fixpipe Prepare(Bench& bench, Space to, DataType dstType, DataType srcType, Layout layout, uint32_t rows,
                uint32_t columns) {
  Fixpipe fixpipe = {bench.In(to), bench.In(Space::L0C), {}, dstType, srcType, layout, rows, columns, kSrcStride};
  fixpipe.dstStride = layout == Layout::Nz ? 50 * 32 : 72;
  fixpipe.batch = {.count = 1};
  for (uint32_t i = 0; i < 16 * kSrcStride * 8; ++i) {
    bench.SetValue(fixpipe.src, srcType, i, (bench.Draw(0, 8000) - 4000.0) / (srcType == I32 ? 1 : 16));
  }
  return fixpipe;
}

double Sum(const Bench& bench, const Fixpipe& fixpipe, uint32_t row, uint32_t column) {
  return bench.Value(fixpipe.src, fixpipe.srcType, NzIndex(row, column, 16, kSrcStride));
}

}  // namespace

TEST_CASE("Fixpipe writes ND and DN batches") {
  Bench bench(Arch::V3510);
  for (uint32_t round = 0; round < 8; ++round) {
    const Layout layout = round % 2 == 0 ? Layout::Nd : Layout::Dn;
    Fixpipe fixpipe =
        Prepare(bench, Space::Gm, round < 4 ? F32 : F16, F32, layout, bench.Draw(1, 24), bench.Draw(1, 64));
    fixpipe.quantMode = round < 4 ? NoQuant : F322F16;
    fixpipe.relu = round % 4 >= 2;
    fixpipe.srcRowStride = layout == Layout::Dn ? bench.Draw(1, 2) : 1;
    fixpipe.batch = {2, 4 * kSrcStride, 5000};
    bench.Run(fixpipe);
    CHECK(CountWrong(2 * fixpipe.rows, fixpipe.columns, [&](uint32_t anyRow, uint32_t column) {
            const uint32_t matrix = anyRow / fixpipe.rows, row = anyRow % fixpipe.rows;
            const double sum = Sum(bench, fixpipe, row * fixpipe.srcRowStride, 64 * matrix + column);
            const uint32_t index = 5000 * matrix + (layout == Layout::Nd ? 72 * row + column : 72 * column + row);
            return bench.Value(fixpipe.dst, fixpipe.dstType, index) ==
                   Approx(fixpipe.relu ? std::max(sum, 0.0) : sum).epsilon(round < 4 ? 0 : 0x1p-11);
          }) == 0);
  }
}

TEST_CASE("NZ results are split into 8 floats or merged into 32 bytes") {
  const auto [type, width, columns] =
      GENERATE(table<DataType, uint32_t, uint32_t>({{F32, 16, 48}, {F32, 8, 24}, {I8, 32, 80}}));
  Bench bench(Arch::V2201);
  Fixpipe fixpipe = Prepare(bench, Space::Gm, type, F32, Layout::Nz, 21, columns);
  fixpipe.channelSplit = width == 8;
  fixpipe.quantMode = type == I8 ? QF322B8_PRE : NoQuant;
  fixpipe.parameter = Word(0.25F);
  bench.Run(fixpipe);
  CHECK(CountWrong(21, columns, [&, type = type, width = width, columns = columns](uint32_t row, uint32_t column) {
          const uint32_t rowLength = std::min(width, columns - column / width * width);
          const double sum = Sum(bench, fixpipe, row, column);
          return bench.Value(fixpipe.dst, type,
                             column / width * fixpipe.dstStride + row * rowLength + column % width) ==
                 (type == I8 ? std::nearbyint(sum / 4) : sum);
        }) == 0);
}

TEST_CASE("Every quantisation mode scales, with one parameter or one for each column") {
  const auto [mode, from, to, precision] =
      GENERATE(table<QuantMode_t, DataType, DataType, double>({{DEQF16, I32, F16, 0x1p-11},
                                                               {QF322B8_PRE, F32, I8, 0},
                                                               {REQ8, I32, U8, 0},
                                                               {QF322FP8_PRE, F32, F8E4M3, 0x1p-4},
                                                               {QF322HIF8_PRE, F32, HiF8, 0x1p-2},
                                                               {QF322HIF8_PRE_HYBRID, F32, HiF8, 0x1p-1},
                                                               {QS322BF16_PRE, I32, Bf16, 0x1p-8},
                                                               {QF322F16_PRE, F32, F16, 0x1p-11},
                                                               {QF322BF16_PRE, F32, Bf16, 0x1p-8},
                                                               {QF322F32_PRE, F32, F32, 0}}));
  const uint32_t perColumn = GENERATE(0, 1);
  Bench bench(Arch::V3510);
  Fixpipe fixpipe = Prepare(bench, Space::Gm, to, from, Layout::Nd, 19, 37);
  const auto scale = [&](uint32_t column) { return static_cast<float>(16 + column * perColumn) / 64; };
  const auto offset = [&](uint32_t column) { return static_cast<int>(column * perColumn) - 9; };
  // The low 13 bits of a scale do not count.
  const auto word = [&](uint32_t column) {
    return Word(scale(column), offset(column), fixpipe.dstType == I8) | 0x1FFF;
  };
  fixpipe.quantMode = static_cast<QuantMode_t>(mode + perColumn);
  fixpipe.parameter = word(0);
  fixpipe.parameters = bench.In(Space::FixBuffer);
  for (uint32_t column = 0; column < 37; ++column) bench.SetBits(fixpipe.parameters, U64, column, word(column));
  bench.Run(fixpipe);
  CHECK(CountWrong(19, 37, [&, to = to, precision = precision](uint32_t row, uint32_t column) {
          double expected = Sum(bench, fixpipe, row, column) * scale(column);
          if (IsInteger(to)) {
            const double lowest = to == I8 ? -128 : 0;
            expected =
                std::clamp(std::clamp(std::nearbyint(expected), -256.0, 255.0) + offset(column), lowest, lowest + 255);
          }
          return std::abs(bench.Value(fixpipe.dst, to, 72 * row + column) - expected) <= precision * std::abs(expected);
        }) == 0);
}

TEST_CASE("A split gives each vector core one half") {
  Bench bench(Arch::V3510);
  Fixpipe fixpipe = Prepare(bench, Space::Ub, F32, F32, Layout::Nd, 22, 64);
  fixpipe.split = GENERATE(Fixpipe::kSplitRows, Fixpipe::kSplitColumns);
  bench.Run(fixpipe);
  const uint32_t rows = fixpipe.split == Fixpipe::kSplitRows ? 11 : 22, columns = 11 * 64 / rows;
  CHECK(CountWrong(22, 64, [&](uint32_t row, uint32_t column) {
          const Space space = row < rows && column < columns ? Space::Ub : Space::SecondUb;
          return bench.Value(bench.In(space), F32, row % rows * 72 + column % columns) ==
                 Sum(bench, fixpipe, row, column);
        }) == 0);

  fixpipe.rows = 21;
  fixpipe.columns = 48;
  CHECK_THAT(bench.Complaint(fixpipe), Contains("to be split"));
  fixpipe.dstType = F16;
  CHECK_THAT(bench.Complaint(fixpipe), Contains("NoQuant turns float into float"));
  fixpipe.quantMode = F322F16;
  CHECK_THAT(bench.Complaint(fixpipe), Contains("cannot convert"));
}

TEST_CASE("Fixpipe adds atomically, and saturates on request") {
  Bench bench(Arch::V2201);
  Fixpipe fixpipe = Prepare(bench, Space::Gm, F32, F32, Layout::Nd, 5, 20);
  bench.Run(fixpipe);
  fixpipe.atomic = {AtomicOp::Add, F32};
  bench.Run(fixpipe);
  CHECK(CountWrong(5, 20, [&](uint32_t row, uint32_t column) {
          return bench.Value(fixpipe.dst, F32, 72 * row + column) == 2 * Sum(bench, fixpipe, row, column);
        }) == 0);

  fixpipe.atomic = {};
  fixpipe.dstType = F16;
  fixpipe.quantMode = F322F16;
  fixpipe.saturate = GENERATE(false, true);
  bench.SetValue(fixpipe.src, F32, 0, 1e6);
  bench.Run(fixpipe);
  CHECK(bench.Value(fixpipe.dst, F16, 0) == (fixpipe.saturate ? 65504 : INFINITY));
}

TEST_CASE("The 310P moves results through its vector unit") {
  Bench bench(Arch::V2002);
  const Operand ub = bench.In(Space::Ub), l0c = bench.In(Space::L0C), out = bench.In(Space::Ub, 4096);
  for (uint32_t i = 0; i < 32; ++i) bench.SetValue(ub, I32, i, 40.0 * i - 600);
  bench.Run(ResultCopy{l0c, ub, I32, I32, ResultCopy::Form::Broadcast, 2, 1, 0, 1});

  bench.Run(
      ResultCopy{out, l0c, F16, I32, ResultCopy::Form::Fractals, 2, 1, 1, 0, DeqScale::DEQ, FromFloat(F16, 0.5F)});
  CHECK(CountWrong(16, 32, [&](uint32_t row, uint32_t column) {
          return bench.Value(out, F16, NzIndex(row, column, 16, 16)) == 20.0 * column - 300;
        }) == 0);

  const uint64_t shiftByThree = uint64_t{0x12} << 32;
  bench.Run(ResultCopy{
      out, l0c, I8, I32, ResultCopy::Form::FirstRows, 2, 1, 1, 0, DeqScale::DEQ8, Word(1, 3) | shiftByThree, {}, 1});
  CHECK(CountWrong(2, 16, [&](uint32_t block, uint32_t column) {
          return bench.Value(out, I8, 32 * block + 16 + column) == 5.0 * (16 * block + column) - 72;
        }) == 0);
}

}  // namespace ascsim::test
