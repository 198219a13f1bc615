#include "isa/cube/image_to_column.h"

#include <cstring>

#include "isa/cube/fractal.h"

namespace ascsim::cube {
namespace {

int64_t Positions(int64_t padded, int64_t window, int64_t stride, int64_t dilation) {
  const int64_t slack = padded - (window - 1) * dilation - 1;
  return slack < 0 ? 0 : slack / std::max<int64_t>(stride, 1) + 1;
}

// A map that is one pixel wide has the same bytes and the same matrix when it is laid on its side, and longer rows.
Convolution WithLongRows(Convolution source) {
  const FeatureMap map = source.map;
  const Window window = source.window;
  if (map.width + map.padLeft + map.padRight != 1 || window.width != 1) return source;
  source.map = {.height = 1, .width = map.height, .padLeft = map.padTop, .padRight = map.padBottom};
  source.window = {1, window.height, 1, window.strideH, 1, window.dilationH};
  return source;
}

}  // namespace

ImageToColumn::ImageToColumn(const Convolution& source, uint32_t channels, const Cut& cut)
    : source_(WithLongRows(source)),
      cut_(cut),
      planes_(channels / cube::FractalColumns(source.type)),
      oddChannels_(channels % cube::FractalColumns(source.type)),
      rowsPerCut_(CeilDiv(cut.rows, kFractalRows)),
      columnsPerCut_(CeilDiv(cut.columns, cube::FractalColumns(source.type))) {}

int64_t ImageToColumn::PositionsDown(const Convolution& source) {
  return Positions(source.map.height + source.map.padTop + source.map.padBottom, source.window.height,
                   source.window.strideH, source.window.dilationH);
}

int64_t ImageToColumn::PositionsAcross(const Convolution& source) {
  return Positions(source.map.width + source.map.padLeft + source.map.padRight, source.window.width,
                   source.window.strideW, source.window.dilationW);
}

void ImageToColumn::ForEachPiece(const Visit& visit) const {
  const int64_t c0 = cube::FractalColumns(source_.type);
  const int64_t points = source_.window.height * source_.window.width;
  const int64_t wholeColumns = planes_ * points * c0;
  const bool alongK = cut_.repeat.alongK != 0;
  for (int64_t repeat = 0; repeat < cut_.repeat.times; ++repeat) {
    const int64_t mStart = cut_.mStart + (alongK ? 0 : repeat * cut_.repeat.stride * kFractalRows);
    const int64_t kStart = cut_.kStart + (alongK ? repeat * cut_.repeat.stride * c0 : 0);
    const int64_t kEnd = std::min(kStart + cut_.columns, wholeColumns + points * oddChannels_);
    for (int64_t k = kStart; k < kEnd; k += k < wholeColumns ? c0 : oddChannels_) {
      const Piece place = {.column = (k - kStart) / c0 + (alongK ? repeat * columnsPerCut_ : 0),
                           .offset = (alongK ? 0 : repeat * rowsPerCut_ * kFractalBytes) + k % c0 * kBlockBytes / c0};
      VisitPoint(k, mStart, place, visit);
    }
  }
}

// The channels of one plane under one point of the window, for every row of a cut.
void ImageToColumn::VisitPoint(int64_t k, int64_t mStart, Piece place, const Visit& visit) const {
  const FeatureMap& map = source_.map;
  const Window& window = source_.window;
  const int64_t c0 = cube::FractalColumns(source_.type);
  const int64_t points = window.height * window.width;
  const int64_t plane = std::min(k / (c0 * points), planes_);
  const int64_t channels = plane < planes_ ? c0 : oddChannels_;
  const int64_t point = (k - plane * points * c0) / channels;
  const int64_t pixelBytes = channels * kBlockBytes / c0;
  const Operand planeStart = source_.src + plane * map.height * map.width * kBlockBytes;

  const int64_t across = PositionsAcross(source_);
  const int64_t mEnd = std::min(mStart + cut_.rows, across * PositionsDown(source_));
  const bool neighboursTouch = window.strideW == 1 && channels == c0;
  for (int64_t m = mStart, pixels = 1; m < mEnd; m += pixels) {
    const int64_t y = m / across * window.strideH + point / window.width * window.dilationH - map.padTop;
    const int64_t x = m % across * window.strideW + point % window.width * window.dilationW - map.padLeft;
    pixels = neighboursTouch ? std::min(mEnd - m, across - m % across) : 1;
    const int64_t first = std::max<int64_t>(x, 0);
    const int64_t last = std::min<int64_t>(x + pixels, map.width);
    if (y < 0 || y >= map.height || first >= last) continue;
    const Operand row = planeStart + y * map.width * pixelBytes;
    VisitWrapped({place.column,
                  place.offset + (m - mStart + first - x) * kBlockBytes,
                  {(row + first * pixelBytes).address, (row + last * pixelBytes).address}},
                 visit);
  }
}

void ImageToColumn::VisitWrapped(Piece piece, const Visit& visit) const {
  if (source_.boundary == 0) return visit(piece);
  while (!piece.bytes.IsEmpty()) {
    const uint32_t offset = OffsetOf(piece.bytes.begin) % source_.boundary;
    const uint64_t size = std::min<uint64_t>(piece.bytes.Size(), source_.boundary - offset);
    const Address begin = LocalAddress(Space::L1, offset);
    visit({piece.column, piece.offset, {begin, begin + size}});
    piece.offset += static_cast<int64_t>(size);
    piece.bytes.begin += size;
  }
}

void ImageToColumn::DeclareReads(Plan& plan) const {
  std::vector<Interval> pieces;
  ForEachPiece([&](const Piece& piece) { pieces.push_back(piece.bytes); });
  std::ranges::sort(pieces, {}, &Interval::begin);
  std::vector<Interval> runs;
  for (const Interval& piece : pieces) {
    if (runs.empty() || piece.begin > runs.back().end) runs.push_back(piece);
    runs.back() = runs.back().Unite(piece);
  }
  // Equal runs at equal distances make one access.
  for (size_t first = 0, next = 1; first < runs.size(); first = next++) {
    const Address stride = next < runs.size() ? runs[next].begin - runs[first].begin : 0;
    while (next < runs.size() && runs[next].Size() == runs[first].Size() &&
           runs[next].begin - runs[next - 1].begin == stride) {
      ++next;
    }
    plan.Read("src", {runs[first].begin, source_.src.limit},
              {runs[first].Size(), {static_cast<uint32_t>(next - first), static_cast<int64_t>(stride)}});
  }
}

void ImageToColumn::Gather(const Machine& machine, std::byte* matrix, int64_t columnBytes) const {
  ForEachPiece([&](const Piece& piece) {
    std::memcpy(matrix + piece.column * columnBytes + piece.offset, machine.At(piece.bytes.begin), piece.bytes.Size());
  });
}

}  // namespace ascsim::cube
