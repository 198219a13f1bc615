#include "ascsim/copy_request.h"

#include <algorithm>

#include "ascsim/runtime.h"
#include "sim/runtime/cube_forwarding.h"
#include "sim/runtime/simulator.h"

namespace ascsim::rt {
namespace {

// From the start of one block to the start of the next.
int64_t PitchOf(const BlockCopy& copy, Space space, int64_t gap) {
  const auto bytes = static_cast<int64_t>(copy.blockBytes);
  if (copy.form == CopyForm::Aligned) return bytes + gap * kBlockBytes;
  if (space == Space::Gm) return bytes + gap;
  if (copy.form == CopyForm::Compact) return bytes;
  const uint64_t padded = RoundUp(copy.padding.leftBytes + copy.blockBytes + copy.padding.rightBytes, kBlockBytes);
  return static_cast<int64_t>(padded) + gap * kBlockBytes;
}

}  // namespace

void CopyBlocks(Operand dst, Operand src, const CopyRequest& request, bool bypassesL2) {
  const TransferControl& control = ThisCore().transfer;
  const Space from = SpaceOf(src.address);
  const Space to = SpaceOf(dst.address);
  BlockCopy copy{.dst = dst,
                 .src = src,
                 .blockBytes = request.blockBytes,
                 .type = request.type,
                 .form = request.form,
                 .atomic = control.atomic,
                 .bypassesL2 = bypassesL2,
                 .blocksMayOverlap = request.gapsArePitches};
  copy.padding.value = control.padValue;
  copy.padding.repeatsFirstElement = request.repeatsFirstElement;
  if (request.form == CopyForm::Padded) {
    copy.padding.leftBytes = request.leftElements * BytesOf(request.type);
    copy.padding.rightBytes = request.rightElements * BytesOf(request.type);
  }
  copy.blocks = {request.blockCount, request.dstGap, request.srcGap};
  if (!request.gapsArePitches)
    copy.blocks = {request.blockCount, PitchOf(copy, to, request.dstGap), PitchOf(copy, from, request.srcGap)};
  if (from == Space::Gm && to == Space::L1) std::ranges::copy(control.l1Loops, copy.loops);
  if (from == Space::Gm && to == Space::Ub) std::ranges::copy(control.loadLoops, copy.loops);
  if (from == Space::Ub && to == Space::Gm) std::ranges::copy(control.storeLoops, copy.loops);
  if (from == Space::Ub && to == Space::L1 && matmul::ForwardThroughGm(copy)) return;
  ascsim::Issue(copy);
}

void SetCopyLoops(CopyLoop* loops, CopyLoop inner, CopyLoop outer) {
  if (CurrentChip().arch != Arch::V3510) Unsupported("this chip's copies have no loop mode");
  constexpr uint32_t kCountLimit = 1 << 21;
  if (std::max(inner.count, outer.count) >= kCountLimit) {
    return Report(FindingKind::BadParameter, nullptr, "the loop sizes are %u and %u, but must be below %u", inner.count,
                  outer.count, kCountLimit);
  }
  loops[0] = inner;
  loops[1] = outer;
}

}  // namespace ascsim::rt
