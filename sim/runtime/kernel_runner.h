// Runs a compiled kernel on the chip's cores, and is what its calls into ascsim::rt arrive at.
#pragma once

#include <csetjmp>
#include <set>
#include <vector>

#include "models/chip.h"
#include "sim/check/checker.h"
#include "sim/runtime/simulator.h"

namespace ascsim {
namespace simt {
class Units;
}

class KernelRunner final : public Program {
 public:
  KernelRunner(const SimulatorOptions& options, const GlobalMemory& gm);

  LaunchOutcome Launch(const Kernel& kernel, const LaunchConfig& config, const void* arguments);
  L2Cache& L2() { return chip_.Memory().L2(); }
  simt::Units& SimtUnits() const { return *simtUnits_; }
  const LaunchConfig& Config() const { return config_; }
  double ElapsedUs() const { return elapsedUs_; }
  std::vector<SourceLine> UnmatchedDrops() const;

  // The runner of the launch in progress.
  static KernelRunner& Current() { return *current_; }
  Core& RunningCore() const { return *running_; }

  [[gnu::always_inline]] PlaceId Here() {
    if (ascsimLive.site == nullptr) [[unlikely]]
      return ascsimLive.context;
    return environment.places.Enter(ascsimLive.context, *ascsimLive.site);
  }
  // Every call from a kernel starts here: it charges the scalar work done since the last one.
  [[gnu::always_inline]] PlaceId Arrive() {
    const PlaceId place = Here();
    if (ascsimLive.scalarOps != 0) {
      scalarFraction_ += std::exchange(ascsimLive.scalarOps, 0) * cyclesPerOp_;
      running_->Spend(scalarFraction_ >> kFractionBits);
      scalarFraction_ &= (1 << kFractionBits) - 1;
    }
    running_->KeepPace(place);
    return place;
  }
  // Null unless the syncs at this place are dropped.
  const SourceLine* DropAt(PlaceId place) { return hasDrops_ ? FindDrop(place) : nullptr; }

  [[noreturn]] void Abort() override;
  [[noreturn]] void Refuse(PlaceId place, const std::string& reason) override;

  Environment environment;
  Checker checker;

 private:
  static constexpr unsigned kFractionBits = 8;
  struct CoreRun {
    CoreState state;
    Live live = {};
    uint64_t scalarFraction = 0;
    std::vector<std::byte> globals;
  };
  struct Drop {
    SourceLine line;
    bool matched = false;
  };

  void PrepareBlock(Core& core) override;
  void RunBlock(Core& core, uint32_t block) override;
  void Suspend(Core& core) override;
  void Resume(Core& core) override;

  std::string Prepare(const Kernel& kernel, const LaunchConfig& config);
  void RunGuarded();
  void ReportCrash(int signal);
  void ReportLeakedModes(const CoreState& state);
  const SourceLine* FindDrop(PlaceId place);

  [[gnu::visibility("hidden")]] static inline KernelRunner* current_ = nullptr;
  Chip chip_;
  std::shared_ptr<simt::Units> simtUnits_;
  const Cycle maxCycles_;
  uint32_t usableUbBytes_ = 0;
  const uint64_t cyclesPerOp_;
  const bool hasDrops_;
  std::vector<Drop> drops_;
  std::vector<std::optional<const SourceLine*>> droppedPlaces_;
  double elapsedUs_ = 0;
  std::set<const Kernel*> launched_;

  // Of the launch in progress.
  const Kernel* kernel_ = nullptr;
  LaunchConfig config_ = {};
  const void* arguments_ = nullptr;
  KernelType type_ = KernelType::Vector;
  BlockShape shape_;
  uint64_t missWeight_ = 0;
  std::vector<CoreRun> runs_;
  Core* running_ = nullptr;
  uint64_t scalarFraction_ = 0;
  LaunchOutcome outcome_;
  sigjmp_buf escape_;
};

}  // namespace ascsim
