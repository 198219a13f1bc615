#include "isa/reg/vector_function.h"

namespace ascsim::reg {

void VectorFunction::Describe(Plan& plan) const {
  call->program->Describe(plan);
  plan.attachment = call->shared_from_this();
}

void VectorFunction::Execute(Machine& machine) const {
  call->program->Execute(machine, call->scalars.data());
  if (!machine.isTwin && !machine.isLate) call->program->Review(machine);
}

const Family VectorFunction::kFamily = [] {
  Family family = SelfContainedFamilyOf<VectorFunction>();
  family.review = [](const void* self, Machine& machine) {
    static_cast<const VectorFunction*>(self)->call->program->Review(machine);
  };
  return family;
}();

std::shared_ptr<Call> ProgramCache::Find(Operations operations, const uint64_t* scalars, Setting setting,
                                         uint64_t digest) {
  const auto callOf = [&](std::shared_ptr<Program> program) {
    auto call = std::make_shared<Call>();
    call->program = std::move(program);
    call->scalars.assign(scalars, scalars + operations.size());
    return call;
  };
  for (auto [entry, end] = latestCalls_.equal_range(digest); entry != end; ++entry) {
    std::shared_ptr<Call>& latest = entry->second;
    if (!latest->program->Matches(operations, setting)) continue;
    // Many calls wait in the queues of many cores, and sharing their scalars spares the host's cache.
    if (!std::equal(latest->scalars.begin(), latest->scalars.end(), scalars)) latest = callOf(latest->program);
    return latest;
  }
  // Even a program of one operation has its tables.
  const size_t weight = operations.size() + 32;
  if ((operations_ += weight) > kMostOperations) {
    latestCalls_.clear();
    operations_ = weight;
  }
  return latestCalls_.emplace(digest, callOf(std::make_shared<Program>(operations, setting)))->second;
}

}  // namespace ascsim::reg
