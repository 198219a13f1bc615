#include "sim/matmul/rules.h"

#include <algorithm>
#include <utility>

#include "ascsim/runtime.h"
#include "isa/atomic_mode.h"
#include "isa/numbers/float_format.h"
#include "sim/matmul/geometry.h"
#include "sim/runtime/simulator.h"

namespace ascsim::matmul {
namespace {

// For a rule that only the vendor's sequences depend on: ours go on, and give the product.
void Expect(bool holds, const char* problem, const char* fix) {
  if (!holds) rt::Report(FindingKind::BadParameter, fix, "%s", problem);
}

bool IsBasicBlock(const MatmulConfig& config) { return config.doBasicBlock || config.doSpecialBasicBlock; }

void CheckPolicy(const Kind& kind) {
  const MatmulConfig& config = kind.constants.cfg;
  switch (kind.policy) {
    case Policy::Whole: return;
    case Policy::NBuffer33:
      return Expect(config.doMultiDataLoad && !kind.isServed && !kind.inputs[kA].isInL1 && !kind.inputs[kB].isInL1,
                    "NBuffer33MatmulPolicy needs the MDL template, ASCENDC_CUBE_ONLY, and A and B in GM", nullptr);
    case Policy::SplitM:
    case Policy::SplitN:
      return Expect(kind.isShared, "a policy that splits results needs IBSHARE on both A and B", nullptr);
    default:
      Expect(config.doNorm || config.doMultiDataLoad, "a triangular policy needs the Norm or MDL template", nullptr);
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

// The options that leave code out of the vendor's library.
void CheckSwitches(const Job& job, const Command& command) {
  const MatmulConfig& config = ConfigOf(job);
  const auto allows = [&](bool isEnabled, Setter setter) { return isEnabled || (job.changedBy & setter) == 0; };
  Expect(allows(config.enableSetOrgShape, kSetOrgShape), "SetOrgShape is used, but enableSetOrgShape is false",
         nullptr);
  Expect(allows(config.enableSetTail, kSetTail), "SetTail is used, but enableSetTail is false", nullptr);
  Expect(allows(config.enableSetDefineData, kSetSelfDefineData),
         "SetSelfDefineData is used, but enableSetDefineData is false", nullptr);
  Expect(config.enableQuantVector || (!job.hasQuantScalar && !IsSet(job.inputs[kQuantVector])),
         "a quantisation parameter is set, but enableQuantVector is false", nullptr);
  Expect(job.tiling.isBias != 0 || !IsSet(job.inputs[kBias]), "a bias is set, but the tiling's isBias is 0",
         "Call EnableBias(true) before GetTiling.");

  const bool isNBatch = command.call == Call::IterateBatch && command.batch.isNBatch;
  Expect(!isNBatch || config.isNBatch, "IterateNBatch is called, but isNBatch is false", nullptr);
  const IterateMode mode = command.call == Call::Iterate      ? ITERATE_MODE_NORMAL
                           : command.call == Call::IterateAll ? ITERATE_MODE_ALL
                           : isNBatch                         ? ITERATE_MODE_N_BATCH
                                                              : ITERATE_MODE_BATCH;
  Expect((config.iterateMode & mode) != 0, "the config's iterateMode leaves this call out", nullptr);
}

// The options that suit only some tilings.
void CheckTiling(const Job& job) {
  const MatmulConfig& config = ConfigOf(job);
  const TCubeTiling& t = job.tiling;
  if (IsBasicBlock(config)) {
    Expect(std::cmp_equal(config.basicM, t.baseM) && std::cmp_equal(config.basicN, t.baseN) &&
               std::cmp_equal(config.basicK, t.baseK),
           "the BasicBlock template's sizes differ from the tiling's baseM, baseN and baseK",
           "Pass them to SetFixSplit.");
    Expect(job.single.m % t.baseM == 0 && job.single.n % t.baseN == 0 && job.single.k % t.baseK == 0,
           "the BasicBlock template takes no tail blocks", "Use the Norm or MDL template.");
  }
  if (config.doMultiDataLoad && config.doMTE2Preload != 0) {
    Expect(job.single.k / t.baseK <= (config.doMTE2Preload == kPreloadsM ? t.stepKa : t.stepKb),
           "doMTE2Preload needs all of K in one L1 buffer", "Raise stepKa for the value 1, or stepKb for 2.");
  }
  if (config.isA2B2Shared) {
    constexpr uint64_t kMostBytes = 32 << 10;
    Expect(BytesOf(job.kind->inputs[kA].type, int64_t{t.baseM} * t.baseK) <= kMostBytes &&
               BytesOf(job.kind->inputs[kB].type, int64_t{t.baseN} * t.baseK) <= kMostBytes,
           "isA2B2Shared takes base blocks of at most 32 KiB", "Make baseK smaller.");
  }
  Expect(job.kind->policy != Policy::SplitN || (job.single.m <= t.baseM && job.single.n <= t.baseN),
         "SplitNMatmulPolicy takes one base block for each core", nullptr);
}

void CheckBatch(const Job& job, const Command& command) {
  const Batch& batch = command.batch;
  const MatmulConfig& config = ConfigOf(job);
  RequireOfCall(batch.a != 0 && batch.b != 0 && (batch.a % batch.b == 0 || batch.b % batch.a == 0),
                "batchA and batchB must be positive, and one a multiple of the other",
                "On the cube core, call SetBatchNum first.");
  RequireOfCall(command.output.data.address != 0, "IterateNBatch has nowhere to write", "Call SetWorkspace first.");
  RequireOfCall(ProductsPerRound(batch) % ProductsPerResult(job) == 0,
                "the batch is summed along G, but does not hold whole groups", "Make it a multiple of G.");
  Expect(batch.strideC == 0, "matrixStrideC is reserved", "Pass 0.");
  RefuseMode(job.kind->isScaled, "a batch of MX products");
  RefuseMode(job.kind->c.format == CubeFormat::COLUMN_MAJOR, "a batch of column-major results");
  RefuseMode(SpaceOf(job.inputs[kA].data.address) == Space::Ub || SpaceOf(job.inputs[kB].data.address) == Space::Ub,
             "a batch whose operands lie in UB");

  Expect(config.doNorm, "batches need the Norm template", "Use CFG_NORM or GetNormalConfig.");
  Expect(config.isBiasBatch || config.batchMode != BatchMode::SINGLE_LARGE_THAN_L1,
         "SINGLE_LARGE_THAN_L1 needs a bias for each product", "Set isBiasBatch.");
  const auto bytesInL1 = [&](Role role, int64_t outer) {
    return job.kind->inputs[role].isInL1 ? 0 : BytesOf(job.kind->inputs[role].type, outer * job.single.k);
  };
  const uint64_t a = bytesInL1(kA, job.single.m), b = bytesInL1(kB, job.single.n);
  const uint64_t room = CurrentChip().capacity[Index(Space::L1)];
  Expect(config.batchMode != BatchMode::BATCH_LESS_THAN_L1 || batch.a * a + batch.b * b <= room,
         "batchMode is BATCH_LESS_THAN_L1, but the batch does not fit L1", "Use BATCH_LARGE_THAN_L1.");
  Expect(config.batchMode != BatchMode::BATCH_LARGE_THAN_L1 || a + b <= room,
         "batchMode is BATCH_LARGE_THAN_L1, but one product does not fit L1", "Use SINGLE_LARGE_THAN_L1.");
}

}  // namespace

void RequireOfCall(bool holds, const char* problem, const char* fix) {
  if (!holds) rt::Abort(FindingKind::BadParameter, fix, "%s", problem);
}

void RefuseMode(bool isAskedFor, const char* mode) {
  if (isAskedFor) rt::Unsupported("Matmul with %s is not simulated", mode);
}

void CheckKind(const Kind& kind) {
  const MatmulConfig& config = kind.constants.cfg;
  const bool isOn950 = ChipArch() == Arch::V3510;
  if (ChipArch() == Arch::V2002) rt::Unsupported("Matmul is simulated on the 910B and the 950, but not on the 310P");
  RefuseMode(config.intraBlockPartSum, "intraBlockPartSum");
  RefuseMode(config.isCO1Shared, "isCO1Shared");
  RefuseMode(config.bmmOutMode != SINGLE_BATCH, "a bmmOutMode other than SINGLE_BATCH");
  RefuseMode(BitsOf(kind.inputs[kA].type) == 16 && kind.inputs[kB].type == DataType::I8, "anti-quantisation of B");
  if (config.enableRelu && !isOn950) rt::Unsupported("Matmul's enableRelu needs a 950");
  for (const CubeFormat format : {kind.inputs[kA].format, kind.inputs[kB].format, kind.c.format}) {
    RefuseMode(format >= CubeFormat::ZN && format <= CubeFormat::NN, "the format ZN, ZZ or NN");
    if (format == CubeFormat::COLUMN_MAJOR && !isOn950) rt::Unsupported("CubeFormat::COLUMN_MAJOR needs a 950");
  }

  CheckPolicy(kind);
  RequireOfCall(!config.isEnableChannelSplit || (kind.c.format == CubeFormat::NZ && kind.c.type == DataType::F32),
                "isEnableChannelSplit needs a C of floats in NZ", nullptr);
  Expect(config.doMTE2Preload <= kPreloadsN, "doMTE2Preload must be 0, 1 or 2", nullptr);
  Expect(!config.doSpecialMDL || !config.doMultiDataLoad, "doSpecialMDL excludes doMultiDataLoad", nullptr);
  Expect(!config.isPartialOutput || config.doMultiDataLoad, "isPartialOutput needs the MDL template", nullptr);
  const CubeFormat a = kind.inputs[kA].format;
  Expect(!IsBasicBlock(config) || (IsFloat(kind.inputs[kA].type) && a != CubeFormat::SCALAR && a != CubeFormat::VECTOR),
         "the BasicBlock template takes only matrices of floating-point numbers", "Use the Norm or MDL template.");
  if (config.scheduleType == ScheduleType::OUTER_PRODUCT) {
    Expect(kind.cIsInGm && config.iterateOrder != IterateOrder::UNDEF && (config.doNorm || config.doMultiDataLoad),
           "OUTER_PRODUCT needs the Norm or MDL template, an iterateOrder, and C in GM", nullptr);
  }
  if (kind.isDualMaster) {
    RequireOfCall(VectorCoresInBlock() == 1 || (VectorCoresInBlock() == 2 && kind.isShared),
                  "enableMixDualMaster needs a mixed kernel, and with two vector cores IBSHARE on A and B", nullptr);
  }
}

void CheckCommand(const Job& job, const Command& command) {
  const MatmulConfig& config = ConfigOf(job);
  const Call call = command.call;
  RequireOfCall(!job.kind->isDualMaster || call == Call::IterateAll || call == Call::Wait || call == Call::End,
                "with enableMixDualMaster, only IterateAll gives results", nullptr);
  RequireOfCall(command.output.atomic <= Index(AtomicOp::Min), "enAtomic must be 0, 1, 2 or 3", nullptr);
  Expect(call != Call::GetTensorC || config.enableGetTensorC, "GetTensorC is called, but enableGetTensorC is false",
         nullptr);
  if (call != Call::Iterate && call != Call::IterateBatch && (call != Call::IterateAll || command.isFake)) return;

  CheckInputs(job);
  CheckSwitches(job, command);
  CheckTiling(job);
  if (call == Call::IterateBatch) CheckBatch(job, command);
  RefuseMode(call == Call::Iterate && config.scheduleType == ScheduleType::OUTER_PRODUCT, "Iterate and OUTER_PRODUCT");
  RefuseMode(call == Call::IterateAll && config.isPartialOutput, "IterateAll and isPartialOutput");
  Expect(call == Call::IterateAll || job.kind->policy != Policy::NBuffer33, "NBuffer33MatmulPolicy needs IterateAll",
         nullptr);
  const bool isOneBlock = job.single.m <= job.tiling.baseM && job.single.n <= job.tiling.baseN;
  RequireOfCall(!command.accumulates || command.output.data.address != 0 || isOneBlock,
                "enPartialSum needs a C of one base block", "Make singleCoreM equal baseM, and singleCoreN baseN.");
}

void CheckTogether(std::span<Object* const> objects) {
  const MatmulConfig& first = ConfigOf(objects.front()->job);
  for (const Object* object : objects) {
    const MatmulConfig& config = ConfigOf(object->job);
    RequireOfCall(config.enableMixDualMaster == first.enableMixDualMaster && config.isA2B2Shared == first.isA2B2Shared,
                  "the Matmul objects differ in enableMixDualMaster or isA2B2Shared", "Give all the same value.");
  }
}

}  // namespace ascsim::matmul
