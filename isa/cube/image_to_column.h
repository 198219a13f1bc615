#pragma once

#include <functional>

#include "isa/cube/load_3d.h"
#include "isa/machine.h"
#include "isa/plan.h"

namespace ascsim::cube {

// Cuts rectangles out of the matrix that a convolution stands for, and joins them into one matrix of NZ fractals.
class ImageToColumn {
 public:
  struct Cut {
    int64_t mStart, kStart, rows, columns;
    LoadRepeat repeat;
  };

  ImageToColumn(const Convolution& source, uint32_t channels, const Cut& cut);

  // Window positions along each axis. The window does not fit if either is below 1.
  static int64_t PositionsDown(const Convolution& source);
  static int64_t PositionsAcross(const Convolution& source);

  uint32_t FractalRows() const { return rowsPerCut_ * (cut_.repeat.alongK != 0 ? 1 : cut_.repeat.times); }
  uint32_t FractalColumns() const { return columnsPerCut_ * (cut_.repeat.alongK != 0 ? cut_.repeat.times : 1); }

  void DeclareReads(Plan& plan) const;
  // Leaves padding alone. The columns of fractals in `matrix` are `columnBytes` apart.
  void Gather(const Machine& machine, std::byte* matrix, int64_t columnBytes) const;

 private:
  // Bytes of L1, and the place in a column of fractals where they belong.
  struct Piece {
    int64_t column, offset;
    Interval bytes;
  };
  using Visit = std::function<void(const Piece&)>;

  void ForEachPiece(const Visit& visit) const;
  void VisitPoint(int64_t k, int64_t mStart, Piece place, const Visit& visit) const;
  void VisitWrapped(Piece piece, const Visit& visit) const;

  Convolution source_;
  Cut cut_;
  int64_t planes_;       // Those with a full C0 channels.
  int64_t oddChannels_;  // The rest follow in a narrower plane.
  uint32_t rowsPerCut_;
  uint32_t columnsPerCut_;
};

}  // namespace ascsim::cube
