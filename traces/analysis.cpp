#include "traces/analysis.h"

#include <algorithm>

#include "traces/sources.h"

namespace ascsim {
namespace {

// Where the verdict draws its lines. They choose words, and no figure depends on them.
constexpr double kSaturated = 0.6;
constexpr double kNotable = 0.25;
constexpr double kUnbalanced = 0.7;

struct Load {
  const CoreRow* side = nullptr;
  Pipe pipe = Pipe::S;
  double share = 0;
};

Load BusiestPipe(const LaunchRecord& launch) {
  Load busiest;
  for (const CoreRow& side : launch.sides) {
    for (const Pipe pipe : kPipes) {
      // A side that ends early cannot bound the launch, however hard it works until then.
      const double share = Ratio(side.tally.Active(pipe), side.running) * Ratio(side.longest, launch.cycles);
      if (share > busiest.share) busiest = {&side, pipe, share};
    }
  }
  return busiest;
}

const char* Role(Pipe pipe) {
  constexpr const char* kRoles[kPipeCount] = {"the scalar unit", "the vector unit", "the cube unit", "loads into L0",
                                              "copies in",       "copies out",      "Fixpipe"};
  return kRoles[Index(pipe)];
}

std::string Percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

// Why a pipe that is always at work may still do little, or "".
std::string Inefficiency(const Tally& tally, Pipe pipe) {
  for (const Stall stall : {Stall::Bandwidth, Stall::BankConflict, Stall::CacheMiss, Stall::Barrier}) {
    const double share = Ratio(tally.On(pipe).stalled[Index(stall)], tally.Active(pipe));
    const bool isPartOfActive = stall != Stall::Barrier || pipe != Pipe::S;
    if (share >= kNotable && isPartOfActive) {
      return fmt::format(", {} of that in {} stalls", Percent(share), NameOf(stall));
    }
  }
  const Arithmetic& unit = pipe == Pipe::M ? tally.cube : tally.vector;
  const double lanes = Ratio(unit.operations, unit.slots);
  if ((pipe == Pipe::V || pipe == Pipe::M) && unit.slots > 0 && lanes <= 1 - kNotable) {
    return fmt::format(", with {} of its lanes in use", Percent(lanes));
  }
  return "";
}

std::string Bound(const LaunchRecord& launch, const Load& load) {
  const std::string pipe = fmt::format("{}{}{}", launch.sides.size() > 1 ? load.side->name : "",
                                       launch.sides.size() > 1 ? " " : "", NameOf(load.pipe));
  if (load.share >= kSaturated) {
    return fmt::format("Bound by {}: {} is at work {} of the time{}", Role(load.pipe), pipe, Percent(load.share),
                       Inefficiency(load.side->tally, load.pipe));
  }
  return fmt::format("Bound by waiting: the pipes take turns, and the busiest, {}, is at work {} of the time", pipe,
                     Percent(load.share));
}

}  // namespace

double Ratio(double part, double whole) { return whole == 0 ? 0 : part / whole; }

double CubeUtilisation(const LaunchRecord& launch) {
  for (const CoreRow& side : launch.sides) {
    if (side.kind != CoreKind::Vector) return Ratio(side.tally.On(Pipe::M).busy, side.available);
  }
  return 0;
}

double Balance(const CoreRow& side) { return Ratio(side.running, static_cast<double>(side.longest) * side.cores); }

std::optional<Roofline> RooflineOf(const LaunchRecord& launch, const ChipFacts& chip) {
  Tally total;
  for (const SourceRow& function : launch.functions) total += function.tally;
  const auto bytes = static_cast<double>(total.gmRead.moved + total.gmWritten.moved);
  const double compute = std::max(total.vector.peakCycles / chip.vectorCores, total.cube.peakCycles / chip.cubeCores);
  const double l2 = bytes / chip.l2BytesPerCycle;
  const double hbm = static_cast<double>(total.hbmBytes) / chip.hbmBytesPerCycle;
  if (compute == 0 && bytes == 0) return std::nullopt;
  return Roofline{Ratio(total.vector.operations + total.cube.operations, bytes), compute, l2, hbm,
                  Ratio(std::max({compute, l2, hbm}), launch.cycles)};
}

std::vector<ProfilerFigure> ProfilerFigures(const LaunchRecord& launch, const ChipFacts& chip, CoreKind kind) {
  constexpr const char* kPrefixes[] = {"aic_", "aiv_", ""};
  constexpr const char* kPipeNames[kPipeCount] = {"scalar", "vec", "mac", "mte1", "mte2", "mte3", "fixpipe"};
  const std::vector<Pipe> pipes[] = {{Pipe::M, Pipe::S, Pipe::Mte1, Pipe::Mte2, Pipe::Mte3, Pipe::Fix},
                                     {Pipe::V, Pipe::S, Pipe::Mte2, Pipe::Mte3},
                                     {Pipe::V, Pipe::M, Pipe::S, Pipe::Mte1, Pipe::Mte2, Pipe::Mte3}};
  const CoreRow absent;
  const CoreRow& side = launch.Side(kind) != nullptr ? *launch.Side(kind) : absent;
  const auto microseconds = [&](Cycle sum) { return Ratio(sum, side.cores) / chip.megahertz; };
  // The profiler counts a core's set-up as time of its scalar unit.
  const Cycle setup = launch.Side(kind) != nullptr ? launch.setupCycles * side.cores : 0;
  const Cycle running = side.running + setup;

  const std::string prefix = kPrefixes[Index(kind)];
  std::vector<ProfilerFigure> figures = {{prefix.empty() ? "aicore_time" : prefix + "time", microseconds(running)},
                                         {prefix + "total_cycles", static_cast<double>(running)}};
  for (const Pipe pipe : pipes[Index(kind)]) {
    const Cycle active = side.tally.Active(pipe) + (pipe == Pipe::S ? setup : 0);
    figures.push_back({prefix + kPipeNames[Index(pipe)] + "_time", microseconds(active)});
    figures.push_back({prefix + kPipeNames[Index(pipe)] + "_ratio", Ratio(active, running)});
  }
  return figures;
}

std::string Verdict(const LaunchRecord& launch, const ChipFacts& chip) {
  if (!launch.completed) return "The kernel did not finish.";
  const Load load = BusiestPipe(launch);
  if (load.side == nullptr || launch.Total().Instructions() == 0) return "The kernel issued no instructions.";

  const double overhead = 1 - Ratio(launch.cycles / chip.megahertz, launch.timeUs);
  std::string sentence = Bound(launch, load);
  const uint32_t chipCores = load.side->kind == CoreKind::Cube ? chip.cubeCores : chip.vectorCores;
  if (overhead >= kSaturated) {
    sentence += fmt::format("; yet launch overhead is {} of the duration", Percent(overhead));
  } else if (Balance(*load.side) < kUnbalanced) {
    sentence += fmt::format("; the mean core ends after {} of the slowest one's time", Percent(Balance(*load.side)));
  } else if (load.side->cores < kUnbalanced * chipCores) {
    sentence += fmt::format("; it uses {} of {} cores", load.side->cores, chipCores);
  }
  if (launch.HasCriticalPath() && !launch.lines.empty()) {
    const SourceRow& line =
        *std::ranges::max_element(launch.lines, {}, [](const SourceRow& row) { return row.tally.critical; });
    sentence += fmt::format("; {} of the critical path is at {}", Percent(Ratio(line.tally.critical, launch.cycles)),
                            BriefPosition(line.position));
  }
  return sentence + '.';
}

}  // namespace ascsim
