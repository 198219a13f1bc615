// A vector core: it takes its part of each tile through the epilogue in stages of rows, and stores them.
#pragma once

#include "epilogue_in_registers.h"
#include "prologue.h"

namespace kernels::matmul {

template <bool kIsFused>
class VectorSide {
 public:
  __aicore__ inline VectorSide(const Gm& gm, const Tiling& tiling)
      : gm_(gm),
        tiling_(tiling),
        core_(GetBlockIdx() / 2),
        aiv_(GetBlockIdx() % 2),
        isIdle_(tiling.split == (aiv_ == 0 ? Split::OnlyAiv1 : Split::OnlyAiv0)),
        walk_(gm, tiling, core_),
        flags_(tiling) {}

  __aicore__ inline void Run() {
    for (uint32_t i = 0; i < tiling_.resultBuffers && !isIdle_; ++i) Release(i);
#if __NPU_ARCH__ == 3510
    if (kIsFused && tiling_.dequantiseB) {
      // The weights run one tile ahead, so that the cube core has work during an epilogue.
      Prologue prologue(gm_, tiling_, aiv_);
      Tile previous{};
      for (Tile tile = walk_.Next(); !tile.IsEmpty(); tile = walk_.Next()) {
        prologue.Supply(tile);
        Finish(previous);
        previous = tile;
      }
      Finish(previous);
      return;
    }
#endif
    for (Tile tile = walk_.Next(); !tile.IsEmpty(); tile = walk_.Next()) Finish(tile);
  }

 private:
  // Flags go on the pipe that reads the result.
  __aicore__ inline void Await(uint32_t buffer) const {
    if constexpr (kIsFused) {
      const uint16_t id = kResultReady + buffer;
      tiling_.route == Route::Ub ? flags_.Wait<PIPE_V>(id) : flags_.Wait<PIPE_MTE2>(id);
    }
  }
  __aicore__ inline void Release(uint32_t buffer) const {
    if constexpr (kIsFused) {
      const uint16_t id = kResultFree + buffer;
      tiling_.route == Route::Ub ? flags_.Set<PIPE_V>(id) : flags_.Set<PIPE_MTE2>(id);
    }
  }

  // A core whose part is empty still answers.
  __aicore__ inline void Finish(const Tile& tile) {
    if (isIdle_ || tile.IsEmpty()) return;
    ASCSIM_REGION("Epilogue");
    const Tile part = PartOf(tile, tiling_, aiv_);
    Await(resultBuffer_);
    for (uint32_t i = 0; !part.IsEmpty() && i * tiling_.stageRows < part.rows.count; ++i) {
      const Tile area{part.group, part.rows.Piece(i, tiling_.stageRows), part.columns};
      Stage stage = MakeStage(in_.BeginFill(), area.rows.count, UbPitch(tile, tiling_));
      if (tiling_.route == Route::Ub) {
        stage.sums = InUb<float>(tiling_.ub.result, resultBuffer_)[i * tiling_.stageRows * stage.pitch];
      } else {
        LoadSums(stage, area, tile);
      }
      LoadOperands(stage, area);
      in_.EndFill();

      in_.BeginUse();
      stage.out = InUb<uint8_t>(tiling_.ub.out, out_.BeginFill());
      Apply(stage);
      out_.EndFill();
      in_.EndUse();

      out_.BeginUse();
      Store(stage, area);
      out_.EndUse();
    }
    Release(resultBuffer_);
    resultBuffer_ = (resultBuffer_ + 1) % tiling_.resultBuffers;
  }

  // SwiGLU makes one column of two.
  __aicore__ inline uint32_t InOutput(uint32_t columns) const {
    return tiling_.steps & kSwiglu ? columns / 2 : columns;
  }
  __aicore__ inline uint64_t OutputOffset(const Tile& area) const {
    return uint64_t{area.rows.first} * InOutput(tiling_.n) + InOutput(area.columns.first);
  }

  __aicore__ inline Stage MakeStage(uint32_t buffer, uint32_t rows, uint32_t pitch) const {
    Stage stage;
    stage.sums = InUb<float>(tiling_.ub.sums, buffer);
    stage.rowScale = InUb<float>(tiling_.ub.rowScale, buffer);
    stage.columnScale = InUb<float>(tiling_.ub.columnScale, buffer);
    stage.bias = InUb<float>(tiling_.ub.bias, buffer);
    stage.residual = InUb<float>(tiling_.ub.residual, buffer);
    stage.rows = rows;
    stage.pitch = pitch;
    stage.outPitch = InOutput(pitch);
    return stage;
  }

  __aicore__ inline void LoadSums(const Stage& stage, const Tile& area, const Tile& tile) const {
    const SumsInGm place = LocateSums(tile, tiling_, core_, resultBuffer_);
    const uint64_t offset = place.offset + uint64_t{area.rows.first - tile.rows.first} * place.pitch +
                            (area.columns.first - tile.columns.first);
    LoadRows(stage.sums, stage.pitch, gm_.workspace, offset, place.pitch, stage.rows, area.columns.count);
  }

  __aicore__ inline void LoadOperands(const Stage& stage, const Tile& area) const {
    const uint64_t firstColumn = uint64_t{area.group} * tiling_.n + area.columns.first;
    if (tiling_.steps & kRowScale) LoadRow(stage.rowScale, gm_.rowScale, area.rows.first, stage.rows);
    if (tiling_.steps & kColumnScale) LoadRow(stage.columnScale, gm_.columnScale, firstColumn, area.columns.count);
    if (tiling_.steps & kBias) LoadRow(stage.bias, gm_.bias, firstColumn, area.columns.count);
    if (tiling_.steps & kResidual) {
      LoadRows(stage.residual, stage.outPitch, gm_.residual, OutputOffset(area), InOutput(tiling_.n), stage.rows,
               InOutput(area.columns.count));
    }
  }

  __aicore__ inline void Apply(const Stage& stage) const {
#if __NPU_ARCH__ == 3510
    if (tiling_.inRegisters) return ApplyInRegisters(stage, tiling_);
#endif
    ApplyOnTensors(stage, tiling_);
  }

  __aicore__ inline void Store(const Stage& stage, const Tile& area) const {
    const uint32_t size = tiling_.outputBytes;
    const uint32_t width = InOutput(area.columns.count) * size;
    const DataCopyExtParams shape(stage.rows, width, (stage.outPitch * size - width) / kBlockBytes,
                                  InOutput(tiling_.n) * size - width, 0);
    DataCopyPad(GlobalAt<uint8_t>(gm_.c)[OutputOffset(area) * size], stage.out, shape);
  }

  const Gm& gm_;
  const Tiling& tiling_;
  const uint32_t core_;
  const uint32_t aiv_;
  const bool isIdle_;
  TileWalk walk_;
  const ResultFlags flags_;
  PingPong<HardEvent::MTE2_V, HardEvent::V_MTE2> in_;
  PingPong<HardEvent::V_MTE3, HardEvent::MTE3_V> out_;
  uint32_t resultBuffer_ = 0;
};

}  // namespace kernels::matmul
