// What host code can ask about the chip, in order to choose tiles.
#pragma once

#include <cstdint>

namespace fe {
class PlatFormInfos;
}

enum class NpuArch : uint32_t {
  DAV_1001 = 1001,
  DAV_2002 = 2002,
  DAV_2201 = 2201,
  DAV_3002 = 3002,
  DAV_3510 = 3510,
  DAV_RESV = 0xFFFF
};

#pragma GCC visibility push(default)

namespace platform_ascendc {

enum class CoreMemType { L0_A = 0, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };

enum class SocVersion {
  ASCEND910 = 0,
  ASCEND910B,
  ASCEND310P,
  ASCEND310B,
  ASCEND950,
  ASCEND910_55,
  ASCEND910_95 = ASCEND950,
  AS31XM1,
  ASCEND031,
  ASCEND035,
  ASCEND310,
  ASCEND610,
  ASCEND610Lite,
  ASCEND910_93,
  BS9SX1A,
  BS9SX2A,
  HI3796CV300CS,
  HI3796CV300ES,
  MC61AM21A,
  MC62,
  SD3403,
  KIRINX90,
  KIRIN9030,
  MC32DM11A,
  ASCEND350,
  RESERVED_VERSION = 99999
};

enum class ReservedSize { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };

// Always describes the simulated chip.
class PlatformAscendC {
 public:
  explicit PlatformAscendC(fe::PlatFormInfos* /*information*/) {}

  uint32_t GetCoreNum() const;
  uint32_t GetCoreNumAic() const;
  uint32_t GetCoreNumAiv() const;
  // The 310P's separate vector cores, which are not simulated.
  uint32_t GetCoreNumVector() const { return 0; }
  // The blocks to launch for `slices` pieces of vector work, when each block has cubes and vectors in this ratio.
  uint32_t CalcTschNumBlocks(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const;
  uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const {
    return CalcTschNumBlocks(slices, cubeCores, vectorCores);
  }

  void GetCoreMemSize(const CoreMemType& memory, uint64_t& bytes) const;
  // One cube core's share, in bytes a cycle. It is 0 for memories other than L2 and HBM.
  void GetCoreMemBw(const CoreMemType& memory, uint64_t& bytesPerCycle) const;
  // GetCoreMemSize then leaves this much out of UB.
  void ReserveLocalMemory(ReservedSize size) { reservedUbBytes_ = 8192U << static_cast<int>(size); }
  uint32_t GetVecRegLen() const;
  uint32_t GetResGroupBarrierWorkSpaceSize() const { return 1 << 20; }
  __attribute__((unavailable("ascsim does not simulate CubeResGroupHandle"))) uint32_t
  GetResCubeGroupWorkSpaceSize() const;
  uint32_t GetLibApiWorkSpaceSize() const;
  SocVersion GetSocVersion() const;
  NpuArch GetCurNpuArch() const;

 private:
  uint32_t reservedUbBytes_ = 0;
};

class PlatformAscendCManager {
 public:
  static PlatformAscendC* GetInstance();
  // Warns if the name is of another family than the simulated chip.
  static PlatformAscendC* GetInstance(const char* part);
};

}  // namespace platform_ascendc

#pragma GCC visibility pop
