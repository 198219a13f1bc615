#include "models/chip.h"

#include <fmt/core.h>

#include <span>

#include "models/deadlock.h"

// SystemC's library refers to this, though the user's own main runs the simulation.
extern "C" [[gnu::weak]] int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

namespace ascsim {

Chip::Chip(const sc_core::sc_module_name& name, Environment& environment)
    : sc_module(name), environment_(environment), memory_("memory", environment), crossCore_(environment) {
  for (uint32_t group = 0; group < environment.spec.groups; ++group) AddGroup(group);
}

LocalMemory* Chip::AddMemory(Space space) {
  const uint32_t size = environment_.spec.capacity[Index(space)];
  return size == 0 ? nullptr : &localMemories_.emplace_back(size, localMemories_.size());
}

void Chip::AddGroup(uint16_t group) {
  const ChipSpec& spec = environment_.spec;
  auto first = std::make_unique<Core>(fmt::format("aic{}", group).c_str(),
                                      spec.IsCoupled() ? CoreKind::Coupled : CoreKind::Cube, group, 0, *this);
  for (unsigned space = Index(Space::L1); space < kLocalSpaceCount; ++space) {
    first->memories[space] = AddMemory(static_cast<Space>(space));
  }
  if (spec.IsCoupled()) first->memories[Index(Space::Ub)] = AddMemory(Space::Ub);

  const bool sharesUb = spec.paths[Index(Space::L0C)][Index(Space::Ub)].has_value();
  const bool sharesL1 = spec.paths[Index(Space::Ub)][Index(Space::L1)].has_value();
  for (uint32_t sub = 0; sub < spec.vectorsPerGroup; ++sub) {
    Core& core = *vectors_.emplace_back(
        std::make_unique<Core>(fmt::format("aiv{}_{}", group, sub).c_str(), CoreKind::Vector, group, sub, *this));
    core.memories[Index(Space::Ub)] = AddMemory(Space::Ub);
    core.memories[Index(Space::Registers)] = AddMemory(Space::Registers);
    core.memories[Index(Space::Mailbox)] = first->memories[Index(Space::Mailbox)];
    if (sharesL1) core.memories[Index(Space::L1)] = first->memories[Index(Space::L1)];
    if (sharesUb) first->memories[Index(sub == 0 ? Space::Ub : Space::SecondUb)] = core.memories[Index(Space::Ub)];
  }
  (spec.IsCoupled() ? vectors_ : cubes_).push_back(std::move(first));
}

const std::vector<Core*>& Chip::BeginLaunch(uint32_t blocks, BlockShape shape) {
  const size_t vectorPitch = shape.cube ? environment_.spec.vectorsPerGroup : 1;
  const size_t teams = std::min<size_t>(blocks, shape.cube ? cubes_.size() : vectors_.size());
  teamSize_ = (shape.cube ? 1 : 0) + shape.vectors;
  active_.clear();
  for (size_t team = 0; team < teams; ++team) {
    if (shape.cube) active_.push_back(cubes_[team].get());
    for (size_t sub = 0; sub < shape.vectors; ++sub) active_.push_back(vectors_[team * vectorPitch + sub].get());
  }
  for (size_t id = 0; id < active_.size(); ++id) active_[id]->BeginLaunch(id);
  blocks_ = blocks;
  nextBlock_ = 0;
  nextBlockAt_ = 0;
  environment_.origin = SystemcNow();
  crossCore_.BeginLaunch(active_, blocks > teams);
  return active_;
}

bool Chip::Run() {
  for (size_t team = 0; team * teamSize_ < active_.size(); ++team) StartNextBlock(team);
  sc_core::sc_start();
  if (!std::ranges::all_of(active_, &Core::IsIdle)) {
    ReportDeadlock(active_, crossCore_, environment_);
    return false;
  }
  crossCore_.EndLaunch();
  return true;
}

Cycle Chip::LatestTime() const {
  Cycle latest = 0;
  for (const Core* core : active_) latest = std::max(latest, core->Now());
  return latest;
}

Cycle Chip::SetupCycles() const {
  const LaunchSpec& launch = environment_.spec.launch;
  return launch.setup + Cycle{launch.setupPerGroup} * active_.back()->Group();
}

double Chip::OverheadUs() const {
  const LaunchSpec& launch = environment_.spec.launch;
  return launch.overheadUs + launch.perGroupUs * (active_.back()->Group() + 1);
}

void Chip::StartNextBlock(size_t team) {
  const std::span cores = std::span(active_).subspan(team * teamSize_, teamSize_);
  Cycle time = nextBlockAt_;
  const Cycle setup = nextBlock_ == team ? 0 : environment_.spec.launch.laterSetup;
  for (const Core* core : cores) time = std::max(time, core->Now() + setup);
  for (Core* core : cores) environment_.program->PrepareBlock(*core);
  for (Core* core : cores) core->StartBlock(nextBlock_, time);
  ++nextBlock_;
  nextBlockAt_ = time + environment_.spec.launch.blockInterval;
}

void Chip::OnBlockEnded(Core& core) {
  const size_t team = core.Id() / teamSize_;
  if (nextBlock_ < blocks_ &&
      std::ranges::all_of(std::span(active_).subspan(team * teamSize_, teamSize_), &Core::IsIdle)) {
    StartNextBlock(team);
  }
}

}  // namespace ascsim
