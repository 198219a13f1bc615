// Fixpipe with FixpipeParams<T>, which the 910B keeps from older toolkits. It counts bursts and gaps, like a DataCopy.
#pragma once

#include "ascendc/cube/fixpipe.h"

#if ASCSIM_ARCH == 2201

namespace AscendC {

struct QuantParams {
  QuantParams(QuantMode_t quantPre = NoQuant, uint64_t deqScalar = 0) : quantPre(quantPre), deqScalar(deqScalar) {}

  QuantMode_t quantPre;
  uint64_t deqScalar;
};

// A burst is a strip of 16 columns of sums.
template <class Sum = int32_t>
struct FixpipeParams {
  FixpipeParams() = default;
  FixpipeParams(ascsim::Field16 count, ascsim::Field16 length, ascsim::Field16 srcStride, uint32_t dstStride)
      : cburstNum(count), burstLen(length), dstStride(dstStride), srcStride(srcStride) {}

  ascsim::Field16 cburstNum = 1;
  ascsim::Field16 burstLen = 1;   // In 32 B of L0C.
  uint32_t dstStride = 0;         // The gap between strips in 32 B, or with nz2ndEn the elements from row to row.
  ascsim::Field16 srcStride = 0;  // The gap between strips in fractals.
  QuantParams quantParams;
  bool reluEn = false;
  Nz2NdParams nz2ndParams;
  uint8_t unitFlag = 0;
};

}  // namespace AscendC

namespace ascsim::cube {

template <template <class> class Tensor, class T, class U, class Sum>
void RunOlderFixpipe(const Tensor<T>& dst, const AscendC::LocalTensor<U>& src, Operand parameters,
                     const AscendC::FixpipeParams<Sum>& older) {
  static_assert(std::is_same_v<Sum, AscendC::PrimT<U>>, "FixpipeParams takes the element type of src");
  const AscendC::Nz2NdParams& nd = older.nz2ndParams;
  const uint32_t rows = older.burstLen * kBlockBytes / (kFractalRows * sizeof(Sum));
  AscendC::FixpipeParamsV220 params(older.cburstNum * kFractalRows, rows,
                                    RoundUp(rows, kFractalRows) + older.srcStride * kFractalRows, older.dstStride,
                                    older.reluEn, older.quantParams.quantPre, older.quantParams.deqScalar, nd.ndNum,
                                    nd.srcNdStride, nd.dstNdStride, older.unitFlag);
  if (!nd.nz2ndEn) {
    params.dstStride += older.burstLen * sizeof(AscendC::PrimT<T>) / sizeof(Sum);
    return RunFixpipe<AscendC::CFG_NZ>(dst, src, parameters, params);
  }
  if (nd.originalNSize == 0) {
    return rt::Report(FindingKind::BadParameter, "set it to the number of columns",
                      "nz2ndEn is set, but originalNSize is 0");
  }
  params.nSize = nd.originalNSize;
  RunFixpipe<AscendC::CFG_ROW_MAJOR>(dst, src, parameters, params);
}

}  // namespace ascsim::cube

namespace AscendC {

template <class T, class U, class Sum, template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const FixpipeParams<Sum>& params) {
  ascsim::cube::RunOlderFixpipe(dst, src, ascsim::ThisCore().cube.quantParameters, params);
}

template <class T, class U, class S, class Sum, template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const LocalTensor<S>& cbufWorkspace,
             const FixpipeParams<Sum>& params) {
  static_assert(std::is_same_v<PrimT<S>, uint64_t>, "cbufWorkspace holds uint64_t");
  ascsim::cube::RunOlderFixpipe(dst, src, ascsim::OperandOf(cbufWorkspace), params);
}

}  // namespace AscendC

#endif
