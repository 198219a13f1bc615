#include <fmt/core.h>

#include <string_view>

#include "ascsim/control/resources.h"
#include "sim/runtime/simulator.h"
#include "tiling/platform/platform_ascendc.h"

namespace platform_ascendc {
namespace {

using ascsim::Arch;
using ascsim::CurrentChip;
using ascsim::Space;

uint64_t SizeOf(CoreMemType memory) {
  const auto capacity = [](Space space) { return CurrentChip().UsableBytes(space); };
  switch (memory) {
    case CoreMemType::L0_A: return capacity(Space::L0A);
    case CoreMemType::L0_B: return capacity(Space::L0B);
    case CoreMemType::L0_C: return capacity(Space::L0C);
    case CoreMemType::L1: return capacity(Space::L1);
    case CoreMemType::UB: return capacity(Space::Ub);
    case CoreMemType::FB: return capacity(Space::FixBuffer);
    case CoreMemType::BT: return capacity(Space::BiasTable);
    case CoreMemType::L2: return CurrentChip().memory.l2Bytes;
    case CoreMemType::HBM: return CurrentChip().memory.gmBytes;
    default: return 0;
  }
}

}  // namespace

uint32_t PlatformAscendC::GetCoreNum() const { return CurrentChip().VectorCores(); }
uint32_t PlatformAscendC::GetCoreNumAic() const { return CurrentChip().groups; }
uint32_t PlatformAscendC::GetCoreNumAiv() const { return CurrentChip().VectorCores(); }

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const {
  if (cubeCores == 0 || vectorCores < cubeCores) return slices;
  return static_cast<uint32_t>(ascsim::CeilDiv(slices, vectorCores / cubeCores));
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType& memory, uint64_t& bytes) const {
  bytes = SizeOf(memory) - (memory == CoreMemType::UB ? reservedUbBytes_ : 0);
}

void PlatformAscendC::GetCoreMemBw(const CoreMemType& memory, uint64_t& bytesPerCycle) const {
  const ascsim::MemorySpec& spec = CurrentChip().memory;
  const double ofChip = memory == CoreMemType::L2    ? spec.l2ReadBytesPerCycle
                        : memory == CoreMemType::HBM ? spec.hbmBytesPerCycle
                                                     : 0;
  bytesPerCycle = static_cast<uint64_t>(ofChip / CurrentChip().groups);
}

uint32_t PlatformAscendC::GetVecRegLen() const { return CurrentChip().arch == Arch::V3510 ? 256 : 0; }
uint32_t PlatformAscendC::GetLibApiWorkSpaceSize() const { return ascsim::SystemWorkspaceBytes(CurrentChip().arch); }
NpuArch PlatformAscendC::GetCurNpuArch() const { return static_cast<NpuArch>(CurrentChip().arch); }

SocVersion PlatformAscendC::GetSocVersion() const {
  if (CurrentChip().arch == Arch::V2002) return SocVersion::ASCEND310P;
  return CurrentChip().arch == Arch::V2201 ? SocVersion::ASCEND910B : SocVersion::ASCEND950;
}

PlatformAscendC* PlatformAscendCManager::GetInstance() {
  static PlatformAscendC platform(nullptr);
  return &platform;
}

PlatformAscendC* PlatformAscendCManager::GetInstance(const char* part) {
  constexpr size_t kFamilyLength = std::string_view("Ascend910").size();
  if (part && *part && !std::string_view(part).starts_with(CurrentChip().part.substr(0, kFamilyLength))) {
    fmt::print(stderr, "ascsim: the program asks about {}, and is told about the simulated {}\n", part,
               CurrentChip().part);
  }
  return GetInstance();
}

}  // namespace platform_ascendc
