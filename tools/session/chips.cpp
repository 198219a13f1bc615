#include "tools/session/chips.h"

#include "tools/session/installation.h"

namespace ascsim {
namespace {

const char* DefaultChip(uint32_t arch) {
  switch (static_cast<Arch>(arch)) {
    case Arch::V2002: return "310p";
    case Arch::V3510: return "950";
    default: return "910b";
  }
}

}  // namespace

ChipSpec ChooseChip(const std::string& nameOrFile, uint32_t programArch) {
  ChipSpec chip = LoadChip(nameOrFile.empty() ? DefaultChip(programArch) : nameOrFile, ThisInstallation().Chips());
  if (programArch != 0 && programArch != Index(chip.arch)) {
    throw std::runtime_error(
        fmt::format("the program was built for architecture {}, but the {} has {}; rebuild it, or use --chip {}",
                    programArch, chip.name, Index(chip.arch), DefaultChip(programArch)));
  }
  return chip;
}

ChipFacts FactsOf(const ChipSpec& chip) {
  return {.name = chip.name,
          .part = chip.part,
          .megahertz = chip.megahertz,
          .l2BytesPerCycle = chip.memory.l2ReadBytesPerCycle,
          .hbmBytesPerCycle = chip.memory.hbmBytesPerCycle,
          .cubeCores = chip.groups,
          .vectorCores = chip.VectorCores(),
          .coupled = chip.IsCoupled(),
          .timingValidated = chip.timingValidated};
}

}  // namespace ascsim
