// DataCopy into the bias table and the Fixpipe buffer, where its parameters have other units.
#pragma once

#include "ascendc/copy_params.h"
#include "ascendc/cube/common.h"
#include "isa/cube/load_table.h"

namespace ascsim::cube {

template <class T>
bool IsTable([[maybe_unused]] const AscendC::LocalTensor<T>& dst) {
#ifdef ASCSIM_HAS_CUBE
  const Space space = SpaceOf(OperandOf(dst).address);
  return space == Space::BiasTable || space == Space::FixBuffer;
#else
  return false;
#endif
}

template <class T, class U>
void CopyToTable(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<U>& src,
                 const AscendC::DataCopyParams& params) {
  Issue(LoadTable{OperandOf(dst), OperandOf(src), kTypeOf<T>, kTypeOf<U>, params.blockCount, params.blockLen,
                  params.srcGap, params.dstGap});
}

template <class T>
void CopyToTable(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src, uint32_t count) {
  Issue(LoadTable{OperandOf(dst), OperandOf(src), kTypeOf<T>, kTypeOf<T>, 1,
                  static_cast<uint32_t>(BytesOfElements<T>(count)), 0, 0, true});
}

}  // namespace ascsim::cube
