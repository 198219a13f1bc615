// What the vendor's operators take from the inside of its Matmul. None of it is documented, so each meaning is inferred
// from that use. The modules are only declared: a source that has a policy of its own compiles until it uses it.
#pragma once

#include "ascendc/matmul/types.h"

namespace AscendC {

// The empty pack makes these give way to a kernel's own.
template <class T, class U, class... None>
constexpr auto CeilDiv(T value, U divisor, None... /*none*/) -> std::common_type_t<T, U> {
  return divisor == 0 ? 0 : (value + divisor - 1) / divisor;
}
template <class T, class U, class... None>
constexpr std::common_type_t<T, U> CeilAlign(T value, U multiple, None... /*none*/) {
  return CeilDiv(value, multiple) * multiple;
}
template <class T, class... None>
constexpr T Align(T value, T multiple, None... /*none*/) {
  return CeilAlign(value, multiple);
}

template <class T, class U>
inline constexpr bool IsSameTypeV = std::is_same_v<T, U>;
template <class T, class... Others>
inline constexpr bool IsTypeOneOfV = (std::is_same_v<T, Others> || ...);

constexpr bool PhyPosIsGM(TPosition position) { return GetPhyType(position) == Hardware::GM; }
constexpr bool PhyPosIsL1(TPosition position) { return GetPhyType(position) == Hardware::L1; }
constexpr bool PhyPosIsUB(TPosition position) { return GetPhyType(position) == Hardware::UB; }
constexpr bool PhyPosIsL0C(TPosition position) { return GetPhyType(position) == Hardware::L0C; }

inline constexpr uint32_t L0AUF_SIZE = TOTAL_L0A_SIZE;
inline constexpr uint32_t L0BUF_SIZE = TOTAL_L0B_SIZE;

// The elements in a row of a fractal.
template <class T>
constexpr int32_t AuxGetC0Size() {
  return 8 * ascsim::kBlockBytes / ascsim::BitsOf(ascsim::kDataTypeOf<T>);
}

// The type in L0A and L0B, which differs if the elements come with scales.
template <class T, bool kHasScales>
struct GetL0DataType {
  using Type = T;
};
template <>
struct GetL0DataType<fp8_e4m3fn_t, true> {
  using Type = mx_fp8_e4m3_t;
};
template <>
struct GetL0DataType<fp8_e5m2_t, true> {
  using Type = mx_fp8_e5m2_t;
};

enum class McgShfMode : uint8_t { SINGLE_DST_MODE, DUAL_DST_SPLIT_M, DUAL_DST_SPLIT_N, RESERVED };

template <class Input, class Element>
struct MatmulInputAType;
template <class Input, class Element>
struct MatmulInputBType;

namespace Impl {
inline constexpr FixpipeConfig CFG_ROW_MAJOR_UB = {CO2Layout::ROW_MAJOR, true};
}

namespace Impl::Detail {

template <const auto& kConfig>
struct MatmulFeatureTrait;
template <class A, class C, const auto& kConfig, auto kVersion>
struct FixpipeParamsUtil;
template <class Owner, class Input, const auto& kConfig, class = void, template <class, const auto&> class...>
class CopyCubeIn;
template <class Owner, class A, class B, class C, const auto& kConfig, McgShfMode kMode, class = void,
          template <class, class> class...>
class CopyCubeOut;

}  // namespace Impl::Detail
}  // namespace AscendC

#define MATMUL_USE_MODULE(Module) using Module = typename IMPL::Module
