// Setting up a Matmul object, and carrying out its calls on the cube core itself.
#include "sim/matmul/driver.h"

#include <algorithm>
#include <utility>

#include "ascsim/runtime.h"
#include "sim/matmul/rules.h"

namespace ascsim::matmul {
namespace {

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
      {&Given::isBias, &Fixed::isBias},
      {&Given::iterateOrder, &Fixed::iterateOrder},
      {&Given::mxTypePara, &Fixed::mxTypePara}};
  for (const auto& [given, fixed] : kFields) {
    if (constants.*fixed != -1) tiling.*given = constants.*fixed;
  }
  const MatmulConfig& config = constants.cfg;
  if (!config.doSpecialBasicBlock) return;
  const auto fix = [](int32_t& field, uint32_t value) { field = value != 0 ? static_cast<int32_t>(value) : field; };
  fix(tiling.singleCoreM, config.singleCoreM);
  fix(tiling.singleCoreN, config.singleCoreN);
  fix(tiling.singleCoreK, config.singleCoreK);
  fix(tiling.stepM, config.stepM);
  fix(tiling.stepN, config.stepN);
}

}  // namespace

Driver& Driver::For(Object& object, const Command& command) {
  RequireOfCall(object.driver != nullptr, "this Matmul object has no tiling",
                "Pass one to REGIST_MATMUL_OBJ or to Init.");
  CheckCommand(object.job, command);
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

// Every core makes the call. The cube core's own operands count, and the vector cores' calls only order it.
void Driver::MultiplyBesideVectors(Engine& engine, const Job& job, const Command& command, const Target& own) {
  const uint32_t vectors = VectorCoresInBlock();
  Target targets[2];
  for (uint32_t i = 0; i < vectors; ++i) targets[i] = Channel::OfThisBlock().Receive(i).target;
  const bool toUb = SpaceOf(own.output.data.address) == Space::Ub;
  if (!command.isFake) engine.MultiplyAll(this, job, {toUb ? targets : &own, toUb ? vectors : 1});
  for (uint32_t i = 0; i < vectors; ++i) Channel::Answer(i);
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
      if (job.kind->isDualMaster) {
        MultiplyBesideVectors(engine, job, command, target);
      } else if (!command.isFake) {
        engine.MultiplyAll(this, job, {&target, 1});
      }
      break;
    case Call::IterateBatch:
      for (int64_t round = 0; round < command.batch.rounds; ++round) {
        engine.MultiplyBatch(this, job, command.batch, round, target, command.accumulates);
      }
      break;
    case Call::End: engine.Settle(AwaitAndRelease); break;
    default:
      if (!job.kind->isDualMaster) rt::Unsupported("this Matmul call is for vector cores, not for ASCENDC_CUBE_ONLY");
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
  job.changedBy = 0;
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
