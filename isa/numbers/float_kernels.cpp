// Element operations and reductions on half, bfloat16 and float, compiled for each SIMD target.
#include "isa/numbers/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/numbers/float_kernels.cpp"
#include <hwy/foreach_target.h>

#include "isa/numbers/float_math-inl.h"
#include "isa/numbers/kernel_table.h"
#include "isa/numbers/reduce.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {
namespace {

template <DataType kType>
HWY_INLINE Floats LoadScalar(const void* element) {
  std::conditional_t<kType == DataType::F32, uint32_t, uint16_t> bits, lanes[kLanes];
  std::memcpy(&bits, element, sizeof bits);
  for (auto& lane : lanes) lane = bits;
  return LoadFloats<kType>(lanes);
}

template <DataType kType, bool kUsed>
class Source {
 public:
  HWY_INLINE Source(const void* data, bool isScalar)
      : data_(data), isArray_(kUsed && !isScalar), scalar_(kUsed && isScalar ? LoadScalar<kType>(data) : Splat(0)) {}

  HWY_INLINE Floats At(size_t first, size_t lanes) const {
    return isArray_ ? LoadFloats<kType>(data_, first, lanes) : scalar_;
  }

 private:
  const void* data_;
  bool isArray_;
  Floats scalar_;
};

template <ElementOp kOp, DataType kType>
void Kernel(void* dst, const void* a, const void* b, const void* c, size_t count, unsigned scalars) {
  const Source<kType, true> x(a, scalars & kScalarA);
  const Source<kType, SourceCount(kOp) >= 2> y(b, scalars & kScalarB);
  const Source<kType, SourceCount(kOp) >= 3> z(c, scalars & kScalarC);
  constexpr float kSmallestNormal = ToFloat(kType, uint64_t{1} << FormatOf(kType).mantissaBits);
  const Floats smallest = Splat((scalars & kFlushSubnormals) != 0 ? kSmallestNormal : 0);
  const auto flush = [&](Floats value) { return CanFlush(kOp) ? FlushBelow(smallest, value) : value; };
  const auto input = [&](Floats value) {
    return kOp == ElementOp::Exp || kOp == ElementOp::ExpSub ? value : flush(value);
  };
  ForEachVector(count, [&](size_t i, size_t lanes) {
    StoreFloats<kType>(flush(Apply<kOp, kType>(input(x.At(i, lanes)), input(y.At(i, lanes)), z.At(i, lanes))), dst, i,
                       lanes);
  });
}

template <ElementOp kOp>
void AddKernelsOf(KernelTable& table) {
  if constexpr (IsDefinedOnFloats(kOp)) {
    table[Index(DataType::F16)][Index(kOp)] = Kernel<kOp, DataType::F16>;
    table[Index(DataType::Bf16)][Index(kOp)] = Kernel<kOp, DataType::Bf16>;
    table[Index(DataType::F32)][Index(kOp)] = Kernel<kOp, DataType::F32>;
  }
}

template <DataType kType>
void ReduceTree(ElementOp op, void* dst, const void* src, size_t count, size_t group, bool saturate) {
  HWY_ALIGN float values[kMaxReduceBytes / 2 + 2 * kLanes];
  const size_t vectors = CeilDiv(count, kLanes);
  ForEachVector(count, [&](size_t i, size_t lanes) { hn::Store(LoadFloats<kType>(src, i, lanes), kF32, values + i); });
  hn::Store(Splat(0), kF32, values + vectors * kLanes);

  for (; group > 1; group /= 2) {
    count /= 2;
    for (size_t i = 0; i < count; i += kLanes) {
      const Floats low = hn::Load(kF32, values + 2 * i);
      const Floats high = hn::Load(kF32, values + 2 * i + kLanes);
      const Floats even = hn::ConcatEven(kF32, high, low);
      const Floats odd = hn::ConcatOdd(kF32, high, low);
      Floats result = op == ElementOp::Add   ? hn::Add(even, odd)
                      : op == ElementOp::Max ? Extreme<true>(even, odd)
                                             : Extreme<false>(even, odd);
      if (saturate) result = ClampToFinite<kType>(result);
      if (kType != DataType::F32 && op == ElementOp::Add) {
        uint16_t rounded[kLanes];
        StoreFloats<kType>(result, rounded);
        result = LoadFloats<kType>(rounded);
      }
      hn::Store(result, kF32, values + i);
    }
  }
  ForEachVector(count, [&](size_t i, size_t lanes) { StoreFloats<kType>(hn::Load(kF32, values + i), dst, i, lanes); });
}

}  // namespace

void AddKernels(KernelTable& table) {
  [&]<unsigned... kOps>(std::integer_sequence<unsigned, kOps...>) {
    (AddKernelsOf<ElementOp{kOps}>(table), ...);
  }(std::make_integer_sequence<unsigned, kElementOpCount>());
}

void Reduce(ElementOp op, DataType type, void* dst, const void* src, size_t count, size_t group, bool saturate) {
  const auto reduce = type == DataType::F32   ? ReduceTree<DataType::F32>
                      : type == DataType::F16 ? ReduceTree<DataType::F16>
                                              : ReduceTree<DataType::Bf16>;
  reduce(op, dst, src, count, group, saturate);
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(AddKernels);
HWY_EXPORT(Reduce);

void AddFloatKernels(KernelTable& table) { HWY_DYNAMIC_DISPATCH(AddKernels)(table); }

void ReduceFloatGroups(ElementOp op, DataType type, void* dst, const void* src, size_t count, size_t group,
                       bool saturate) {
  HWY_DYNAMIC_DISPATCH(Reduce)(op, type, dst, src, count, group, saturate);
}

}  // namespace ascsim
#endif
