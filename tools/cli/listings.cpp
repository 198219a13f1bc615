#include "tools/cli/listings.h"

#include <set>

#include "tools/cli/builtin_kernels.h"
#include "tools/session/chips.h"
#include "tools/session/installation.h"
#include "traces/text/style.h"

namespace ascsim {

std::string ListKernels() {
  Table table({"<kernel", "<chip", "<description"});
  for (const BuiltinKernel& kernel : AllBuiltinKernels()) table.Add({kernel.name, kernel.chip, kernel.description});
  return table.Render({});
}

std::string ListChips() {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(ThisInstallation().Chips())) {
    if (entry.path().extension() == ".json") names.insert(entry.path().stem());
  }
  Table table({"<chip", "<part", "arch", "cube", "vector", "MHz", "UB", "<timing", "<description"});
  for (const std::string& name : names) {
    const ChipSpec chip = ChooseChip(name, 0);
    table.Add({name, chip.part, std::to_string(Index(chip.arch)), std::to_string(chip.groups),
               std::to_string(chip.VectorCores()), fmt::format("{:g}", chip.megahertz),
               ByteSize(chip.capacity[Index(Space::Ub)]), chip.timingValidated ? "validated" : "unvalidated",
               chip.description});
  }
  return table.Render({});
}

}  // namespace ascsim
