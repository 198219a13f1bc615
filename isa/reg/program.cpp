#include "isa/reg/program.h"

#include <cstring>
#include <iterator>
#include <utility>

#include "isa/reg/access.h"
#include "isa/reg/compute.h"
#include "isa/reg/dataflow.h"
#include "isa/reg/races.h"
#include "isa/reg/run_order.h"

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

// All programs of a thread share this, so that it stays in the host's cache.
struct Workspace {
  std::vector<Register> registers;
  Accessor::Buffers buffers;
};
thread_local Workspace workspace;

// Gives each value a place in the register file from its operation until its last use. After the undefined register
// comes one for each turn of a batch, for values that stay within it.
class Allocator {
 public:
  Allocator(const Dataflow& dataflow, std::span<const Turn> turns)
      : dataflow_(dataflow), turnOf_(dataflow.ValueCount()), slots_(dataflow.ValueCount()) {
    for (uint32_t i = 0; i < turns.size(); ++i) turnOf_[Index(ResultOf(turns[i].position))] = i + 1;
  }

  static bool IsOfBatch(uint32_t slot) { return slot != 0 && slot <= kLargestBatch; }

  // Turns come last to first, so the first request for a value is its last use.
  uint32_t Read(Value value, uint32_t batch) {
    uint32_t& slot = slots_[Index(value)];
    const bool isConstant = dataflow_.IsConstant(value);
    if (slot != 0 || value == Value::None || (!isConstant && !dataflow_.Used(value).Any())) return slot;
    if (turnOf_[Index(value)] > batch) return slot = turnOf_[Index(value)] - batch;
    if (isConstant) constants.emplace_back(count, dataflow_.Possible(value));
    if (isConstant || free_.empty()) return slot = count++;
    slot = free_.back();
    free_.pop_back();
    return slot;
  }

  uint32_t Write(Value value) {
    const uint32_t slot = slots_[Index(value)];
    if (slot > kLargestBatch) free_.push_back(slot);
    return slot;
  }

  uint32_t count = 1 + kLargestBatch;
  std::vector<std::pair<uint32_t, Bits>> constants;

 private:
  const Dataflow& dataflow_;
  std::vector<uint32_t> turnOf_;  // From 1.
  std::vector<uint32_t> slots_;
  std::vector<uint32_t> free_;
};

// Whether `next`, which does not depend on `step`, does the same to the registers and bytes that follow.
bool Continues(const Step& step, const Step& next) {
  const Form form = step.form;
  if (std::bit_cast<uint64_t>(form) != std::bit_cast<uint64_t>(next.form)) return false;
  const bool resultsFollow =
      Allocator::IsOfBatch(step.result) && Allocator::IsOfBatch(next.result) && next.result == step.result + 1;
  const bool bytesFollow = form.amount == kVectorBytes && next.offset == step.offset + kVectorBytes;
  if (form.code == Code::Load) return resultsFollow && bytesFollow;
  if (form.code == Code::Store) return !step.masked && !next.masked && next.a == step.a + 1 && bytesFollow;
  if (!step.kernelSuffices || !next.kernelSuffices || !resultsFollow) return false;
  const unsigned sources = SourceCount(static_cast<ElementOp>(form.mode));
  return ((step.options & kScalarA) != 0 || next.a == step.a + 1) &&
         (sources < 2 || (step.options & kScalarB) != 0 || next.b == step.b + 1) &&
         (sources < 3 || next.c == step.c + 1);
}

// How many of the steps that can go together have the scalar of the first.
size_t WithOneScalar(const Step* steps, const uint64_t* scalars) {
  if ((steps->options & (kScalarA | kScalarB)) == 0) return steps->together;
  size_t count = 1;
  while (count < steps->together && scalars[steps[count].position] == scalars[steps->position]) ++count;
  return count;
}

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
  const std::vector<Turn> turns = RunOrder(operations_, dataflow);
  Allocator allocator(dataflow, turns);
  if (Index(observed) <= operations_.size()) observed_ = allocator.Read(dataflow.Resolve(observed), UINT32_MAX);
  steps_.resize(turns.size());
  for (size_t turn = turns.size(); turn-- > 0;) {
    const auto [i, batch, level] = turns[turn];
    const Operation& operation = operations_[i];
    const auto [a, b, old, mask] = dataflow.SourcesOf(i);
    Step& step = steps_[turn] = {.form = operation.form,
                                 .a = allocator.Read(a, batch),
                                 .b = allocator.Read(b, batch),
                                 .old = allocator.Read(old, batch),
                                 .mask = allocator.Read(mask, batch),
                                 .position = i,
                                 .offset = operation.offset};
    step.result = allocator.Write(ResultOf(i));
    step.masked =
        !dataflow.IsConstant(mask) || MaskMatters(step.form, dataflow.Possible(mask), dataflow.Used(ResultOf(i)));
    step.fixedFootprint = HasFixedFootprint(step.form, dataflow.IsConstant(mask));
    if (step.form.code < Code::Load && faults_.problems.empty()) {
      PrepareCompute(step, setting_.control, faults_);
      if (!faults_.problems.empty()) faults_.problems.back().place = operation.place;
    }
    if (turn + 1 < turns.size() && turns[turn + 1].level == level && Continues(step, steps_[turn + 1]))
      step.together += steps_[turn + 1].together;
  }
  registerCount_ = allocator.count;
  constants_ = std::move(allocator.constants);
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
  auto& [file, buffers] = workspace;
  if (file.size() < registerCount_) file.resize(registerCount_);
  Register* registers = file.data();
  std::memset(registers, kUndefinedByte, sizeof(Register));
  for (const auto& [slot, bits] : constants_) (registers[slot] = {}).Mask() = bits;

  Accessor accessor(machine, operations_, registers, setting_.ubBytes, buffers);
  const Step* const end = steps_.data() + steps_.size();
  for (const Step* step = steps_.data(); step != end;) {
    const size_t count = WithOneScalar(step, scalars);
    if (step->kernelSuffices) {
      ApplyKernel(*step, registers, scalars[step->position], count);
    } else if (step->form.code < Code::Load) {
      Compute(*step, registers, scalars[step->position]);
    } else {
      accessor.Perform(*step, scalars[step->position]);
    }
    step += count;
  }
  accessor.Finish();
  if (machine.isTwin || buffers.runs == latestRuns_) return;
  latestRuns_ = buffers.runs;
  reviewed_ = false;
}

const Register& Program::Observed() const { return workspace.registers[observed_]; }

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
