// The workspace in GM, whose start belongs to the vendor's library and whose rest belongs to the kernel.
#pragma once

#include <cstdint>

#include "ascendc/pipe.h"

inline uint8_t* GetSysWorkSpacePtr() { return ascsim::ThisCore().resources.systemWorkspace; }
inline void SetSysWorkSpacePtr(uint8_t* workspace) { ascsim::ThisCore().resources.systemWorkspace = workspace; }

namespace AscendC {

using ::GetSysWorkSpacePtr;

inline constexpr uint32_t RESERVED_WORKSPACE = ascsim::SystemWorkspaceBytes(static_cast<ascsim::Arch>(ASCSIM_ARCH));

inline void SetSysWorkspaceForce(uint8_t* workspace) { SetSysWorkSpacePtr(workspace); }
inline void SetSysWorkspace(uint8_t* workspace) {
  if (!GetSysWorkSpacePtr()) SetSysWorkSpacePtr(workspace);
}

inline uint8_t* GetUserWorkspace(uint8_t* workspace) {
  return (GetSysWorkSpacePtr() ? GetSysWorkSpacePtr() : workspace) + RESERVED_WORKSPACE;
}

// Fills GM through the UB that InitBuffer has left.
template <class T>
void InitOutput(GlobalTensor<T> dst, uint32_t count, T value = 0) {
  if ASCEND_IS_NOT_AIC {
    LocalTensor<T> filled;
    PopStackBuffer<T, TPosition::LCM>(filled);
    const uint32_t piece = Std::min(count, filled.GetSize());
    if (count == 0) return;
    if (piece == 0)
      ascsim::rt::Abort(ascsim::FindingKind::Capacity, nullptr, "InitOutput needs some UB, and none is left");

    Duplicate(filled, value, static_cast<int32_t>(piece));
    ascsim::rt::OrderPipes({ascsim::Pipe::V, ascsim::Pipe::Mte3});
    for (uint32_t done = 0; done < count; done += piece) {
      ascsim::CopyRequest request = ascsim::BlocksOf<T>(Std::min(piece, count - done));
      if (ASCSIM_ARCH != 2002) request.form = ascsim::CopyForm::Padded;
      ascsim::Copy(dst[done], filled, request);
    }
    ascsim::rt::OrderPipes({ascsim::Pipe::Mte3, ascsim::Pipe::V});
  }
}

}  // namespace AscendC
