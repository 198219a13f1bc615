// The 950's forms of LoadData and Mmad that take their parameters packed as the instruction has them.
#pragma once

#include "ascendc/cube/load_2d.h"
#include "ascendc/cube/load_3d.h"
#include "ascendc/cube/mmad.h"

namespace ascsim::cube {

struct PackedWord {
  uint64_t Get(uint32_t first, uint32_t bits) const { return BitReader(word >> first).Take(bits); }
  void Set(uint32_t first, uint32_t bits, uint64_t value) {
    word ^= (Get(first, bits) ^ BitReader(value).Take(bits)) << first;
  }

  uint64_t word = 0;
};

// The chip takes the memory from the template argument, and only the offset from the tensor.
template <class T>
Operand In(AscendC::TPosition position, const AscendC::LocalTensor<T>& tensor) {
  const Operand operand = OperandOf(tensor);
  return SpaceOf(operand.address) == SpaceOf(position) ? operand
                                                       : Operand{LocalAddress(SpaceOf(position), operand.address)};
}

}  // namespace ascsim::cube

namespace AscendC {

class Load2DBitModeParam {
 public:
  Load2DBitModeParam() = default;
  Load2DBitModeParam(const LoadData2DParamsV2& params) {
    SetMStartPosition(params.mStartPosition);
    SetKStartPosition(params.kStartPosition);
    SetMStep(params.mStep);
    SetKStep(params.kStep);
    SetSrcStride(params.srcStride);
    SetDstStride(params.dstStride);
    SetIfTranspose(params.ifTranspose);
  }

  void SetMStartPosition(uint32_t value) { config0_.Set(0, 16, value); }
  uint32_t GetMStartPosition() const { return config0_.Get(0, 16); }
  void SetKStartPosition(uint32_t value) { config0_.Set(16, 16, value); }
  uint32_t GetKStartPosition() const { return config0_.Get(16, 16); }
  void SetMStep(uint16_t value) { config0_.Set(32, 8, value); }
  uint16_t GetMStep() const { return config0_.Get(32, 8); }
  void SetKStep(uint16_t value) { config0_.Set(40, 8, value); }
  uint16_t GetKStep() const { return config0_.Get(40, 8); }
  void SetSrcStride(int32_t value) { config1_.Set(0, 16, value); }
  int32_t GetSrcStride() const { return config1_.Get(0, 16); }
  void SetDstStride(uint16_t value) { config1_.Set(16, 16, value); }
  uint16_t GetDstStride() const { return config1_.Get(16, 16); }
  void SetIfTranspose(bool value) { transposed_ = value; }
  bool GetIfTranspose() const { return transposed_; }
  void SetConfig0(uint64_t word) { config0_.word = word; }
  uint64_t GetConfig0() const { return config0_.word; }
  void SetConfig1(uint64_t word) { config1_.word = word; }
  uint64_t GetConfig1() const { return config1_.word; }

 private:
  ascsim::cube::PackedWord config0_;
  ascsim::cube::PackedWord config1_;
  bool transposed_ = false;
};

class Load3DBitModeParam {
 public:
  Load3DBitModeParam() = default;
  template <class T>
  Load3DBitModeParam(const LoadData3DParamsV2<T>& params) {
    SetKExtension(params.kExtension);
    SetMExtension(params.mExtension);
    SetKStartPt(params.kStartPt);
    SetMStartPt(params.mStartPt);
    SetStrideW(params.strideW);
    SetStrideH(params.strideH);
    SetFilterW(params.filterW);
    SetFilterH(params.filterH);
    SetDilationFilterW(params.dilationFilterW);
    SetDilationFilterH(params.dilationFilterH);
    SetFilterSizeW(params.filterSizeW);
    SetFilterSizeH(params.filterSizeH);
    SetTranspose(params.enTranspose);
    SetFMatrixCtrl(params.fMatrixCtrl);
    SetChannelSize(params.channelSize);
  }

  void SetKExtension(uint16_t value) { config0_.Set(0, 16, value); }
  uint16_t GetKExtension() const { return config0_.Get(0, 16); }
  void SetMExtension(uint16_t value) { config0_.Set(16, 16, value); }
  uint16_t GetMExtension() const { return config0_.Get(16, 16); }
  void SetKStartPt(uint16_t value) { config0_.Set(32, 16, value); }
  uint16_t GetKStartPt() const { return config0_.Get(32, 16); }
  void SetMStartPt(uint16_t value) { config0_.Set(48, 16, value); }
  uint16_t GetMStartPt() const { return config0_.Get(48, 16); }
  void SetStrideW(uint8_t value) { config1_.Set(0, 6, value); }
  uint8_t GetStrideW() const { return config1_.Get(0, 6); }
  void SetStrideH(uint8_t value) { config1_.Set(6, 6, value); }
  uint8_t GetStrideH() const { return config1_.Get(6, 6); }
  void SetFilterW(uint8_t value) { config1_.Set(12, 8, value); }
  uint8_t GetFilterW() const { return config1_.Get(12, 8); }
  void SetFilterH(uint8_t value) { config1_.Set(20, 8, value); }
  uint8_t GetFilterH() const { return config1_.Get(20, 8); }
  void SetDilationFilterW(uint8_t value) { config1_.Set(28, 8, value); }
  uint8_t GetDilationFilterW() const { return config1_.Get(28, 8); }
  void SetDilationFilterH(uint8_t value) { config1_.Set(36, 8, value); }
  uint8_t GetDilationFilterH() const { return config1_.Get(36, 8); }
  void SetFilterSizeW(bool value) { config1_.Set(44, 1, value); }
  bool GetFilterSizeW() const { return config1_.Get(44, 1); }
  void SetFilterSizeH(bool value) { config1_.Set(45, 1, value); }
  bool GetFilterSizeH() const { return config1_.Get(45, 1); }
  void SetTranspose(bool value) { config1_.Set(46, 1, value); }
  bool GetTranspose() const { return config1_.Get(46, 1); }
  void SetFMatrixCtrl(bool value) { config1_.Set(47, 1, value); }
  bool GetFMatrixCtrl() const { return config1_.Get(47, 1); }
  void SetChannelSize(uint16_t value) { config1_.Set(48, 16, value); }
  uint16_t GetChannelSize() const { return config1_.Get(48, 16); }
  void SetConfig0(uint64_t word) { config0_.word = word; }
  uint64_t GetConfig0() const { return config0_.word; }
  void SetConfig1(uint64_t word) { config1_.word = word; }
  uint64_t GetConfig1() const { return config1_.word; }

 private:
  ascsim::cube::PackedWord config0_;
  ascsim::cube::PackedWord config1_;
};

class SetFMatrixBitModeParams {
 public:
  SetFMatrixBitModeParams() = default;
  template <class T>
  SetFMatrixBitModeParams(const LoadData3DParamsV2<T>& params) {
    SetL1H(params.l1H);
    SetL1W(params.l1W);
    SetPadList(params.padList);
  }

  void SetL1H(uint16_t value) { config0_.Set(0, 16, value); }
  uint16_t GetL1H() const { return config0_.Get(0, 16); }
  void SetL1W(uint16_t value) { config0_.Set(16, 16, value); }
  uint16_t GetL1W() const { return config0_.Get(16, 16); }
  void SetPadList(const uint8_t padList[PAD_SIZE]) {
    for (uint32_t side = 0; side < PAD_SIZE; ++side) config0_.Set(32 + 8 * side, 8, padList[side]);
  }
  void SetConfig0(uint64_t word) { config0_.word = word; }
  uint64_t GetConfig0() const { return config0_.word; }

 private:
  ascsim::cube::PackedWord config0_;
};

class MmadBitModeParams {
 public:
  MmadBitModeParams() : MmadBitModeParams(MmadParams()) {}
  MmadBitModeParams(const MmadParams& params) {
    SetM(params.m);
    SetK(params.k);
    SetN(params.n);
    SetUnitFlag(params.unitFlag);
    SetDisableGemv(params.disableGemv);
    SetCmatrixSource(params.cmatrixSource);
    SetCmatrixInitVal(params.cmatrixInitVal);
  }

  // Every form of Mmad and MmadMx takes these parameters through this conversion.
  operator MmadParams() const {
    MmadParams params(GetM(), GetN(), GetK(), GetUnitFlag(), GetCmatrixSource(), GetCmatrixInitVal());
    params.disableGemv = GetDisableGemv();
    return params;
  }

  void SetM(uint16_t value) { config0_.Set(0, 12, value); }
  uint16_t GetM() const { return config0_.Get(0, 12); }
  void SetK(uint16_t value) { config0_.Set(12, 12, value); }
  uint16_t GetK() const { return config0_.Get(12, 12); }
  void SetN(uint16_t value) { config0_.Set(24, 12, value); }
  uint16_t GetN() const { return config0_.Get(24, 12); }
  void SetUnitFlag(uint8_t value) { config0_.Set(55, 2, value); }
  uint8_t GetUnitFlag() const { return config0_.Get(55, 2); }
  void SetDisableGemv(bool value) { config0_.Set(61, 1, value); }
  bool GetDisableGemv() const { return config0_.Get(61, 1); }
  void SetCmatrixSource(bool value) { config0_.Set(62, 1, value); }
  bool GetCmatrixSource() const { return config0_.Get(62, 1); }
  void SetCmatrixInitVal(bool value) { config0_.Set(63, 1, value); }
  bool GetCmatrixInitVal() const { return config0_.Get(63, 1); }
  void SetConfig0(uint64_t word) { config0_.word = word; }
  uint64_t GetConfig0() const { return config0_.word; }

 private:
  ascsim::cube::PackedWord config0_;
};

template <TPosition kDst, TPosition kSrc, class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Load2DBitModeParam& packed) {
  static_assert(GetPhyType(kSrc) == Hardware::L1 && (kDst == TPosition::A2 || kDst == TPosition::B2));
  ascsim::cube::Load(ascsim::cube::In(kDst, dst), ascsim::OperandOf(src), ascsim::cube::kTypeOf<T>,
                     LoadData2DParamsV2(packed.GetMStartPosition(), packed.GetKStartPosition(), packed.GetMStep(),
                                        packed.GetKStep(), static_cast<int16_t>(packed.GetSrcStride()),
                                        packed.GetDstStride(), packed.GetIfTranspose(), 0));
}

template <TPosition kDst, TPosition kSrc, class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Load3DBitModeParam& packed) {
  static_assert(GetPhyType(kSrc) == Hardware::L1 && (kDst == TPosition::A2 || kDst == TPosition::B2));
  LoadData3DParamsV2<uint8_t> params;
  ascsim::cube::Unpack(packed.GetConfig0(), packed.GetConfig1(), 6, params);
  params.channelSize = packed.GetChannelSize();
  params.enTranspose = packed.GetTranspose();
  params.filterSizeW = packed.GetFilterSizeW();
  params.filterSizeH = packed.GetFilterSizeH();
  params.fMatrixCtrl = packed.GetFMatrixCtrl();
  ascsim::cube::Load(ascsim::cube::In(kDst, dst), src, params);
}

inline void SetFmatrix(const SetFMatrixBitModeParams& packed, const FmatrixMode& mode) {
  ascsim::cube::BitReader reader(packed.GetConfig0() >> 32);
  uint8_t padList[PAD_SIZE];
  for (uint8_t& side : padList) side = reader.Take(8);
  SetFmatrix(packed.GetL1H(), packed.GetL1W(), padList, mode);
}

}  // namespace AscendC
