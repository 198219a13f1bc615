#include "isa/vector/support.h"

namespace ascsim {

void ReportType(Plan& plan, TypeSet supported, DataType type) {
  const char* name = plan.work.opcode->name;
  if (supported == types::kNone)
    return plan.Unsupported("{} does not exist on architecture {}", name, Index(plan.arch));
  plan.Unsupported("{} does not take {} on architecture {}", name, NameOf(type), Index(plan.arch));
  std::string names;
  for (unsigned i = 0; i < kDataTypeCount; ++i) {
    if ((supported >> i & 1) != 0) names += (names.empty() ? "" : ", ") + std::string(kDataTypes[i].name);
  }
  plan.Suggest("use one of " + names);
}

void ReportPlace(Plan& plan, const char* role, Operand operand, uint32_t alignment) {
  if (plan.RequireSpace(role, operand, Space::Ub)) plan.RequireAligned(role, operand, alignment);
}

void RefuseFlexibleScalar(Plan& plan) {
  plan.Unsupported("on architecture {}, the scalar of {} must be a value, and come last", Index(plan.arch),
                   plan.work.opcode->name);
}

void RequireDisjoint(Plan& plan) {
  for (const Access& written : plan.accesses) {
    for (const Access& read : plan.accesses) {
      if (!written.Writes() || read.Writes() || !written.footprint.Overlaps(read.footprint)) continue;
      plan.Report(FindingKind::BadParameter, "{} overlaps {}, which {} does not allow", written.role, read.role,
                  plan.work.opcode->name);
      return plan.Suggest(fmt::format("give {} a buffer of its own", written.role));
    }
  }
}

}  // namespace ascsim
