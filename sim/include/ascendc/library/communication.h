// Communication is not simulated. Its first use is a compile error that says so.
#pragma once

#define ASCSIM_NO_HCCL __attribute__((unavailable("ascsim simulates one device, so it has no Hccl communication")))

namespace AscendC {

enum HcclServerType { HCCL_SERVER_TYPE_AICPU = 0, HCCL_SERVER_TYPE_CCU = 5 };

template <auto...>
class ASCSIM_NO_HCCL Hccl{};
template <auto...>
ASCSIM_NO_HCCL unsigned char* GetHcclContext();
class ASCSIM_NO_HCCL Mc2CcTilingConfig{};

}  // namespace AscendC

#undef ASCSIM_NO_HCCL
