// The template arguments of a Matmul object, and constant tilings.
#pragma once

#include <type_traits>

#include "ascendc/matmul/buffering.h"
#include "ascendc/matmul/job.h"
#include "kernel_operator.h"

namespace AscendC {

template <TPosition kPosition, CubeFormat kFormat, class Element, bool kMayTranspose = false,
          LayoutMode kLayout = LayoutMode::NONE, bool kIsShared = false, TPosition kSource = TPosition::GM>
struct MatmulType {
  using T = Element;
  static constexpr TPosition pos = kPosition;
  static constexpr CubeFormat format = kFormat;
  static constexpr bool isTrans = kMayTranspose;
  static constexpr LayoutMode layout = kLayout;
  static constexpr bool ibShare = kIsShared;
  static constexpr TPosition srcPos = kSource;
};

template <TPosition kPosition, TPosition kScalePosition, CubeFormat kFormat, class Element, bool kMayTranspose = false,
          TPosition kSource = TPosition::GM, CubeFormat kScaleFormat = kFormat, bool kScaleMayTranspose = kMayTranspose,
          TPosition kScaleSource = kSource>
struct MatmulTypeWithScale : MatmulType<kPosition, kFormat, Element, kMayTranspose, LayoutMode::NONE, false, kSource> {
  static constexpr TPosition scalePosition = kScalePosition;
  static constexpr CubeFormat scaleFormat = kScaleFormat;
  static constexpr bool isScaleTrans = kScaleMayTranspose;
  static constexpr TPosition srcScalePos = kScaleSource;
};

template <TPosition kPosition, TPosition kIndexPosition, CubeFormat kFormat, class Element, bool kMayTranspose = false,
          LayoutMode kLayout = LayoutMode::NONE, bool kIsShared = false>
struct SparseMatmulType : MatmulType<kPosition, kFormat, Element, kMayTranspose, kLayout, kIsShared> {
  static constexpr TPosition indexPosition = kIndexPosition;
};

// The type of the sums in L0C.
template <class T>
struct GetMmDstType {
  using Type = std::conditional_t<std::is_same_v<T, int8_t> || std::is_same_v<T, int4b_t>, int32_t, float>;
};

using MatmulCopyOut = void (*)(const void* gm, const LocalTensor<int8_t>& sums, const void* params, uint64_t info,
                               uint64_t data);
using MatmulCopyIn = void (*)(const LocalTensor<int8_t>& l1, const void* gm, int row, int column, int rows, int columns,
                              uint64_t info, uint64_t data);

template <MatmulCopyOut kCopyOut = nullptr, MatmulCopyIn kCopyA = nullptr, MatmulCopyIn kCopyB = nullptr>
struct MatmulCallBackFunc {
  static constexpr MatmulCopyOut DataCopyOutPtr = kCopyOut;
  static constexpr MatmulCopyIn CopyA1Ptr = kCopyA;
  static constexpr MatmulCopyIn CopyB1Ptr = kCopyB;
};

namespace Impl {

inline constexpr int32_t QUEUE_DEPTH = 1;
inline constexpr int32_t L1_SIZE = TOTAL_L1_SIZE;

namespace Detail {

template <ascsim::matmul::Policy kValue>
using PolicyOf = std::integral_constant<ascsim::matmul::Policy, kValue>;

template <const auto& kConfig, class...>
struct MatmulPolicy : PolicyOf<ascsim::matmul::Policy::Whole> {};
template <const auto& kConfig, class...>
struct MatmulWithScalePolicy : PolicyOf<ascsim::matmul::Policy::Whole> {};
template <const auto& kConfig, class...>
struct NBuffer33MatmulPolicy : PolicyOf<ascsim::matmul::Policy::NBuffer33> {};
template <const auto& kConfig, class...>
struct TrianUpperMatmulPolicy : PolicyOf<ascsim::matmul::Policy::UpperTriangle> {};
template <const auto& kConfig, class...>
struct TrianLowerMatmulPolicy : PolicyOf<ascsim::matmul::Policy::LowerTriangle> {};
template <const auto& kConfig, class...>
struct SplitMMatmulPolicy : PolicyOf<ascsim::matmul::Policy::SplitM> {};
template <const auto& kConfig, class...>
struct SplitNMatmulPolicy : PolicyOf<ascsim::matmul::Policy::SplitN> {};

}  // namespace Detail
}  // namespace Impl
}  // namespace AscendC

namespace ascsim::matmul {

template <class Type, class = void>
inline constexpr bool kHasScales = false;
template <class Type>
inline constexpr bool kHasScales<Type, std::void_t<decltype(Type::scalePosition)>> = true;

template <class Type, class = void>
inline constexpr bool kHasIndex = false;
template <class Type>
inline constexpr bool kHasIndex<Type, std::void_t<decltype(Type::indexPosition)>> = true;

// A kernel's own policy may derive from a built-in one. It cannot replace modules, since there are none here.
template <class Given>
class PolicyCheck {
  struct Modules {
    int CopyCubeInA, CopyCubeInB, CopyCubeOut, CubeInBufferA, CubeInBufferB, CubeOutBuffer, Scheduler, BiasScheduler;
  };
  // A name that both bases have is ambiguous.
  struct Both : Given, Modules {};
  template <class T>
  static auto Probe(T* both)
      -> decltype(void(both->CopyCubeInA + both->CopyCubeInB + both->CopyCubeOut + both->CubeInBufferA +
                       both->CubeInBufferB + both->CubeOutBuffer + both->Scheduler + both->BiasScheduler),
                  std::true_type());
  static std::false_type Probe(...);
  static_assert(decltype(Probe(static_cast<Both*>(nullptr)))::value,
                "ascsim cannot run a Matmul policy that replaces the library's modules");

 public:
  static constexpr Policy kValue = Given::value;
};

template <class Type>
constexpr MatrixType MatrixTypeOf() {
  return {kDataTypeOf<typename Type::T>, Type::format, Type::layout, Type::isTrans,
          Type::pos == AscendC::TPosition::TSCM};
}

inline AscendC::LocalTensor<int8_t> TensorAt(Operand operand, AscendC::TPosition position) {
  const uint32_t begin = OffsetOf(operand.address);
  const uint32_t end = OffsetOf(operand.limit);
  return AscendC::LocalTensor<int8_t>(
      AscendC::TBuffAddr{end - begin, begin, nullptr, static_cast<uint8_t>(position), end});
}

template <AscendC::MatmulCopyIn kCopy, AscendC::TPosition kPosition>
void CallCopyIn(Operand l1, Address gm, int row, int column, int rows, int columns, uint64_t info, uint64_t data) {
  kCopy(TensorAt(l1, kPosition), reinterpret_cast<const void*>(gm), row, column, rows, columns, info, data);
}

template <AscendC::MatmulCopyOut kCopy>
void CallCopyOut(Address gm, Operand sums, const void* params, uint64_t info, uint64_t data) {
  kCopy(reinterpret_cast<const void*>(gm), TensorAt(sums, AscendC::TPosition::CO1), params, info, data);
}

// Comparing a function's address with null is not always a constant expression.
template <auto kFunction>
inline constexpr bool kIsGiven = !std::is_same_v<std::integral_constant<decltype(kFunction), kFunction>,
                                                 std::integral_constant<decltype(kFunction), nullptr>>;

constexpr const MatmulConfig& ConfigIn(const MatmulConfig& config) { return config; }
constexpr const MatmulConfig& ConfigIn(const MatmulApiStaticTiling& tiling) { return tiling.cfg; }

constexpr void Configure(Kind& kind, const MatmulConfig& config) { kind.constants.cfg = config; }
constexpr void Configure(Kind& kind, const MatmulApiStaticTiling& tiling) { kind.constants = tiling; }

template <class A, class B, class C, class Bias, class Callbacks, class Config>
constexpr Kind KindOf(const Config& config, Policy policy) {
  using AscendC::TPosition;
  Kind kind;
  kind.inputs[kA] = MatrixTypeOf<A>();
  kind.inputs[kB] = MatrixTypeOf<B>();
  kind.inputs[kBias].type = kDataTypeOf<typename Bias::T>;
  kind.inputs[kQuantVector].type = DataType::U64;
  kind.inputs[kSparseIndex].format = CubeFormat::NZ;
  if constexpr (kHasScales<A> && kHasScales<B>) {
    kind.isScaled = true;
    // Scales move in pairs.
    kind.inputs[kScaleA] = {DataType::F16, A::scaleFormat, LayoutMode::NONE, A::isScaleTrans};
    kind.inputs[kScaleB] = {DataType::F16, B::scaleFormat, LayoutMode::NONE, B::isScaleTrans};
  }
  kind.c = MatrixTypeOf<C>();
  kind.cIsInGm = C::pos == TPosition::GM;
  kind.isSparse = kHasIndex<B>;
  kind.isShared = A::ibShare && B::ibShare;
  kind.policy = policy;
  Configure(kind, config);
#ifdef ASCSIM_HAS_CUBE
  if constexpr (kIsGiven<Callbacks::CopyA1Ptr>) kind.copyIn[kA] = CallCopyIn<Callbacks::CopyA1Ptr, TPosition::A1>;
  if constexpr (kIsGiven<Callbacks::CopyB1Ptr>) kind.copyIn[kB] = CallCopyIn<Callbacks::CopyB1Ptr, TPosition::B1>;
  if constexpr (kIsGiven<Callbacks::DataCopyOutPtr>) kind.copyOut = CallCopyOut<Callbacks::DataCopyOutPtr>;
#endif
  return kind;
}

}  // namespace ascsim::matmul

namespace AscendC {

template <class Config>
constexpr MatmulConfig ToMatmulConfig(const Config& config) {
  return ascsim::matmul::ConfigIn(config);
}

template <class A, class B, class C, class Bias>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& config, int32_t l1Size = Impl::L1_SIZE) {
  using namespace ascsim;
  MatmulApiStaticTiling tiling;
  tiling.cfg = config;
  if (config.basicM == 0 || config.basicN == 0 || config.basicK == 0) return tiling;
  tiling.baseM = config.basicM;
  tiling.baseN = config.basicN;
  tiling.baseK = config.basicK;
  if (config.singleCoreM == 0 || config.singleCoreN == 0 || config.singleCoreK == 0) return tiling;
  tiling.singleCoreM = config.singleCoreM;
  tiling.singleCoreN = config.singleCoreN;
  tiling.singleCoreK = config.singleCoreK;
  tiling.isBias = config.enableSetBias;
  tiling.iterateOrder = config.iterateOrder == IterateOrder::ORDER_N;
  tiling.mxTypePara = ascsim::matmul::kScalesInStep;

  const int64_t a = BytesOf(kDataTypeOf<typename A::T>, config.basicM * config.basicK);
  const int64_t b = BytesOf(kDataTypeOf<typename B::T>, config.basicN * config.basicK);
  const int64_t forVectors = config.basicN * ((config.enableSetBias ? 4 : 0) + (config.enableQuantVector ? 8 : 0));
  const int64_t forScales = ascsim::matmul::kHasScales<A> ? l1Size / 8 : 0;
  ascsim::matmul::ChooseBuffering(tiling,
                                  {l1Size - forVectors - forScales, TOTAL_L0A_SIZE, TOTAL_L0B_SIZE, TOTAL_L0C_SIZE},
                                  {A::pos == TPosition::TSCM ? 0 : a, B::pos == TPosition::TSCM ? 0 : b, a, b},
                                  ascsim::CeilDiv(config.singleCoreK, config.basicK));
  return tiling;
}

}  // namespace AscendC
