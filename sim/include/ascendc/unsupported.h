// Calls that are not simulated. Each is declared so that a use of it says why.
#pragma once

#include "ascendc/tensor.h"

#define ASCSIM_UNSUPPORTED(why) __attribute__((unavailable("ascsim does not simulate " why)))
#define ASCSIM_CUBE_GROUPS ASCSIM_UNSUPPORTED("groups of cube cores: what their messages order is not documented")

namespace AscendC {

class ASCSIM_CUBE_GROUPS KfcWorkspace{};
struct ASCSIM_CUBE_GROUPS CubeGroupMsgHead{};
template <class Message>
class ASCSIM_CUBE_GROUPS CubeResGroupHandle{};

template <class T, class... Rest>
void Gemm(const LocalTensor<T>& dst, Rest...)
    ASCSIM_UNSUPPORTED("the deprecated Gemm: use LoadData and Mmad, or the Matmul object");
template <class T, class... Rest>
void Conv2D(const LocalTensor<T>& dst, Rest...) ASCSIM_UNSUPPORTED("the deprecated Conv2D: use a 3D LoadData and Mmad");

template <int kIndex>
unsigned char* GetHcclContext() ASCSIM_UNSUPPORTED("communication between devices");

struct CheckLocalMemoryIAParam {
  template <class... Fields>
  CheckLocalMemoryIAParam(Fields...);
};
void CheckLocalMemoryIA(const CheckLocalMemoryIAParam& params) ASCSIM_UNSUPPORTED("watched ranges of UB");

}  // namespace AscendC

#undef ASCSIM_CUBE_GROUPS
#undef ASCSIM_UNSUPPORTED
