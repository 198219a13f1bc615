// The 910B's vector calls. After its operands, each takes a count, or repeats and strides under the mask register.
#pragma once

#include "ascendc/c_api/sync.h"
#include "ascendc/vector/intrinsics.h"

inline void asc_set_mask_count() { set_mask_count(); }
inline void asc_set_mask_norm() { set_mask_norm(); }
inline void asc_set_vector_mask(uint64_t high, uint64_t low) { set_vector_mask(high, low); }

#define ASCSIM_UNARY(name, op)                                                     \
  template <class T, class... Extent>                                              \
  void name(T* dst, const T* src, Extent... extent) {                              \
    ascsim::OnPointers(ascsim::VectorOp::op, ascsim::FormOf(extent...), dst, src); \
  }                                                                                \
  ASCSIM_SYNC_FORM(name)

#define ASCSIM_WITH_SCALAR(name, op)                                                      \
  template <class T, class U, class... Extent>                                            \
  void name(T* dst, const U* src, AscendC::PrimT<U> value, Extent... extent) {            \
    ascsim::OnPointers(ascsim::VectorOp::op, ascsim::FormOf(extent...), dst, src, value); \
  }                                                                                       \
  ASCSIM_SYNC_FORM(name)

#define ASCSIM_BINARY(name, op)                                                                               \
  template <class T, class U, class... Extent>                                                                \
  void name(T* dst, const U* src0, const U* src1, Extent... extent) {                                         \
    ascsim::OnPointers(ascsim::VectorOp::op, ascsim::FormOf(extent...), dst, src0, ascsim::UbTensorAt(src1)); \
  }                                                                                                           \
  ASCSIM_SYNC_FORM(name)

// To a bit for each lane in UB or, without a destination, to the compare register.
#define ASCSIM_COMPARISON(relation)             \
  template <class... Arguments>                 \
  void asc_##relation(Arguments... arguments) { \
    if constexpr (sizeof...(Arguments) == 10) { \
      vcmpv_##relation(arguments...);           \
    } else {                                    \
      vcmp_##relation(arguments...);            \
    }                                           \
  }                                             \
  ASCSIM_SYNC_FORM(asc_##relation)              \
  ASCSIM_FORWARD_WITH_SYNC_FORM(asc_##relation##_scalar, vcmpvs_##relation)

#define ASCSIM_REDUCTION(name, kind, scope, order)                                                                  \
  template <class T, class... Extent>                                                                               \
  void name(T* dst, const T* src, Extent... extent) {                                                               \
    ascsim::ReducePointers<AscendC::ReduceType::kind>(ascsim::Reduction::Scope::scope, order, dst, src, extent...); \
  }                                                                                                                 \
  ASCSIM_SYNC_FORM(name)

ASCSIM_UNARY(asc_copy, Copy)
ASCSIM_UNARY(asc_abs, Abs)
ASCSIM_UNARY(asc_not, Not)
ASCSIM_UNARY(asc_relu, Relu)
ASCSIM_UNARY(asc_exp, Exp)
ASCSIM_UNARY(asc_log, Ln)
ASCSIM_UNARY(asc_sqrt, Sqrt)
ASCSIM_UNARY(asc_rsqrt, Rsqrt)
ASCSIM_UNARY(asc_rcp, Reciprocal)

ASCSIM_WITH_SCALAR(asc_add_scalar, Adds)
ASCSIM_WITH_SCALAR(asc_mul_scalar, Muls)
ASCSIM_WITH_SCALAR(asc_max_scalar, Maxs)
ASCSIM_WITH_SCALAR(asc_min_scalar, Mins)
ASCSIM_WITH_SCALAR(asc_leakyrelu, LeakyRelu)
ASCSIM_WITH_SCALAR(asc_axpy, Axpy)
ASCSIM_WITH_SCALAR(asc_shiftleft, ShiftLeft)
ASCSIM_WITH_SCALAR(asc_shiftright, ShiftRight)
ASCSIM_WITH_SCALAR(asc_shiftright_round, ShiftRightRounded)

ASCSIM_BINARY(asc_add, Add)
ASCSIM_BINARY(asc_sub, Sub)
ASCSIM_BINARY(asc_mul, Mul)
ASCSIM_BINARY(asc_div, Div)
ASCSIM_BINARY(asc_max, Max)
ASCSIM_BINARY(asc_min, Min)
ASCSIM_BINARY(asc_and, And)
ASCSIM_BINARY(asc_or, Or)
ASCSIM_BINARY(asc_fma, MulAddDst)
ASCSIM_BINARY(asc_mul_add, FusedMulAdd)
ASCSIM_BINARY(asc_mul_add_relu, MulAddRelu)

ASCSIM_COMPARISON(eq)
ASCSIM_COMPARISON(ne)
ASCSIM_COMPARISON(lt)
ASCSIM_COMPARISON(le)
ASCSIM_COMPARISON(gt)
ASCSIM_COMPARISON(ge)

ASCSIM_REDUCTION(asc_pair_reduce_sum, SUM, Pair, VALUE_INDEX)
ASCSIM_REDUCTION(asc_datablock_reduce_sum, SUM, Block, VALUE_INDEX)
ASCSIM_REDUCTION(asc_datablock_reduce_max, MAX, Block, VALUE_INDEX)
ASCSIM_REDUCTION(asc_datablock_reduce_min, MIN, Block, VALUE_INDEX)
ASCSIM_REDUCTION(asc_repeat_reduce_sum, SUM, Repeat, VALUE_INDEX)
ASCSIM_REDUCTION(asc_repeat_reduce_max_value_index, MAX, Repeat, VALUE_INDEX)
ASCSIM_REDUCTION(asc_repeat_reduce_max_index_value, MAX, Repeat, INDEX_VALUE)
ASCSIM_REDUCTION(asc_repeat_reduce_max_only_value, MAX, Repeat, ONLY_VALUE)
ASCSIM_REDUCTION(asc_repeat_reduce_max_only_index, MAX, Repeat, ONLY_INDEX)
ASCSIM_REDUCTION(asc_repeat_reduce_min_value_index, MIN, Repeat, VALUE_INDEX)
ASCSIM_REDUCTION(asc_repeat_reduce_min_index_value, MIN, Repeat, INDEX_VALUE)
ASCSIM_REDUCTION(asc_repeat_reduce_min_only_value, MIN, Repeat, ONLY_VALUE)
ASCSIM_REDUCTION(asc_repeat_reduce_min_only_index, MIN, Repeat, ONLY_INDEX)

#undef ASCSIM_UNARY
#undef ASCSIM_WITH_SCALAR
#undef ASCSIM_BINARY
#undef ASCSIM_COMPARISON
#undef ASCSIM_REDUCTION

// The chip has no such instruction, and adds the negative.
template <class T, class... Extent>
void asc_sub_scalar(T* dst, const T* src, AscendC::PrimT<T> value, Extent... extent) {
  if constexpr (std::is_integral_v<T>) {
    asc_add_scalar(dst, src, static_cast<T>(-int64_t{value}), extent...);
  } else {
    asc_add_scalar(dst, src, -value, extent...);
  }
}
ASCSIM_SYNC_FORM(asc_sub_scalar)

template <class T>
void asc_duplicate(T* dst, AscendC::PrimT<T> value, uint32_t count) {
  ascsim::IssueDuplicate(ascsim::FormOf(count), ascsim::UbTensorAt(dst), value);
}
template <class T>
void asc_duplicate(T* dst, AscendC::PrimT<T> value, ascsim::Field8 repeats, ascsim::Field16 dstBlock,
                   ascsim::Field16 dstRepeat) {
  ascsim::IssueDuplicate(ascsim::FormOf(repeats, dstBlock, 0, dstRepeat, 0), ascsim::UbTensorAt(dst), value);
}
ASCSIM_SYNC_FORM(asc_duplicate)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_brcb, vbrcb)

inline void asc_set_cmp_mask(const void* src) { set_cmpmask(src); }
inline void asc_get_cmp_mask(void* dst) { get_cmpmask(dst); }

// By the bits in the compare register.
template <class T, class... Extent>
void asc_select(T* dst, const T* src0, const T* src1, Extent... extent) {
  using ascsim::UbTensorAt;
  const ascsim::VectorForm form = ascsim::FormOf(extent...);
  ascsim::IssueSelect(AscendC::SELMODE::VSEL_CMPMASK_SPR, form, UbTensorAt(dst), {},
                      ascsim::SourcesOf(form, UbTensorAt(src0), UbTensorAt(src1)), true);
}
ASCSIM_SYNC_FORM(asc_select)

template <class T>
void asc_gather(T* dst, const T* table, const uint32_t* offsets, uint32_t count) {
  AscendC::Gather(ascsim::UbTensorAt(dst), ascsim::UbTensorAt(table), ascsim::UbTensorAt(offsets), 0, count);
}
template <class T>
void asc_gather(T* dst, const T* table, const uint32_t* offsets, ascsim::Field16 dstRepeat, ascsim::Field8 repeats) {
  vgather(dst, offsets, ascsim::OffsetOf(ascsim::ToWord(table)), dstRepeat, repeats);
}
ASCSIM_SYNC_FORM(asc_gather)

template <class T, class... Rest>
void asc_gather_datablock(T* dst, const T* table, const uint32_t* offsets, Rest... rest) {
  vgatherb(dst, offsets, ascsim::OffsetOf(ascsim::ToWord(table)), rest...);
}
ASCSIM_SYNC_FORM(asc_gather_datablock)

// Despite its name, this packs the elements whose bits are set.
template <class T, class... Extent>
void asc_reduce(T* dst, const T* src, const T* bits, Extent... extent) {
  if constexpr (sizeof...(Extent) == 1) {
    ascsim::CompactPointers(ascsim::CountedLanes(extent...), dst, src, bits, 1, 1, 0, ascsim::kBlocksPerRepeat, 0);
  } else {
    vreducev2(dst, src, bits, extent...);
  }
}
ASCSIM_SYNC_FORM(asc_reduce)

// The result and the bits of a repeat have no gaps, so three of the strides have no meaning.
template <class T>
void asc_squeeze(T* dst, const T* src, const T* bits, ascsim::Field8 repeats, uint8_t /*dstBlock*/,
                 ascsim::Field8 srcBlock, uint8_t /*bitsBlock*/, uint8_t /*dstRepeat*/, ascsim::Field8 srcRepeat,
                 ascsim::Field8 bitsRepeat) {
  vreducev2(dst, src, bits, repeats, srcBlock, 0, srcRepeat, bitsRepeat);
}

inline int64_t asc_get_rsvd_count() { return get_rsvd_cnt(); }
inline int64_t asc_get_acc_val() { return get_acc_val(); }

// One register holds whichever extreme was sought last.
template <class T>
void asc_get_reduce_max_cnt(T& value, uint32_t& index) {
  const ascsim::VectorRegisters& registers = ascsim::DrainedVectorRegisters();
  value = ascsim::FromWord<T>(registers.extreme);
  index = static_cast<uint32_t>(registers.extremeIndex);
}
template <class T>
void asc_get_reduce_min_cnt(T& value, uint32_t& index) {
  asc_get_reduce_max_cnt(value, index);
}
