#pragma once

#include "ascendc/cube/common.h"
#include "isa/cube/mmad.h"

namespace AscendC {

enum class HF32Mode : uint8_t { ENABLE, DISABLE };
enum class HF32TransMode : uint8_t { NEAREST_ZERO, NEAREST_EVEN };

struct MmadParams {
  MmadParams() = default;
  MmadParams(ascsim::Field16 m, ascsim::Field16 n, ascsim::Field16 k, bool isBias, int32_t fmOffset, bool enSsparse,
             bool enWinogradA, bool enWinogradB)
      : m(m),
        n(n),
        k(k),
        isBias(isBias),
        fmOffset(fmOffset),
        enSsparse(enSsparse),
        enWinogradA(enWinogradA),
        enWinogradB(enWinogradB) {}
  MmadParams(ascsim::Field16 m, ascsim::Field16 n, ascsim::Field16 k, uint8_t unitFlag, bool cmatrixSource,
             bool cmatrixInitVal)
      : m(m), n(n), k(k), unitFlag(unitFlag), cmatrixSource(cmatrixSource), cmatrixInitVal(cmatrixInitVal) {}

  ascsim::Field16 m = 0;
  ascsim::Field16 n = 0;
  ascsim::Field16 k = 0;
  bool isBias = false;
  int32_t fmOffset = 0;
  bool enSsparse = false;
  bool enWinogradA = false;
  bool enWinogradB = false;
  uint8_t unitFlag = 0;
  bool kDirectionAlign = false;
  bool cmatrixSource = false;
  bool cmatrixInitVal = true;
  bool disableGemv = false;
};

}  // namespace AscendC

namespace ascsim::cube {

// These types exist only with MX scales, so a plain Mmad applies them too.
template <class T>
inline constexpr bool kImpliesScales =
    std::is_same_v<T, AscendC::mx_fp8_e4m3_t> || std::is_same_v<T, AscendC::mx_fp8_e5m2_t> ||
    std::is_same_v<T, fp4x2_e2m1_t> || std::is_same_v<T, fp4x2_e1m2_t>;

// `start` is what the sums start from unless they are cleared.
template <Mmad::Kind kKind, class T, class U, class S>
void Multiply(const AscendC::LocalTensor<T>& c, const AscendC::LocalTensor<U>& a, const AscendC::LocalTensor<S>& b,
              Operand start, const AscendC::MmadParams& params) {
  if (ASCSIM_ARCH == 2002 && (params.fmOffset != 0 || params.enSsparse || params.enWinogradA || params.enWinogradB)) {
    rt::Unsupported("Mmad with fmOffset, enSsparse or enWinograd is not simulated");
  }
  if (ASCSIM_ARCH != 3510 && params.disableGemv) rt::Unsupported("MmadParams::disableGemv needs a 950");
  const CubeControl& control = ThisCore().cube;
  Mmad mmad = {OperandOf(c), OperandOf(a), OperandOf(b), start,    kTypeOf<T>,
               kTypeOf<U>,   kTypeOf<S>,   params.m,     params.n, params.k};
  if (!params.cmatrixInitVal || params.isBias) {
    mmad.startsFrom = SpaceOf(start.address) == Space::BiasTable ? Mmad::Start::BiasRow : Mmad::Start::Sums;
  }
  // CTRL bit 45 makes the 950 read two e4m3 operands as hifloat8.
  if (kKind == Mmad::Kind::Dense && std::is_same_v<U, fp8_e4m3fn_t> && std::is_same_v<S, U> &&
      (ThisCore().vector.ctrl >> 45 & 1) != 0) {
    mmad.aType = mmad.bType = DataType::HiF8;
  }
  mmad.kind = kImpliesScales<AscendC::PrimT<U>> ? Mmad::Kind::Scaled : kKind;
  if (control.hf32) mmad.hf32 = control.hf32TiesToZero ? Hf32::TiesToZero : Hf32::TiesToEven;
  mmad.unitFlag = params.unitFlag;
  mmad.gemv = !params.disableGemv && kKind != Mmad::Kind::Sparse;
  mmad.alignsKTo16 = params.kDirectionAlign;
  IssueOnCube(mmad);
}

template <Mmad::Kind kKind, class T, class U, class S>
void Multiply(const AscendC::LocalTensor<T>& c, const AscendC::LocalTensor<U>& a, const AscendC::LocalTensor<S>& b,
              const AscendC::MmadParams& params) {
  Multiply<kKind>(c, a, b, params.cmatrixSource ? Operand{LocalAddress(Space::BiasTable, 0)} : OperandOf(c), params);
}

}  // namespace ascsim::cube

namespace AscendC {

template <class T, class U, class S>
void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter, const MmadParams& params) {
  ascsim::cube::Multiply<ascsim::cube::Mmad::Kind::Dense>(dst, fm, filter, params);
}

template <class T, class U, class S, class V>
void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter, const LocalTensor<V>& bias,
          const MmadParams& params) {
  ascsim::cube::Multiply<ascsim::cube::Mmad::Kind::Dense>(dst, fm, filter, ascsim::OperandOf(bias), params);
}

template <class T, class U, class S>
void MmadMx(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
            const MmadParams& params) {
  ascsim::cube::Multiply<ascsim::cube::Mmad::Kind::Scaled>(dst, fm, filter, params);
}

template <class T, class U, class S, class V>
void MmadMx(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
            const LocalTensor<V>& bias, const MmadParams& params) {
  ascsim::cube::Multiply<ascsim::cube::Mmad::Kind::Scaled>(dst, fm, filter, ascsim::OperandOf(bias), params);
}

template <class T = int32_t, class U = int8_t>
void MmadWithSparse(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<U>& filter,
                    const MmadParams& params) {
  ascsim::cube::Multiply<ascsim::cube::Mmad::Kind::Sparse>(dst, fm, filter, params);
}

inline void SetHF32Mode(bool enabled) { ascsim::ThisCore().cube.hf32 = enabled; }
inline void SetHF32Mode(HF32Mode mode) { SetHF32Mode(mode == HF32Mode::ENABLE); }
inline void SetHF32TransMode(bool tiesToZero) { ascsim::ThisCore().cube.hf32TiesToZero = tiesToZero; }
inline void SetHF32TransMode(HF32TransMode mode) { SetHF32TransMode(mode == HF32TransMode::NEAREST_ZERO); }

// These choose the order in which one Mmad finishes its fractals. That changes no result, and here all finish together.
inline void SetMMLayoutTransform(bool /*rowMajor*/) {}
inline void SetMMRowMajor() {}
inline void SetMMColumnMajor() {}

}  // namespace AscendC
