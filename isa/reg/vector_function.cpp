#include "isa/reg/vector_function.h"

namespace ascsim::reg {

void VectorFunction::Describe(Plan& plan) const {
  call->program->Describe(plan);
  plan.attachment = call->shared_from_this();
}

void VectorFunction::Execute(Machine& machine) const {
  call->program->Execute(machine, call->scalars.data());
  if (!machine.isTwin) call->program->Review(machine);
}

const Family VectorFunction::kFamily = FamilyOf<VectorFunction>();

std::shared_ptr<Program> ProgramCache::Find(Operations operations, Setting setting, uint64_t digest) {
  for (auto [entry, end] = programs_.equal_range(digest); entry != end; ++entry) {
    if (entry->second->Matches(operations, setting)) return entry->second;
  }
  // Even a program of one operation has a register file.
  const size_t weight = operations.size() + 32;
  if ((operations_ += weight) > kMostOperations) {
    programs_.clear();
    operations_ = weight;
  }
  return programs_.emplace(digest, std::make_shared<Program>(operations, setting))->second;
}

}  // namespace ascsim::reg
