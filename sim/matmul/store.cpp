#include "sim/matmul/store.h"

#include "isa/cube/fractal.h"
#include "sim/matmul/flags.h"

namespace ascsim::matmul {
namespace {

// The mode with one parameter for all columns. The one after it has a parameter for each.
QuantMode_t ScalingMode(DataType from, DataType to) {
  const bool isInteger = from == DataType::I32;
  switch (to) {
    case DataType::I8:
    case DataType::U8: return isInteger ? REQ8 : QF322B8_PRE;
    case DataType::F16: return isInteger ? DEQF16 : QF322F16_PRE;
    case DataType::Bf16: return isInteger ? QS322BF16_PRE : QF322BF16_PRE;
    case DataType::F8E4M3: return QF322FP8_PRE;
    case DataType::HiF8: return QF322HIF8_PRE;
    default: return QF322F32_PRE;
  }
}

QuantMode_t QuantModeOf(const Job& job) {
  const DataType from = SumTypeOf(*job.kind);
  const DataType to = job.kind->c.type;
  if (IsSet(job.inputs[kQuantVector])) return static_cast<QuantMode_t>(ScalingMode(from, to) + 1);
  if (job.hasQuantScalar) return ScalingMode(from, to);
  if (from == to) return NoQuant;
  if (from == DataType::F32 && BitsOf(to) == 16) return to == DataType::F16 ? F322F16 : F322BF16;
  rt::Abort(FindingKind::BadParameter, "Call SetQuantScalar or SetQuantVector first.",
            "sums of %s become %s only with a quantisation parameter", NameOf(from), NameOf(to));
}

void CallCopyOut(const Job& job, const cube::Fixpipe& fixpipe) {
  constexpr int64_t kBlocksPerRow = kSide * kSumBytes / kBlockBytes;
  const AscendC::DataCopyOutParams params = {
      .cBurstNum = static_cast<uint16_t>(Pieces(fixpipe.columns, kSide)),
      .burstLen = static_cast<uint16_t>(fixpipe.rows * kBlocksPerRow),
      .srcStride = static_cast<uint16_t>((fixpipe.srcStride - fixpipe.rows) * kBlocksPerRow),
      .dstStride = static_cast<uint32_t>(fixpipe.dstStride),
      .oriNSize = static_cast<uint16_t>(fixpipe.columns),
      .quantScalar = job.quantScalar,
      .cbufWorkspaceAddr = fixpipe.parameters.address};
  const Address end = fixpipe.src.address + fixpipe.srcStride * Padded(fixpipe.columns, kSide) * kSumBytes;
  CallBack(job.kind->copyOut, fixpipe.dst.address, Operand{fixpipe.src.address, end}, &params, job.userInfo,
           job.userData);
}

}  // namespace

DataType SumTypeOf(const Kind& kind) {
  const DataType type = kind.inputs[kA].type;
  return type == DataType::I8 || type == DataType::I4 ? DataType::I32 : DataType::F32;
}

void StoreSums(const Job& job, const Tile& tile, const Sums& sums, const Target& target) {
  const Tile share = ShareOf(job, tile, target.subBlock);
  if (share.m.size == 0 || share.n.size == 0) return;
  const Placement placement(job, target, share);
  const DataType type = job.kind->c.type;
  const int64_t column = share.n.begin - tile.n.begin;
  Operand dst = target.output.data + placement.lines.offset;
  if (SpaceOf(dst.address) == Space::Ub && target.subBlock == 1) dst = cube::InSecondUb(dst);
  const cube::Fixpipe fixpipe = {
      .dst = dst,
      .src = sums.data + (column * sums.rows + (share.m.begin - tile.m.begin) * kSide) * kSumBytes,
      .parameters = sums.parameters + (sums.parameters.address == 0 ? 0 : column * int64_t{sizeof(uint64_t)}),
      .dstType = type,
      .srcType = SumTypeOf(*job.kind),
      .layout = placement.layout,
      .rows = static_cast<uint32_t>(share.m.size),
      .columns = static_cast<uint32_t>(placement.columns),
      .srcStride = static_cast<uint32_t>(sums.rows),
      .dstStride = placement.lines.stride / BytesOf(type),
      .batch = {1},
      .quantMode = QuantModeOf(job),
      .parameter = job.quantScalar,
      .unitFlag = sums.unitFlag,
      .relu = ConfigOf(job).enableRelu,
      .channelSplit = ConfigOf(job).isEnableChannelSplit,
      .saturate = ctrl::SaturatesFloats(ThisCore().vector.ctrl, ChipArch()),
      .bypassesL2 = target.output.bypassesL2,
      .atomic = target.output.atomic != 0 ? AtomicMode{static_cast<AtomicOp>(target.output.atomic), type}
                                          : ThisCore().transfer.atomic};
  job.kind->copyOut != nullptr ? CallCopyOut(job, fixpipe) : Issue(fixpipe);
}

}  // namespace ascsim::matmul
