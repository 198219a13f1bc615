// Setting up a Matmul object, checking its calls, and carrying them out on the cube core itself.
#include "sim/matmul/driver.h"

#include <algorithm>
#include <utility>

#include "ascsim/runtime.h"

namespace ascsim::matmul {
namespace {

void RequireOfCall(bool holds, const char* problem, const char* fix) {
  if (!holds) rt::Abort(FindingKind::BadParameter, fix, "%s", problem);
}

void RefuseMode(bool isAskedFor, const char* mode) {
  if (isAskedFor) rt::Unsupported("Matmul with %s is not simulated", mode);
}

void CheckKind(const Kind& kind) {
  const MatmulConfig& config = kind.constants.cfg;
  if (ChipArch() == Arch::V2002) rt::Unsupported("Matmul is simulated on the 910B and the 950, but not on the 310P");
  RefuseMode(config.intraBlockPartSum, "intraBlockPartSum");
  RefuseMode(config.isCO1Shared, "isCO1Shared");
  RefuseMode(config.bmmOutMode != SINGLE_BATCH, "a bmmOutMode other than SINGLE_BATCH");
  for (const CubeFormat format : {kind.inputs[kA].format, kind.inputs[kB].format, kind.c.format}) {
    RefuseMode(format >= CubeFormat::ZN && format <= CubeFormat::NN, "the format ZN, ZZ or NN");
    if (format == CubeFormat::COLUMN_MAJOR && ChipArch() != Arch::V3510)
      rt::Unsupported("CubeFormat::COLUMN_MAJOR needs a 950");
  }
}

void ApplyConstants(TCubeTiling& tiling, const MatmulApiStaticTiling& constants) {
  using Fixed = MatmulApiStaticTiling;
  using Given = TCubeTiling;
  static constexpr std::pair<int32_t Given::*, int32_t Fixed::*> kFields[] = {
      {&Given::M, &Fixed::M},
      {&Given::N, &Fixed::N},
      {&Given::Ka, &Fixed::Ka},
      {&Given::Kb, &Fixed::Kb},
      {&Given::singleCoreM, &Fixed::singleCoreM},
      {&Given::singleCoreN, &Fixed::singleCoreN},
      {&Given::singleCoreK, &Fixed::singleCoreK},
      {&Given::baseM, &Fixed::baseM},
      {&Given::baseN, &Fixed::baseN},
      {&Given::baseK, &Fixed::baseK},
      {&Given::depthA1, &Fixed::depthA1},
      {&Given::depthB1, &Fixed::depthB1},
      {&Given::stepM, &Fixed::stepM},
      {&Given::stepN, &Fixed::stepN},
      {&Given::stepKa, &Fixed::stepKa},
      {&Given::stepKb, &Fixed::stepKb},
      {&Given::dbL0A, &Fixed::dbL0A},
      {&Given::dbL0B, &Fixed::dbL0B},
      {&Given::dbL0C, &Fixed::dbL0C},
      {&Given::iterateOrder, &Fixed::iterateOrder},
      {&Given::mxTypePara, &Fixed::mxTypePara}};
  for (const auto& [given, fixed] : kFields) {
    if (constants.*fixed != -1) tiling.*given = constants.*fixed;
  }
}

void CheckInputs(const Job& job) {
  const Kind& kind = *job.kind;
  const TCubeTiling& tiling = job.tiling;
  RequireOfCall(std::min({tiling.baseM, tiling.baseN, tiling.baseK, tiling.stepM, tiling.stepN, tiling.stepKa,
                          tiling.stepKb, tiling.depthA1, tiling.depthB1}) > 0,
                "the tiling's base sizes, steps and depths must be positive",
                "Check that GetTiling returned 0, and that the kernel copies the whole tiling.");
  RequireOfCall(IsSet(job.inputs[kA]) && IsSet(job.inputs[kB]), "this Matmul object has no A or no B",
                "Call SetTensorA and SetTensorB first.");
  for (const Role role : {kA, kB}) {
    // A transposed block of 16-bit elements takes the same room, so the chip gets it right all the same.
    RequireOfCall(
        !job.inputs[role].transposed || kind.inputs[role].mayTranspose || BitsOf(kind.inputs[role].type) == 16,
        "an operand is set as transposed, but its MatmulType has ISTRANS false", "Set ISTRANS to true.");
  }
  RequireOfCall(!kind.isScaled || (IsSet(job.inputs[kScaleA]) && IsSet(job.inputs[kScaleB])),
                "an MX product has no scales", "Call SetTensorScaleA and SetTensorScaleB first.");
  RequireOfCall(!kind.isScaled || tiling.baseK % kScaledK == 0, "baseK must be a multiple of 64 with MX scales",
                "Call SetMadType(MatrixMadType::MXMODE) before GetTiling.");
  RequireOfCall(!kind.isSparse || (IsSet(job.inputs[kSparseIndex]) && job.inputs[kB].transposed),
                "a sparse product needs an index and a transposed B", "Call SetSparseIndex, and SetTensorB(b, true).");
}

void CheckBatch(const Job& job, const Command& command) {
  const Batch& batch = command.batch;
  const TCubeTiling& tiling = job.tiling;
  RequireOfCall(batch.a != 0 && batch.b != 0 && (batch.a % batch.b == 0 || batch.b % batch.a == 0),
                "batchA and batchB must be positive, and one a multiple of the other",
                "On the cube core, call SetBatchNum first.");
  RequireOfCall(command.output.data.address != 0, "IterateNBatch has nowhere to write", "Call SetWorkspace first.");
  RefuseMode(job.kind->c.layout != LayoutMode::NORMAL && tiling.CLayoutInfoG == 1 &&
                 std::max(tiling.ALayoutInfoG, tiling.BLayoutInfoG) > 1,
             "a batch that is summed along G");
  RefuseMode(job.kind->isScaled, "a batch of MX products");
  RefuseMode(job.kind->c.format == CubeFormat::COLUMN_MAJOR, "a batch of column-major results");
  RefuseMode(SpaceOf(job.inputs[kA].data.address) == Space::Ub || SpaceOf(job.inputs[kB].data.address) == Space::Ub,
             "a batch whose operands lie in UB");
}

}  // namespace

Driver& Driver::For(Object& object, const Command& command) {
  RequireOfCall(object.driver != nullptr, "this Matmul object has no tiling",
                "Pass one to REGIST_MATMUL_OBJ or to Init.");
  const Job& job = object.job;
  const Call call = command.call;
  if (call == Call::Iterate || call == Call::IterateBatch || (call == Call::IterateAll && !command.isFake))
    CheckInputs(job);
  if (call == Call::IterateBatch) CheckBatch(job, command);
  RefuseMode(call == Call::Iterate && ConfigOf(job).scheduleType == ScheduleType::OUTER_PRODUCT,
             "Iterate and OUTER_PRODUCT");
  RefuseMode(call == Call::IterateAll && ConfigOf(job).isPartialOutput, "IterateAll and isPartialOutput");
  RequireOfCall(command.output.atomic <= Index(AtomicOp::Min), "enAtomic must be 0, 1, 2 or 3", nullptr);
  return *object.driver;
}

bool Driver::Advance(Object& object) {
  if (std::exchange(object.restarts, false)) nextTile_ = 0;
  if (nextTile_ >= CountTiles(object.job)) return false;
  tile_ = TileAt(object.job, nextTile_++);
  return true;
}

const Tile& Driver::CurrentTile() const {
  RequireOfCall(tile_.has_value(), "GetTensorC has no block to take", "Call Iterate first.");
  return *tile_;
}

uint64_t Driver::RunOnCube(Object& object, const Command& command) {
  const Job& job = object.job;
  Engine& engine = Channel::OfThisBlock().CurrentEngine();
  hasRunOnCube_ = true;
  const Target target = {command.output, SpaceOf(command.output.data.address) != Space::Gm, 0, job.subBlock};
  RefuseMode(
      std::ranges::any_of(job.inputs, [](const Input& input) { return SpaceOf(input.data.address) == Space::Ub; }),
      "an input in UB and no vector core to send it");
  switch (command.call) {
    case Call::Iterate:
      if (!Advance(object)) return 0;
      engine.Multiply(this, job, *tile_, command.accumulates, command.output.data);
      return 1;
    case Call::GetTensorC:
      RequireOfCall(command.output.data.address != 0, "on the cube core, GetTensorC needs a destination", nullptr);
      engine.CopyOut(this, job, CurrentTile(), target);
      break;
    case Call::IterateAll:
      if (!command.isFake) engine.MultiplyAll(this, job, {&target, 1});
      break;
    case Call::IterateBatch:
      for (int64_t round = 0; round < command.batch.rounds; ++round) {
        engine.MultiplyBatch(this, job, command.batch, round, target, command.accumulates);
      }
      break;
    case Call::End: engine.Settle(AwaitAndRelease); break;
    default: rt::Unsupported("this Matmul call is for vector cores, and not for ASCENDC_CUBE_ONLY");
  }
  return 0;
}

}  // namespace ascsim::matmul

namespace ascsim::rt {

void InitMatmul(matmul::Object& object, const TCubeTiling* tiling) {
  matmul::Job& job = object.job;
  matmul::CheckKind(*job.kind);
  // Without any tiling, Init is still to come.
  if (tiling == nullptr && job.kind->constants.singleCoreM == -1) return;
  job.tiling = tiling != nullptr ? *tiling : TCubeTiling();
  matmul::ApplyConstants(job.tiling, job.kind->constants);
  const TCubeTiling& t = job.tiling;
  job.single = {t.singleCoreM, t.singleCoreN, t.singleCoreK};
  job.orgM = t.M > 0 ? t.M : t.singleCoreM;
  job.orgN = t.N > 0 ? t.N : t.singleCoreN;
  job.orgKa = t.Ka > 0 ? t.Ka : t.singleCoreK;
  job.orgKb = t.Kb > 0 ? t.Kb : t.singleCoreK;
  job.orgKc = 0;
  for (matmul::Input& input : job.inputs) ++input.version;
  object.restarts = true;
  if (object.driver == nullptr) object.driver = new matmul::Driver;
}

void DestroyMatmul(matmul::Object& object) {
  if (object.driver->HasRunOnCube() && ascsimLive.core != nullptr) matmul::Channel::OfThisBlock().SettleEngine();
  delete std::exchange(object.driver, nullptr);
}

uint64_t IssueOnCube(matmul::Object& object, const matmul::Command& command) {
  return matmul::Driver::For(object, command).RunOnCube(object, command);
}

}  // namespace ascsim::rt
