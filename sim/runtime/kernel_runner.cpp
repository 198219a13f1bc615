#include "sim/runtime/kernel_runner.h"

#include <fmt/core.h>

#include <cmath>

#include "sim/runtime/core_globals.h"
#include "sim/runtime/crash_guard.h"
#include "sim/simt/unit.h"

ascsim::Live ascsimLive = {};

namespace ascsim {
namespace {

// Shared among a launch's cores, so that an endless kernel is stopped within seconds on any number of them.
constexpr Cycle kDefaultCycleBudget = 4'000'000'000;
constexpr uint32_t kMostBlocks = 65535;
constexpr uint64_t kOpsBetweenYields = 1 << 14;
constexpr int kEscaped = -1;

KernelType TypeOf(const Kernel& kernel) {
  const KernelType declared = (kernel.vector != nullptr ? kernel.vector : kernel.cube)->type;
  if (declared != KernelType::Inferred) return declared;
  if (kernel.cube == nullptr || kernel.cube->usesCore == 0)
    return kernel.vector != nullptr ? KernelType::Vector : KernelType::Cube;
  return kernel.vector != nullptr && kernel.vector->usesCore != 0 ? KernelType::Mix1To2 : KernelType::Cube;
}

BlockShape ShapeOf(KernelType type) {
  switch (type) {
    case KernelType::Cube:
    case KernelType::MixCubeOnly: return {true, 0};
    case KernelType::Mix1To1: return {true, 1};
    case KernelType::Mix1To2: return {true, 2};
    default: return {false, 1};
  }
}

bool IsPathSuffix(const std::string& path, const std::string& suffix) {
  const std::string whole = std::filesystem::path(path).lexically_normal();
  const std::string tail = std::filesystem::path(suffix).lexically_normal();
  std::error_code error;
  return whole == tail || whole.ends_with("/" + tail) || std::filesystem::equivalent(path, suffix, error);
}

// Of the reserved end of UB, the API has 2 KiB and the stack of vector functions has the rest.
uint32_t UsableUbBytes(const ChipSpec& chip, uint32_t flags) {
  const uint32_t forApi = std::min(chip.reservedUbBytes, 2048U);
  return chip.UsableBytes(Space::Ub) + ((flags & KernelFlags::kNoApiReserve) != 0 ? forApi : 0) +
         ((flags & KernelFlags::kNoStackReserve) != 0 ? chip.reservedUbBytes - forApi : 0);
}

}  // namespace

KernelRunner::KernelRunner(const SimulatorOptions& options, const GlobalMemory& gm)
    : environment(options.chip, options.schedule, options.quantum),
      checker(environment, gm, options.threads != 0 ? options.threads : std::thread::hardware_concurrency()),
      chip_("chip", environment),
      simtUnits_(std::make_shared<simt::Units>(environment, checker, chip_.Memory().L2())),
      maxCycles_(options.maxCycles),
      cyclesPerOp_(static_cast<uint64_t>(options.chip.scalar.cyclesPerOp * (1 << kFractionBits))),
      hasDrops_(!options.droppedSyncs.empty()) {
  environment.executor = &checker;
  environment.program = this;
  for (const SourceLine& line : options.droppedSyncs) drops_.push_back({line});
}

// Returns why the launch cannot run, if it cannot.
std::string KernelRunner::Prepare(const Kernel& kernel, const LaunchConfig& config) {
  const ChipSpec& spec = environment.spec;
  if (kernel.arch != Index(spec.arch)) {
    return fmt::format("{} was compiled for dav-{}, but chip {} is dav-{}", kernel.name, kernel.arch, spec.name,
                       Index(spec.arch));
  }
  if (config.blocks == 0 || config.blocks > kMostBlocks) {
    return fmt::format("{} is launched with {} blocks, outside [1, {}]", kernel.name, config.blocks, kMostBlocks);
  }
  if (kernel.vector == nullptr && kernel.cube == nullptr) return fmt::format("{} has no device code", kernel.name);
  kernel_ = &kernel;
  config_ = config;
  type_ = TypeOf(kernel);
  shape_ = spec.IsCoupled() ? BlockShape{} : ShapeOf(type_);
  if ((shape_.cube && kernel.cube == nullptr) || (shape_.vectors > 0 && kernel.vector == nullptr)) {
    return fmt::format("{} was not compiled for every kind of core that it needs", kernel.name);
  }
  if (shape_.cube && shape_.vectors > spec.vectorsPerGroup) {
    return fmt::format("{} needs {} vector cores for each cube core, and chip {} has {}", kernel.name, shape_.vectors,
                       spec.name, spec.vectorsPerGroup);
  }
  return "";
}

LaunchOutcome KernelRunner::Launch(const Kernel& kernel, const LaunchConfig& config, const void* arguments) {
  if (outcome_.status != LaunchOutcome::Status::Completed) return outcome_;
  if (std::string reason = Prepare(kernel, config); !reason.empty())
    return {LaunchOutcome::Status::CouldNotRun, reason};
  arguments_ = arguments;

  const std::vector<Core*>& cores = chip_.BeginLaunch(config.blocks, shape_);
  runs_.resize(cores.size());
  for (CoreRun& run : runs_) run.live.fetchedCode = 0;
  const ScalarSpec& scalar = environment.spec.scalar;
  const bool isCodeInL2 = !launched_.insert(&kernel).second;
  missWeight_ = std::lround((isCodeInL2 ? scalar.codeMiss : scalar.coldCodeMiss) / scalar.cyclesPerOp);
  environment.maxCycles = maxCycles_ != 0 ? maxCycles_ : kDefaultCycleBudget / cores.size();
  Checker::Rules rules;
  for (const KernelCode* code : {kernel.cube, kernel.vector}) {
    if (code == nullptr) continue;
    rules = {.autoSync = (code->flags & KernelFlags::kAutoSync) != 0, .polls = rules.polls || code->polls != 0};
    rules.flushesAtEnd = (code->flags & KernelFlags::kNoFinalFlush) == 0;
    rules.usableUbBytes = usableUbBytes_ = UsableUbBytes(environment.spec, code->flags);
  }
  rules.handsOver = rules.polls || (shape_.cube && shape_.vectors > 0);
  checker.BeginLaunch(cores, rules);
  simtUnits_->BeginLaunch();
  LaunchInfo info{kernel.name, config.blocks, environment.spec.megahertz};
  for (const Core* core : cores) info.cores.push_back({core->Name(), core->Kind(), core->Group()});
  info.meter = &environment.meter;
  environment.meter.Begin(info.cores);
  environment.isObserved = std::ranges::any_of(environment.listeners, &Listener::WantsInstructions);
  for (Listener* listener : environment.listeners) listener->OnLaunchBegin(info);

  RunGuarded();
  ascsimLive.core = nullptr;

  for (const Finding& finding : checker.EndLaunch(outcome_.status == LaunchOutcome::Status::Completed)) {
    for (Listener* listener : environment.listeners) listener->OnFinding(finding);
  }
  LaunchResult result{.cycles = chip_.LatestTime(), .completed = outcome_.status == LaunchOutcome::Status::Completed};
  result.setupCycles = chip_.SetupCycles();
  result.durationUs =
      static_cast<double>(result.cycles + result.setupCycles) / environment.spec.megahertz + chip_.OverheadUs();
  elapsedUs_ += result.durationUs;
  for (Listener* listener : environment.listeners) listener->OnLaunchEnd(result);
  return outcome_;
}

// SystemC cannot be left by an exception or restarted, so a launch that must end early jumps back here for good.
void KernelRunner::RunGuarded() {
  current_ = this;
  const CrashGuard guard(escape_);
  const int signal = sigsetjmp(escape_, 0);
  if (signal == 0 && !chip_.Run()) outcome_.status = LaunchOutcome::Status::Aborted;
  if (signal > 0) {
    ReportCrash(signal);  // The backlog may be what was cut short, and nobody will read its results.
  } else {
    checker.EndBacklog();
  }
  current_ = nullptr;
}

void KernelRunner::Abort() {
  outcome_.status = LaunchOutcome::Status::Aborted;
  siglongjmp(escape_, kEscaped);
}

void KernelRunner::Refuse(PlaceId place, const std::string& reason) {
  const Frame frame = environment.places.Line(place);
  const std::string api = environment.places.Api(place);
  outcome_ = {LaunchOutcome::Status::CouldNotRun,
              fmt::format("{}:{}: {}{}", frame.file, frame.line,
                          api.empty() || reason.starts_with(api) ? "" : api + ": ", reason)};
  siglongjmp(escape_, kEscaped);
}

void KernelRunner::ReportCrash(int signal) {
  outcome_.status = LaunchOutcome::Status::Aborted;
  std::string cause = "aborted, or reached a trap or the end of a function that must return a value";
  if (signal == SIGFPE) cause = "divided an integer by zero";
  if (signal == SIGSEGV || signal == SIGBUS) {
    cause = fmt::format("followed a wild pointer to {}, or overflowed its stack", CrashGuard::FaultAddress());
  }
  environment.findings.Add(FindingKind::Crash, Here(), fmt::format("{} {}", running_->Name(), cause),
                           "run the program under gdb to stop at the faulting statement");
}

void KernelRunner::PrepareBlock(Core& core) { checker.PrepareBlock(core); }

void KernelRunner::RunBlock(Core& core, uint32_t block) {
  const bool isCube = core.Kind() == CoreKind::Cube;
  CoreState& state = runs_[core.Id()].state;
  state = {.block = block,
           .blocks = config_.blocks,
           .subBlock = shape_.cube && !isCube ? core.SubBlock() : 0U,
           .subBlocks = isCube ? 1 : shape_.vectors,
           .dynamicUbBytes = config_.dynamicUbBytes,
           .kernelType = type_};
  std::ranges::copy(environment.spec.capacity, state.capacity);
  state.usableUbBytes = usableUbBytes_;
  running_ = &core;
  scalarFraction_ = 0;
  const ScalarSpec& scalar = environment.spec.scalar;
  ascsimLive = {.yieldAt = kOpsBetweenYields,
                .core = &state,
                .floatWeight = scalar.floatOp,
                .divisionWeight = scalar.division,
                .queueCallWeight = scalar.queueCall,
                .parameterWeight = scalar.parameter,
                .missWeight = missWeight_,
                .fetchedCode = runs_[core.Id()].live.fetchedCode | Live::kCodeAtStart};
  ResetCoreGlobals();

  (isCube ? kernel_->cube : kernel_->vector)->entry(arguments_);

  Arrive();
  runs_[core.Id()].live.fetchedCode = ascsimLive.fetchedCode;
  checker.SettleScalarStore();
  ReportLeakedModes(state);
}

void KernelRunner::ReportLeakedModes(const CoreState& state) {
  if (state.vector.counterMode) {
    environment.findings.Add(FindingKind::StateLeak, state.counterModeSetAt,
                             "the mask is still in counter mode when the kernel ends; the next kernel inherits that",
                             "call SetMaskNorm(); and ResetMask(); when the counted instructions are done");
  }
  if (state.transfer.atomic.op != AtomicOp::None) {
    environment.findings.Add(FindingKind::StateLeak, state.atomicModeSetAt,
                             "writes to GM are still atomic when the kernel ends; the next kernel inherits that",
                             "call DisableDmaAtomic(); after the last atomic copy");
  }
}

void KernelRunner::Suspend(Core& core) {
  checker.SettleScalarStore();
  CoreRun& run = runs_[core.Id()];
  run.live = ascsimLive;
  run.scalarFraction = scalarFraction_;
  SaveCoreGlobals(run.globals);
}

void KernelRunner::Resume(Core& core) {
  const CoreRun& run = runs_[core.Id()];
  running_ = &core;
  ascsimLive = run.live;
  scalarFraction_ = run.scalarFraction;
  RestoreCoreGlobals(run.globals);
}

[[gnu::cold, gnu::noinline]] const SourceLine* KernelRunner::FindDrop(PlaceId place) {
  droppedPlaces_.resize(environment.places.Size());
  std::optional<const SourceLine*>& dropped = droppedPlaces_[place];
  if (dropped) return *dropped;
  dropped = nullptr;
  for (const Frame& frame : environment.places.Stack(place)) {
    for (Drop& drop : drops_) {
      if (frame.line != drop.line.line || !IsPathSuffix(frame.file, drop.line.file)) continue;
      drop.matched = true;
      dropped = &drop.line;
    }
  }
  return *dropped;
}

std::vector<SourceLine> KernelRunner::UnmatchedDrops() const {
  std::vector<SourceLine> lines;
  for (const Drop& drop : drops_) {
    if (!drop.matched) lines.push_back(drop.line);
  }
  return lines;
}

}  // namespace ascsim
