#include "isa/cube/fill.h"
#include "isa/cube/load_2d.h"
#include "isa/cube/load_3d.h"
#include "isa/cube/load_image.h"
#include "isa/cube/load_table.h"
#include "isa/cube/nd_to_nz.h"
#include "tests/isa/cube/bench.h"

namespace ascsim::test {
namespace {

using namespace cube;
using enum DataType;
using Catch::Contains;

// An element of the matrix that a convolution stands for.
uint64_t ColumnElement(const Bench& bench, const Convolution& source, uint32_t channels, uint32_t m, uint32_t k) {
  const auto [height, width, left, right, top, bottom] = source.map;
  const Window& window = source.window;
  const uint32_t c0 = FractalColumns(source.type);
  const uint32_t points = window.height * window.width;
  const uint32_t plane = std::min(k / (points * c0), channels / c0);
  const uint32_t depth = std::min(c0, channels - plane * c0);
  const uint32_t inPlane = k - plane * points * c0;
  const uint32_t across = (width + left + right - (window.width - 1) * window.dilationW - 1) / window.strideW + 1;
  const uint32_t y = m / across * window.strideH + inPlane / depth / window.width * window.dilationH - top;
  const uint32_t x = m % across * window.strideW + inPlane / depth % window.width * window.dilationW - left;
  if (y >= height || x >= width) return source.padValue;
  return bench.Bits(source.src, source.type, plane * height * width * c0 + (y * width + x) * depth + inPlane % depth);
}

}  // namespace

TEST_CASE("ND and DN matrices become NZ, padded with zeros") {
  Bench bench(Arch::V3510);
  for (uint32_t round = 0; round < 24; ++round) {
    const DataType type = std::array{I8, F16, F32}[round % 3];
    const bool smallC0 = round % 8 >= 6;
    const uint32_t c0 = smallC0 ? 4 : FractalColumns(type);
    NdToNz copy = {bench.In(Space::L1, 64), bench.In(Space::Gm, 4),         type, 2,
                   bench.Draw(1, 40),       bench.Draw(1, smallC0 ? 4 : 50)};
    copy.columnMajor = round % 2 != 0;
    copy.smallC0 = smallC0;
    copy.srcStride = bench.Draw(50, 60);
    copy.srcMatrixStride = 3001;
    copy.dstRowStride = smallC0 ? 1 : bench.Draw(1, 2);
    copy.dstBlockStride = 80 + bench.Draw(0, 9);
    copy.dstMatrixStride = 640 * FractalColumns(type);
    bench.Run(copy);
    CHECK(CountWrong(2 * copy.rows, RoundUp(copy.columns, c0), [&](uint32_t anyRow, uint32_t column) {
            const uint32_t matrix = anyRow / copy.rows, row = anyRow % copy.rows;
            const uint64_t from = copy.columnMajor ? column * copy.srcStride + row : row * copy.srcStride + column;
            const uint64_t to = NzIndex(row * copy.dstRowStride, column, c0, copy.dstBlockStride);
            return bench.Bits(copy.dst, type, matrix * copy.dstMatrixStride + to) ==
                   (column < copy.columns ? bench.Bits(copy.src, type, matrix * copy.srcMatrixStride + from) : 0);
          }) == 0);
  }
}

TEST_CASE("A rectangle of fractals is copied or transposed") {
  Bench bench(Arch::V3510);
  for (uint32_t round = 0; round < 16; ++round) {
    const DataType type = std::array{F4E2M1, I8, F16, F32}[round % 4];
    const uint32_t c0 = FractalColumns(type);
    const LoadRectangle load = {bench.In(Space::L0B),
                                bench.In(Space::L1, 32),
                                type,
                                bench.Draw(0, 3),
                                bench.Draw(0, 3),
                                4,
                                2 * bench.Draw(1, 2),
                                9,
                                16,
                                round / 4 % 2 != 0};
    bench.Run(load);
    CHECK(CountWrong(16 * load.mStep, c0 * load.kStep, [&](uint32_t m, uint32_t k) {
            const uint64_t from = NzIndex(16 * load.mStartPosition + m, c0 * load.kStartPosition + k, c0, 16 * 9);
            return bench.Bits(load.dst, type, load.transposed ? NzIndex(k, m, c0, 256) : NzIndex(m, k, c0, 256)) ==
                   bench.Bits(load.src, type, from);
          }) == 0);
  }
}

TEST_CASE("A line of fractals follows its strides, in either direction") {
  Bench bench(Arch::V2201);
  const bool transposed = GENERATE(false, true);
  const bool descending = GENERATE(false, true);
  const Load2d load = {
      bench.In(Space::L0A), bench.In(transposed ? Space::L1 : Space::Gm), F16, 9, 4, 3, 1, transposed, descending};
  bench.Run(load);
  CHECK(CountWrong(4, 256, [&](uint32_t repeat, uint32_t i) {
          const uint32_t fractal = descending ? 9 - 3 * repeat : 9 + 3 * repeat;
          return bench.Bits(load.dst, F16, 2 * repeat * 256 + i) ==
                 bench.Bits(load.src, F16, fractal * 256 + (transposed ? i % 16 * 16 + i / 16 : i));
        }) == 0);
}

TEST_CASE("LoadDataWithTranspose turns squares of one, two or four fractals") {
  Bench bench(Arch::V2201);
  const DataType type = GENERATE(I4, I8, F16, F32);
  const uint32_t c0 = FractalColumns(type), side = std::max(c0, 16U), perFractal = 16 * c0;
  const LoadTransposed load = {bench.In(Space::L0B), bench.In(Space::L1), type, 1, 3, 2, 0, 2};
  bench.Run(load);
  CHECK(CountWrong(3 * side, side, [&](uint32_t anyRow, uint32_t column) {
          const uint32_t square = anyRow / side, row = anyRow % side;
          const uint64_t to = NzIndex(column, row, c0, side);
          return bench.Bits(load.dst, type, (square + to / perFractal * 3) * perFractal + to % perFractal) ==
                 bench.Bits(load.src, type, (1 + 2 * square) * side * side + NzIndex(row, column, c0, side));
        }) == 0);
}

TEST_CASE("A 3D load gives the matrix of a convolution") {
  const Arch arch = GENERATE(Arch::V2201, Arch::V3510);
  Bench bench(arch);
  for (uint32_t round = 0; round < 36; ++round) {
    const auto draw = [&](uint32_t lowest, uint32_t highest) {
      return static_cast<uint8_t>(bench.Draw(lowest, highest));
    };
    const DataType type = std::array{F16, F32, I8}[round % 3];
    const uint32_t c0 = FractalColumns(type);
    const bool mayTranspose = type != I8 || arch == Arch::V3510;
    const bool toB = mayTranspose && round % 4 == 3;
    Load3d load = {bench.In(toB ? Space::L0B : Space::L0A),
                   {bench.In(Space::L1, 32),
                    type,
                    {draw(22, 24), draw(16, 19), draw(0, 2), draw(0, 2), draw(0, 2), draw(0, 2)},
                    {draw(2, 3), draw(1, 3), draw(1, 2), draw(1, 2), draw(1, 2), draw(1, 2)},
                    0x5A}};
    if (round % 7 == 0) {
      load.source.map = {.height = 170, .width = 1, .padTop = 1};
      load.source.window.width = 1;
    }
    load.channels = static_cast<uint16_t>(2 * c0 + 4 * bench.Draw(0, 1));
    const uint32_t depth = load.channels * load.source.window.height * load.source.window.width;
    load.mStart = draw(0, 5);
    load.kStart = static_cast<uint16_t>(c0 * bench.Draw(0, 1));
    load.transposed = mayTranspose && round % 4 == 2;
    load.repeat = {.stride = 2, .times = draw(1, 2), .alongK = draw(0, 1)};
    const bool alongK = load.repeat.alongK != 0 && load.repeat.times > 1;
    load.mExtension = 16;
    load.kExtension = static_cast<uint16_t>(alongK ? c0 : depth - load.kStart);
    bench.Run(load);

    const uint32_t rows = alongK ? 16 : 16 * load.repeat.times, columns = alongK ? 2 * c0 : load.kExtension;
    const uint32_t side = std::max(c0, 16U);
    CHECK(CountWrong(rows, columns, [&](uint32_t m, uint32_t k) {
            const bool zz = arch == Arch::V2201 && !toB;
            uint64_t to = zz ? ZzIndex(m, k, c0, RoundUp(columns, c0)) : NzIndex(m, k, c0, rows);
            if (load.transposed || toB)
              to = zz ? ZzIndex(k, m, c0, RoundUp(rows, side)) : NzIndex(k, m, c0, RoundUp(columns, side));
            return bench.Bits(load.dst, type, to) == ColumnElement(bench, load.source, load.channels,
                                                                   load.mStart + m + m / 16 * 16,
                                                                   load.kStart + k + (alongK ? k / c0 * c0 : 0));
          }) == 0);
  }
}

TEST_CASE("A 3D load wraps at the boundary") {
  Bench bench(Arch::V2201);
  const Load3d load = {
      bench.In(Space::L0A), {bench.In(Space::L1, 768), F16, {1, 16}, {1, 1, 1, 1, 1, 1}, 0, 1024}, 32, 0, 0, 16, 32};
  bench.Run(load);
  CHECK(CountWrong(1, 512, [&](uint32_t, uint32_t i) {
          return bench.Bits(load.dst, F16, i) == bench.Bits(bench.In(Space::L1), F16, (384 + i) % 512);
        }) == 0);
}

TEST_CASE("The 310P's 3D load walks along K or M") {
  Bench bench(Arch::V2002);
  const uint8_t alongM = GENERATE(0, 1);
  const Convolution source = {bench.In(Space::L1), F16, {9, 9, 1, 1, 1, 1}, {2, 2, 1, 1, 1, 1}, 7};
  const Load3dLine load = {bench.In(Space::L0A), source, 0, -1, 1, 1, 0, 2, 3, alongM};
  bench.Run(load);
  CHECK(CountWrong(3, 256, [&](uint32_t repeat, uint32_t i) {
          return bench.Bits(load.dst, F16, 512 * repeat + i) == ColumnElement(bench, source, 48,
                                                                              10 + i / 16 + 16 * repeat * alongM,
                                                                              96 + i % 16 + 16 * repeat * (1 - alongM));
        }) == 0);
}

TEST_CASE("Scales, biases and quantisation parameters reach their buffers") {
  Bench bench(Arch::V3510);
  const LoadScales scales = {bench.In(Space::ScaleA), bench.In(Space::L1), 1, 2, 3, 2, 5, 4};
  bench.Run(scales);
  CHECK(CountWrong(3, 64, [&](uint32_t x, uint32_t i) {
          return bench.Bits(scales.dst, U8, x * 128 + i) == bench.Bits(scales.src, U8, ((1 + x) * 5 + 2) * 32 + i);
        }) == 0);

  bench.arch = GENERATE(Arch::V2201, Arch::V3510);
  const uint32_t halvesPerUnit = bench.arch == Arch::V3510 ? 16 : 32;
  for (uint32_t i = 0; i < 96; ++i) bench.SetValue(scales.src, F16, i, i / 4.0);
  const LoadTable bias = {bench.In(Space::BiasTable), scales.src, F32, F16, 1, 3};
  const LoadTable words = {bench.In(Space::FixBuffer), scales.src, U64, U64, 1, 2};
  bench.Run(bias);
  bench.Run(words);
  CHECK(CountWrong(1, 3 * halvesPerUnit,
                   [&](uint32_t, uint32_t i) { return bench.Value(bias.dst, F32, i) == i / 4.0; }) == 0);
  CHECK(std::memcmp(bench.At(words.dst), bench.At(words.src), 256) == 0);
}

TEST_CASE("Fill counts blocks in L1 and fractals in L0") {
  Bench bench(Arch::V2201);
  const Space space = GENERATE(Space::L1, Space::L0A);
  const uint32_t block = space == Space::L1 ? 16 : 256;
  bench.Run(Fill{bench.In(space), F16, 0x1234, 3, 2, 1});
  CHECK(CountWrong(8, block, [&](uint32_t i, uint32_t j) {
          return (bench.Bits(bench.In(space), F16, i * block + j) == 0x1234) == (i % 3 != 2);
        }) == 0);
}

TEST_CASE("An image is cropped, normalised and given a border") {
  Bench bench(Arch::V2201);
  const Operand gm = bench.In(Space::Gm), l1 = bench.In(Space::L1);
  const auto byte = [&](uint32_t index) { return bench.Value(gm, U8, index); };

  const ImageSource yuv = {.pixels = gm,
                           .chroma = gm + 400,
                           .type = F16,
                           .swapsUAndV = true,
                           .border = ImageSource::kMirroredBlock,
                           .means = {1, 2, 3},
                           .minimums = {4, 4, 4},
                           .scales = {0.5, 0.5, 0.5}};
  bench.Run(LoadImage{l1, F16, yuv, 6, 4, 2, 4, 20, 2, 0, 0, 2});
  CHECK(CountWrong(6, 8, [&](uint32_t row, uint32_t column) {
          const uint32_t y = 4 + (row < 2 ? 1 - row : row - 2), x = 2 + (column < 6 ? column : 11 - column);
          const auto channel = [&](uint32_t index) { return bench.Value(l1, F16, (row * 8 + column) * 16 + index); };
          return channel(0) == (byte(20 * y + x) - 5) / 2 &&
                 channel(2) == (byte(400 + y / 2 * 20 + x / 2 * 2) - 7) / 2 && channel(15) == 0;
        }) == 0);

  const ImageSource xrgb = {.pixels = gm,
                            .format = ImageFormat::XRGB8888_U8,
                            .type = I8,
                            .swapsRedAndBlue = true,
                            .dropsFirstChannel = true,
                            .channelMode = 1,
                            .borderValues = {9},
                            .means = {100}};
  bench.Run(LoadImage{l1, I8, xrgb, 6, 4, 0, 1, 7, 0, 0, 1, 0});
  CHECK(CountWrong(4, 7, [&](uint32_t row, uint32_t column) {
          return bench.Value(l1, I8, 4 * (7 * row + column)) ==
                 (column == 0 ? 9 : std::min(byte(4 * (7 * row + column + 6) + 3) - 100, 127.0));
        }) == 0);
}

TEST_CASE("A load that the chip cannot do is refused") {
  Bench bench(Arch::V2201);
  const Operand l1 = bench.In(Space::L1), l0 = bench.In(Space::L0A);
  CHECK_THAT(bench.Complaint(Load2d{l0, l1, I8, 0, 1, 1, 0, true}), Contains("16-bit"));
  CHECK_THAT(bench.Complaint(Load2d{l0 + 32, l1, I8, 0, 1}), Contains("512"));
  CHECK_THAT(bench.Complaint(LoadRectangle{l0, l1, F16, 0, 0, 1, 1}), Contains("needs a 950"));
  CHECK_THAT(bench.Complaint(NdToNz{l1, bench.In(Space::Gm), F16, 1, 16, 32, 0, 32, 0, 1}),
             Contains("dstNzC0Stride is 0"));
  CHECK_THAT(bench.Complaint(Load3d{l0, {l1, F16, {2, 2}, {3, 3, 1, 1, 1, 1}}, 16, 0, 0, 16, 16}),
             Contains("does not fit"));
  bench.arch = Arch::V3510;
  CHECK_THAT(bench.Complaint(LoadRectangle{l0, l1, I8, 0, 0, 3, 1, 4, 4, true}), Contains("mStep is 3"));
  CHECK_THAT(bench.Complaint(Fill{l0, F16, 0, 1, 1}), Contains("must be in L1"));
}

}  // namespace ascsim::test
