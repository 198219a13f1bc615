#include "isa/reg/program.h"

#include <cstring>
#include <iterator>
#include <utility>

#include "isa/reg/access.h"
#include "isa/reg/compute.h"
#include "isa/reg/dataflow.h"
#include "isa/reg/races.h"

namespace ascsim::reg {
namespace {

// What a register holds before it is written: a NaN in every floating-point type, so that its use shows.
constexpr int kUndefinedByte = 0xFF;

bool HasFixedFootprint(Form form, bool maskIsConstant) {
  const bool isIndexed = form.code == Code::Gather || form.code == Code::GatherBlocks || form.code == Code::Scatter;
  return IsAccess(form.code) && maskIsConstant && !isIndexed && form.code != Code::StoreSqueezed;
}

bool MaskMatters(Form form, const Bits& mask, const Bits& used) {
  const Bits inactive = ~mask.ActiveBytes(LaneWidth(form));
  if (form.code == Code::Store) return (inactive & Bits::First(form.amount)).Any();
  const bool narrows = form.code == Code::Convert && BitsOf(form.type) < BitsOf(form.from);
  return (narrows || form.code == Code::Reduce ? inactive : inactive & used).Any();
}

// Gives each value a place in the register file from its operation until its last use.
class Allocator {
 public:
  Allocator(const Dataflow& dataflow, std::vector<Register>& registers)
      : dataflow_(dataflow), registers_(registers), slots_(dataflow.ValueCount()) {
    std::memset(&registers.emplace_back(), kUndefinedByte, sizeof(Register));
  }

  // Operations come last to first, so the first request for a value is its last use.
  uint32_t Read(Value value) {
    uint32_t& slot = slots_[Index(value)];
    const bool isConstant = dataflow_.IsConstant(value);
    if (slot != 0 || value == Value::None || (!isConstant && !dataflow_.Used(value).Any())) return slot;
    if (isConstant || free_.empty()) {
      slot = static_cast<uint32_t>(registers_.size());
      registers_.emplace_back().Mask() = dataflow_.Possible(value);
    } else {
      slot = free_.back();
      free_.pop_back();
    }
    return slot;
  }

  uint32_t Write(Value value) {
    const uint32_t slot = slots_[Index(value)];
    if (slot != 0) free_.push_back(slot);
    return slot;
  }

 private:
  const Dataflow& dataflow_;
  std::vector<Register>& registers_;
  std::vector<uint32_t> slots_;
  std::vector<uint32_t> free_;
};

}  // namespace

Program::Program(Operations operations, Setting setting, Value observed)
    : operations_(operations.begin(), operations.end()), setting_(setting) {
  const Dataflow dataflow(operations_, observed);
  CollectFootprints(dataflow);
  Lower(dataflow, observed);
  FindMisuse(operations_, misuse_);
  if (const auto position = dataflow.FirstUnwrittenRead()) {
    misuse_.Report(FindingKind::Uninitialized, "this reads a register that nothing in its vector function has written");
    misuse_.Suggest("set it first, with Duplicate or a load, or for a mask with CreateMask");
    misuse_.problems.back().place = operations_[*position].place;
  }
}

bool Program::Matches(Operations operations, Setting setting) const {
  static_assert(std::has_unique_object_representations_v<Operation>);
  return setting == setting_ && operations.size() == operations_.size() &&
         std::memcmp(operations.data(), operations_.data(), operations.size_bytes()) == 0;
}

void Program::CheckAddress(const Operation& operation) {
  const bool loads = IsLoad(operation.form.code);
  const char* role = loads ? "srcAddr" : "dstAddr";
  const Address address = LocalAddress(Space::Ub, operation.offset);
  if (std::ranges::count(faults_.problems, operation.place, &Problem::place) != 0) return;
  if (faults_.RequireAligned(role, {address}, operation.form.part)) {
    if (operation.form.code != Code::Load || operation.offset < setting_.ubBytes) return;
    faults_.Report(FindingKind::OutOfBounds, "{} is {}, but UB has {} bytes", role, FormatAddress(address),
                   setting_.ubBytes);
  }
  faults_.problems.back().place = operation.place;
}

void Program::CollectFootprints(const Dataflow& dataflow) {
  for (uint32_t i = 0; i < operations_.size(); ++i) {
    const Operation& operation = operations_[i];
    const Form form = operation.form;
    const Value mask = dataflow.SourcesOf(i).mask;
    instructions_ += !form.Has(kImplied) && form.code != Code::Barrier;
    if (form.code <= Code::Reduce && !form.Has(kImplied)) {
      const uint32_t width = LaneWidth(form);
      for (const uint64_t word : dataflow.Possible(mask).Compacted(width).words) activeLanes_ += std::popcount(word);
      lanes_ += kVectorBytes / width;
    }
    if (!IsAccess(form.code)) continue;

    CheckAddress(operation);
    if (!HasFixedFootprint(form, dataflow.IsConstant(mask))) {
      touchesMore_ = true;
      continue;
    }
    const bool usesAll = IsStore(form.code) || form.code == Code::ScalarLoad;
    const Bits used = usesAll ? Bits::All() : dataflow.Used(ResultOf(i));
    AppendRuns(operation, i, MovedBytes(form, dataflow.Possible(mask)) & used, fixedRuns_);
  }
  accesses_ = AccessesOf(operations_, fixedRuns_);
}

void Program::Lower(const Dataflow& dataflow, Value observed) {
  Allocator allocator(dataflow, registers_);
  if (Index(observed) <= operations_.size()) observed_ = allocator.Read(dataflow.Resolve(observed));
  for (auto i = static_cast<uint32_t>(operations_.size()); i-- > 0;) {
    if (!dataflow.MustRun(i)) continue;
    const Operation& operation = operations_[i];
    const auto [a, b, old, mask] = dataflow.SourcesOf(i);
    Step& step = steps_.emplace_back(Step{.form = operation.form,
                                          .a = allocator.Read(a),
                                          .b = allocator.Read(b),
                                          .old = allocator.Read(old),
                                          .mask = allocator.Read(mask),
                                          .position = i,
                                          .offset = operation.offset});
    step.result = allocator.Write(ResultOf(i));
    step.masked =
        !dataflow.IsConstant(mask) || MaskMatters(step.form, dataflow.Possible(mask), dataflow.Used(ResultOf(i)));
    step.fixedFootprint = HasFixedFootprint(step.form, dataflow.IsConstant(mask));
    if (step.form.code >= Code::Load || !faults_.problems.empty()) continue;
    PrepareCompute(step, setting_.control, faults_);
    if (!faults_.problems.empty()) faults_.problems.back().place = operation.place;
  }
  std::ranges::reverse(steps_);
}

void Program::Describe(Plan& plan) const {
  plan.OnVector(kVectorFunction, DataType::U8, 0);
  plan.work.operations = activeLanes_;
  plan.work.slots = lanes_;
  plan.problems = faults_.problems;
  plan.accesses = accesses_;
  plan.touchesMore = touchesMore_;
  if (plan.arch != Arch::V3510) plan.Unsupported("the register API needs an Ascend 950");
}

void Program::Execute(Machine& machine, const uint64_t* scalars) {
  Register* registers = registers_.data();
  Accessor accessor(machine, operations_, registers, setting_.ubBytes);
  accessor.runs.reserve(latestRuns_.size());
  for (const Step& step : steps_) {
    if (step.kernelSuffices) {
      ApplyKernel(step, registers, scalars[step.position]);
    } else if (step.form.code < Code::Load) {
      Compute(step, registers, scalars[step.position]);
    } else {
      accessor.Perform(step, scalars[step.position]);
    }
  }
  accessor.DeclareLoads();
  if (machine.isTwin || std::ranges::equal(accessor.runs, latestRuns_)) return;
  latestRuns_ = std::move(accessor.runs);
  reviewed_ = false;
}

void Program::Review(Machine& machine) {
  if (!std::exchange(reviewed_, true)) {
    std::vector<Run> runs;
    runs.reserve(fixedRuns_.size() + latestRuns_.size());
    std::ranges::merge(fixedRuns_, latestRuns_, std::back_inserter(runs), {}, &Run::operation, &Run::operation);
    hazards_ = misuse_;
    FindRaces(operations_, runs, hazards_);
    cycles_ = CyclesOf(operations_, runs, setting_.banks, machine);
  }
  machine.problems.insert(machine.problems.end(), hazards_.problems.begin(), hazards_.problems.end());
  machine.extraCycles += cycles_;
  machine.extraInstructions += std::max<uint64_t>(instructions_, 1) - 1;
}

}  // namespace ascsim::reg
