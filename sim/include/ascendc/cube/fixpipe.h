// Fixpipe, and its control registers.
#pragma once

#include "ascendc/cube/fixpipe_params.h"
#include "isa/cube/fixpipe.h"

namespace AscendC {

inline void SetFixpipeNz2ndFlag(ascsim::Field16 ndNum, ascsim::Field16 srcNdStride,
                                ascsim::cube::Field16Or<uint32_t> dstNdStride) {
  const uint32_t rowsPerUnit = ASCSIM_ARCH == 3510 ? 1 : ascsim::cube::kFractalRows;
  ascsim::ThisCore().cube.batch = {ndNum, srcNdStride * rowsPerUnit, dstNdStride};
}

}  // namespace AscendC

namespace ascsim::cube {

// What every form has in common. `parameters` is the quantisation tensor, if there is one.
template <template <class> class Tensor, class T, class U, class Params>
Fixpipe FixpipeOf(const Tensor<T>& dst, const AscendC::LocalTensor<U>& src, Operand parameters, const Params& params,
                  AscendC::CO2Layout layout) {
  const CoreState& core = ThisCore();
  Fixpipe fixpipe = {OperandOf(dst), OperandOf(src), parameters,
                     kTypeOf<T>,     kTypeOf<U>,     static_cast<Fixpipe::Layout>(layout),
                     params.mSize,   params.nSize,   params.srcStride};
  fixpipe.dstStride = params.dstStride;
  fixpipe.batch = core.cube.batch;
  fixpipe.quantMode = params.quantPre;
  fixpipe.parameter = core.cube.quantParameter;
  fixpipe.unitFlag = params.unitFlag;
  fixpipe.saturate = ctrl::SaturatesFloats(core.vector.ctrl, Arch{ASCSIM_ARCH});
  fixpipe.atomic = core.transfer.atomic;
  if constexpr (std::is_same_v<Tensor<T>, AscendC::GlobalTensor<T>>) fixpipe.bypassesL2 = dst.BypassesL2();
  return fixpipe;
}

// The forms that came with the 910B count the stride of an NZ result in 32 B, and there L1 takes no other layout.
inline void IssueInOlderUnits(Fixpipe& fixpipe) {
  if (ASCSIM_ARCH == 2201 && SpaceOf(fixpipe.dst.address) == Space::L1) fixpipe.layout = Fixpipe::Layout::Nz;
  if (fixpipe.layout == Fixpipe::Layout::Nz) fixpipe.dstStride *= FractalColumns(fixpipe.dstType);
  IssueOnCube(fixpipe);
}

template <class Params>
void SetQuantParameter(const Params& params) {
  if (params.quantPre >= DEQF16) ThisCore().cube.quantParameter = params.deqScalar;
}

template <const AscendC::FixpipeConfig& config, class Dst, class Src>
void RunFixpipe(const Dst& dst, const Src& src, Operand parameters, const AscendC::FixpipeParamsV220& params) {
  static_assert(config.format != AscendC::CO2Layout::COLUMN_MAJOR, "a column-major result needs FixpipeParamsArch3510");
  if (config.format != AscendC::CO2Layout::NZ) {
    AscendC::SetFixpipeNz2ndFlag(params.ndNum, params.srcNdStride, params.dstNdStride);
  }
  SetQuantParameter(params);
  Fixpipe fixpipe = FixpipeOf(dst, src, parameters, params, config.format);
  fixpipe.relu = params.reluEn;
  fixpipe.channelSplit = params.isChannelSplit;
  IssueInOlderUnits(fixpipe);
}

// On the 950 the configuration chooses between UB and L1. The tensor gives an offset, and may have no position.
template <class T>
AscendC::LocalTensor<T> DestinationOf(AscendC::LocalTensor<T> dst, bool toUb) {
  const Space space = SpaceOf(OperandOf(dst).address);
  if (space == (toUb ? Space::L1 : Space::Ub)) {
    rt::Report(FindingKind::BadParameter, "set isToUB in the FixpipeConfig for a tensor in UB, and only then",
               "dst is in %s, but the FixpipeConfig sends the result to %s", NameOf(space), toUb ? "UB" : "L1");
  }
  if (space == Space::Gm) dst.address_.logicPos = Index(toUb ? AscendC::TPosition::VECCALC : AscendC::TPosition::A1);
  return dst;
}

template <class T>
const AscendC::GlobalTensor<T>& DestinationOf(const AscendC::GlobalTensor<T>& dst, bool /*toUb*/) {
  return dst;
}

template <const AscendC::FixpipeConfig& config, class Dst, class Src>
void RunFixpipe(const Dst& dst, const Src& src, Operand parameters,
                const AscendC::FixpipeParamsArch3510<config.format>& params) {
  using AscendC::CO2Layout;
  if (ASCSIM_ARCH != 3510) rt::Unsupported("Fixpipe with FixpipeParamsArch3510 needs a 950");
  if (params.preReluMode > AscendC::ReluMode::NORMAL_RELU ||
      params.preClipReluMode != AscendC::ClipReluMode::NOCLIP_RELU) {
    rt::Unsupported("Fixpipe with a leaky or clipped ReLU is not simulated");
  }
  if constexpr (config.format == CO2Layout::ROW_MAJOR) {
    ThisCore().cube.batch = {params.params.ndNum, params.params.srcNdStride, params.params.dstNdStride};
  } else if constexpr (config.format == CO2Layout::COLUMN_MAJOR) {
    ThisCore().cube.batch = {params.params.dnNum, params.params.srcNzMatrixStride, params.params.dstDnMatrixStride};
  }
  SetQuantParameter(params);
  Fixpipe fixpipe = FixpipeOf(DestinationOf(dst, config.isToUB), src, parameters, params, config.format);
  if constexpr (config.format == CO2Layout::COLUMN_MAJOR) fixpipe.srcRowStride = params.params.srcNzC0Stride;
  fixpipe.relu = params.reluEn || params.preReluMode == AscendC::ReluMode::NORMAL_RELU;
  fixpipe.channelSplit = params.isChannelSplit;
  if (SpaceOf(fixpipe.dst.address) == Space::Ub) {
    fixpipe.split = params.dualDstCtl;
    if (params.dualDstCtl == 0 && params.subBlockId) fixpipe.dst = InSecondUb(fixpipe.dst);
  }
  IssueOnCube(fixpipe);
}

}  // namespace ascsim::cube

namespace AscendC {

// `Tensor` is LocalTensor or GlobalTensor.
template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR, template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const FixpipeParamsV220& params) {
  ascsim::cube::RunFixpipe<config>(dst, src, ascsim::ThisCore().cube.quantParameters, params);
}

template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR, class S = uint64_t,
          ascsim::cube::IfElementIs<S, uint64_t> = true, template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const LocalTensor<S>& cbufWorkspace,
             const FixpipeParamsV220& params) {
  ascsim::cube::RunFixpipe<config>(dst, src, ascsim::OperandOf(cbufWorkspace), params);
}

template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR, template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const FixpipeParamsArch3510<config.format>& params) {
  ascsim::cube::RunFixpipe<config>(dst, src, ascsim::ThisCore().cube.quantParameters, params);
}

template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR, template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const LocalTensor<uint64_t>& cbufWorkspace,
             const FixpipeParamsArch3510<config.format>& params) {
  ascsim::cube::RunFixpipe<config>(dst, src, ascsim::OperandOf(cbufWorkspace), params);
}

inline void SetFixpipePreQuantFlag(uint64_t parameter) { ascsim::ThisCore().cube.quantParameter = parameter; }

template <class T, bool setRelu = false>
void SetFixPipeConfig(const LocalTensor<T>& quantPre, bool isUnitFlag = false) {
  static_assert(!setRelu, "the chips take no ReLU tensor");
  const ascsim::Operand parameters = ascsim::OperandOf(quantPre);
  if (ascsim::SpaceOf(parameters.address) == ascsim::Space::FixBuffer)
    ascsim::ThisCore().cube.quantParameters = parameters;
  if (isUnitFlag) ascsim::IssueOnCube(ascsim::cube::ResetUnitFlags{});
}

// The first tensor is reserved by the API.
template <class T>
void SetFixPipeConfig(const LocalTensor<T>& /*reluPre*/, const LocalTensor<T>& quantPre, bool isUnitFlag = false) {
  SetFixPipeConfig(quantPre, isUnitFlag);
}

inline void SetFixPipeClipRelu(uint64_t /*limit*/) { ascsim::rt::Unsupported("this chip has no SetFixPipeClipRelu"); }

template <class T>
void SetFixPipeAddr(const LocalTensor<T>& /*addend*/, uint16_t /*stride*/) {
  ascsim::rt::Unsupported("this chip has no SetFixPipeAddr");
}

}  // namespace AscendC
