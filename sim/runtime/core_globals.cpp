#include "sim/runtime/core_globals.h"

#include <algorithm>
#include <span>

namespace ascsim {
namespace {

struct Globals {
  std::vector<std::span<std::byte>> sections;
  std::vector<std::byte> initial;
};

Globals& Registered() {
  static Globals globals;
  return globals;
}

}  // namespace

void ResetCoreGlobals() { RestoreCoreGlobals(Registered().initial); }

void SaveCoreGlobals(std::vector<std::byte>& saved) {
  saved.clear();
  for (const std::span<std::byte> section : Registered().sections)
    saved.insert(saved.end(), section.begin(), section.end());
}

void RestoreCoreGlobals(const std::vector<std::byte>& saved) {
  const std::byte* next = saved.data();
  for (const std::span<std::byte> section : Registered().sections) {
    std::copy_n(next, section.size(), section.begin());
    next += section.size();
  }
}

}  // namespace ascsim

void ascsimRegisterCoreData(void* begin, void* end) {
  ascsim::Globals& globals = ascsim::Registered();
  const std::span section(static_cast<std::byte*>(begin), static_cast<std::byte*>(end));
  if (std::ranges::any_of(globals.sections, [&](std::span<std::byte> known) { return known.data() == section.data(); }))
    return;
  globals.sections.push_back(section);
  globals.initial.insert(globals.initial.end(), section.begin(), section.end());
}
