#include "isa/diagnosis.h"

#include <algorithm>

namespace ascsim {

bool Diagnosis::HasError() const {
  return std::ranges::any_of(problems,
                             [](const Problem& problem) { return DefaultSeverity(problem.kind) == Severity::Error; });
}

void Diagnosis::Add(FindingKind kind, bool unsupported, fmt::string_view format, fmt::format_args args) {
  problems.push_back({.kind = kind, .message = fmt::vformat(format, args), .unsupported = unsupported});
}

void Diagnosis::ReportMisaligned(const char* role, Operand operand, uint32_t alignment) {
  Report(FindingKind::Misaligned, "{} starts at {}, which is not a multiple of {} B", role,
         FormatAddress(operand.address), alignment);
  problems.back().address = operand.address;
  Suggest(fmt::format("round the offset of {} up to a multiple of {} B", role, alignment));
}

std::string FormatAddress(Address address) {
  const Space space = SpaceOf(address);
  if (space == Space::Gm) return fmt::format("GM {:#x}", address);
  return fmt::format("{}+{:#x}", NameOf(space), OffsetOf(address));
}

}  // namespace ascsim
