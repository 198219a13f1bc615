// The vector intrinsics that gather, pack, sort and transpose, and those that find an extreme.
#pragma once

#include "ascendc/pointers.h"
#include "ascendc/vector/cast.h"
#include "ascendc/vector/compare.h"
#include "ascendc/vector/fill.h"
#include "ascendc/vector/gather.h"
#include "ascendc/vector/rearrange.h"
#include "ascendc/vector/reduce.h"
#include "ascendc/vector/sort.h"
#include "isa/vector/compaction.h"

enum Order_t : uint8_t { VALUE_INDEX, INDEX_VALUE, ONLY_VALUE, ONLY_INDEX };
enum ub_addr8_t : uint8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

namespace ascsim {

// What follows the operands of a call on pointers: a count, or repeats under the mask register and then strides.
inline VectorForm FormOf(uint32_t count) { return VectorForm(CountedLanes(count)); }
inline VectorForm FormOf(Field8 repeats, Field16 dstBlock, Field16 srcBlock, Field16 dstRepeat, Field16 srcRepeat) {
  return {LanesInRegister(repeats), {dstBlock, dstRepeat}, {srcBlock, srcRepeat}, {srcBlock, srcRepeat}};
}
inline VectorForm FormOf(Field8 repeats, Field8 dstBlock, Field8 src0Block, Field8 src1Block, Field8 dstRepeat,
                         Field8 src0Repeat, Field8 src1Repeat) {
  return {LanesInRegister(repeats), {dstBlock, dstRepeat}, {src0Block, src0Repeat}, {src1Block, src1Repeat}};
}

template <class T, class U, class... More>
void OnPointers(VectorOp op, const VectorForm& form, T* dst, const U* src, const More&... more) {
  IssueElementwise(op, form, UbTensorAt(dst), SourcesOf(form, UbTensorAt(src), more...));
}

template <AscendC::ReduceType kType, class T>
void ReducePointers(Reduction::Scope scope, Order_t order, T* dst, const T* src, Field8 repeats, Field16 dstRepeat,
                    Field16 srcBlock, Field16 srcRepeat) {
  IssueOnVector(ReductionOf<kType>(scope, LanesInRegister(repeats), UbTensorAt(dst), dstRepeat, UbTensorAt(src),
                                   {srcBlock, srcRepeat}, static_cast<AscendC::ReduceOrder>(order)));
}
template <AscendC::ReduceType kType, class T>
void ReducePointers(Reduction::Scope scope, Order_t order, T* dst, const T* src, uint32_t count) {
  IssueOnVector(ReductionOf<kType>(scope, CountedLanes(count), UbTensorAt(dst), 1, UbTensorAt(src), {},
                                   static_cast<AscendC::ReduceOrder>(order)));
}

// Pattern 0 takes its bits from `bits`.
template <class T>
void CompactPointers(const Lanes& lanes, T* dst, const T* src, const void* bits, Field16 repeats, Field8 srcBlock,
                     uint8_t pattern, Field16 srcRepeat, Field8 bitsRepeat) {
  IssueOnVector(Compaction{kDataTypeOf<T>, pattern != 0, pattern, lanes.counted, static_cast<uint32_t>(lanes.mask[0]),
                           repeats, bitsRepeat, OperandIn<Space::Ub>(dst),
                           pattern == 0 ? OperandIn<Space::Ub>(bits) : Operand{},
                           VectorOperand::Strided(OperandIn<Space::Ub>(src), srcBlock, srcRepeat)});
}

// Each side names the first of two address registers.
template <class T>
void TransposeListedBlocks(ub_addr8_t dst, ub_addr8_t src, Field8 repeats, Field16 dstStride, Field16 srcStride,
                           bool dstHighHalf = false, bool srcHighHalf = false) {
  if (dst == VA7 || src == VA7)
    return rt::Report(FindingKind::BadParameter, nullptr, "a list takes two address registers, so cannot start at VA7");
  const auto& lists = ThisCore().vector.blockLists;
  uint64_t to[BlockTranspose::kBlocks], from[BlockTranspose::kBlocks];
  for (uint32_t i = 0; i < BlockTranspose::kBlocks; ++i) {
    to[i] = lists[dst + i / 8][i % 8];
    from[i] = lists[src + i / 8][i % 8];
  }
  IssueBlockTranspose<T>(to, from, false, {dstHighHalf, srcHighHalf, repeats, dstStride, srcStride});
}

}  // namespace ascsim

template <class T>
void vshr(T* dst, const T* src, AscendC::PrimT<T> distance, ascsim::Field8 repeats, ascsim::Field16 dstBlock,
          ascsim::Field16 srcBlock, ascsim::Field16 dstRepeat, ascsim::Field16 srcRepeat, bool rounds = false) {
  const bool isRounded = rounds && std::is_signed_v<T>;
  ascsim::OnPointers(isRounded ? ascsim::VectorOp::ShiftRightRounded : ascsim::VectorOp::ShiftRight,
                     ascsim::FormOf(repeats, dstBlock, srcBlock, dstRepeat, srcRepeat), dst, src, distance);
}

template <class T, class... Strides>
void vcopy(T* dst, const T* src, ascsim::Field8 repeats, Strides... strides) {
  ascsim::OnPointers(ascsim::VectorOp::Copy, ascsim::FormOf(repeats, strides...), dst, src);
}

template <class T>
void vcmax(T* dst, const T* src, ascsim::Field8 repeats, ascsim::Field16 dstRepeat, ascsim::Field16 srcBlock,
           ascsim::Field16 srcRepeat, Order_t order = VALUE_INDEX) {
  ascsim::ReducePointers<AscendC::ReduceType::MAX>(ascsim::Reduction::Scope::Repeat, order, dst, src, repeats,
                                                   dstRepeat, srcBlock, srcRepeat);
}
template <class T>
void vcmin(T* dst, const T* src, ascsim::Field8 repeats, ascsim::Field16 dstRepeat, ascsim::Field16 srcBlock,
           ascsim::Field16 srcRepeat, Order_t order = VALUE_INDEX) {
  ascsim::ReducePointers<AscendC::ReduceType::MIN>(ascsim::Reduction::Scope::Repeat, order, dst, src, repeats,
                                                   dstRepeat, srcBlock, srcRepeat);
}

// The table is given by its offset in UB.
template <class T>
void vgather(T* dst, const uint32_t* offsets, uint32_t table, ascsim::Field16 dstRepeat, ascsim::Field8 repeats) {
  ascsim::IssueIndexedMove(false, {ascsim::LanesInRegister(repeats), {1, dstRepeat}, {}, {}}, ascsim::UbTensorAt(dst),
                           ascsim::UbTensorAt(reinterpret_cast<T*>(uintptr_t{table})), ascsim::UbTensorAt(offsets), 0);
}
template <class T>
void vgatherb(T* dst, const uint32_t* offsets, uint32_t table, ascsim::Field16 dstRepeat, ascsim::Field8 dstBlock,
              ascsim::Field8 repeats) {
  AscendC::Gatherb(ascsim::UbTensorAt(dst), ascsim::UbTensorAt(reinterpret_cast<T*>(uintptr_t{table})),
                   ascsim::UbTensorAt(offsets), repeats, {dstBlock, dstRepeat});
}

template <class T, class... Rest>
void vreducev2(T* dst, const T* src, const void* bits, Rest... rest) {
  ascsim::CompactPointers(ascsim::LanesInRegister(1), dst, src, bits, rest...);
}
inline int64_t get_rsvd_cnt() { return static_cast<int64_t>(ascsim::DrainedVectorRegisters().keptCount); }
inline int64_t get_acc_val() { return static_cast<int64_t>(ascsim::DrainedVectorRegisters().sum); }

inline void set_deqscale(half scale) { AscendC::SetDeqScale(scale); }
inline void set_deqscale(uint64_t packed) { ascsim::ThisCore().vector.deqScale = packed; }

template <class T>
void vbitsort(T* dst, const T* scores, const uint32_t* indices, int32_t repeats) {
  AscendC::Sort32(ascsim::UbTensorAt(dst), ascsim::UbTensorAt(scores), ascsim::UbTensorAt(indices), repeats);
}
template <class T>
void vmrgsort4(T* dst, T* const* lists, ascsim::Field8 repeats, ascsim::Field16 length0, ascsim::Field16 length1,
               ascsim::Field16 length2, ascsim::Field16 length3, bool stopsAtFirstEnd, uint8_t validLists) {
  using ascsim::UbTensorAt;
  const uint16_t lengths[] = {length0, length1, length2, length3};
  // Lists that take no part need not have been set.
  const auto list = [&](int index) { return UbTensorAt(lists[(validLists >> index & 1) != 0 ? index : 0]); };
  ascsim::IssueMerge<T>(false, UbTensorAt(dst), {list(0), list(1), list(2), list(3)},
                        {lengths, stopsAtFirstEnd, validLists, repeats});
}
// Four lengths of 16 bits. `config` has the repeats in its low byte, the valid lists from bit 8, and then the stop.
template <class T>
void vmrgsort4(T* dst, T* const* lists, uint64_t lengths, uint64_t config) {
  vmrgsort4(dst, lists, config & 0xFF, lengths & 0xFFFF, lengths >> 16 & 0xFFFF, lengths >> 32 & 0xFFFF, lengths >> 48,
            (config >> 12 & 1) != 0, config >> 8 & 0xF);
}

template <class T>
void vtranspose(T* dst, const T* src) {
  AscendC::Transpose(ascsim::UbTensorAt(dst), ascsim::UbTensorAt(src));
}
// Eight pointers, or their values.
template <class Block>
void set_va_reg_sb(ub_addr8_t list, const Block* blocks) {
  for (int i = 0; i < 8; ++i)
    ascsim::ThisCore().vector.blockLists[list][i] = ascsim::OffsetOf(ascsim::ToWord(blocks[i]));
}
ASCSIM_FORWARD(scatter_vnchwconv_b8, ascsim::TransposeListedBlocks<uint8_t>)
ASCSIM_FORWARD(scatter_vnchwconv_b16, ascsim::TransposeListedBlocks<uint16_t>)
ASCSIM_FORWARD(scatter_vnchwconv_b32, ascsim::TransposeListedBlocks<uint32_t>)
