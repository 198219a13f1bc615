#include "sim/check/races.h"

#include <fmt/core.h>

#include "isa/c_wording.h"

namespace ascsim {
namespace {

FindingKind KindOf(const Record& first, const Record& second) {
  if (!first.Writes()) return FindingKind::RaceWar;
  const bool secondReads = second.mode == AccessMode::Read || second.mode == AccessMode::Update;
  return secondReads ? FindingKind::RaceRaw : FindingKind::RaceWaw;
}

constexpr const char* kEarlier[] = {"the earlier instruction", "a thread of another block"};

const char* VerbOf(const Record& record) {
  return record.mode == AccessMode::Atomic ? "atomically updates" : record.Writes() ? "writes" : "reads";
}

}  // namespace

void RaceReporter::BeginLaunch(const std::vector<Core*>& cores, bool polls) {
  cores_ = cores;
  polls_ = polls;
  fixes_.clear();
  overtakingReads_.clear();
}

// The kind of a race follows the order that the author meant, not the order of this run.
bool RaceReporter::ProgramHasLaterFirst(const Race& race) const {
  const Record& earlier = race.earlier;
  const Record& later = race.later;
  if (earlier.core == later.core) return later.order < earlier.order;
  if (earlier.Writes() == later.Writes()) return false;
  // Cores that poll for each other play different parts. Otherwise those of one kind run the same code.
  if (polls_) return later.Writes() && !earlier.afterWrite;
  if (cores_[earlier.core]->Kind() == cores_[later.core]->Kind()) return later.order < earlier.order;
  // Between a cube and a vector core: a reader that had been handed older data meant to read that.
  return later.Writes() ? !earlier.afterWrite : earlier.afterWrite && race.knowsEarlierCore;
}

std::string RaceReporter::Agent(const Record& record, bool withCore) const {
  const char* pipe = record.pipe == Pipe::S ? "the scalar unit" : NameOf(record.pipe);
  if (record.byThreads) pipe = withCore ? "a thread" : "a thread on V";
  return withCore ? fmt::format("{} of {}", pipe, cores_[record.core]->Name()) : pipe;
}

void RaceReporter::Report(const Race& race, bool storesEqualBytes) {
  const bool reversed = ProgramHasLaterFirst(race);
  const Record& first = reversed ? race.later : race.earlier;
  const Record& second = reversed ? race.earlier : race.later;
  const FindingKind kind = KindOf(first, second);
  if (reversed && kind == FindingKind::RaceRaw) overtakingReads_.insert(second.place);

  const bool crossCore = first.core != second.core;
  // A scalar load is over once its value has been used, which is nearly always before the next dispatch.
  const bool afterScalarLoad = !crossCore && kind == FindingKind::RaceWar && first.pipe == Pipe::S;
  const bool harmless = kind == FindingKind::RaceWaw && storesEqualBytes && first.mode != AccessMode::Update;
  // The documentation asks for a barrier here, but the vendor's own transposed loads for the 950 do without.
  const bool betweenLoads =
      first.SameAgent(second) && first.pipe == Pipe::Mte1 && environment_.spec.arch == Arch::V3510;
  const Severity severity = afterScalarLoad || harmless || betweenLoads ? Severity::Warning : Severity::Error;
  // Two cores that run the same two lines meet in either order.
  const auto [low, high] = crossCore && kind == FindingKind::RaceWaw
                               ? std::minmax(second.place, first.place)
                               : std::pair<const PlaceId&, const PlaceId&>(second.place, first.place);
  environment_.findings.Add({kind, severity, low, high, crossCore}, [&](Finding& finding) {
    const std::string bytes = shadows_.Name(race.bytes);
    const char* verb = kind == FindingKind::RaceRaw ? "reads" : VerbOf(second);
    finding.message =
        fmt::format("{} {} {}, but nothing makes it wait until {} has {} them", Agent(second, crossCore), verb, bytes,
                    first.SameAgent(second) ? kEarlier[first.byThreads] : Agent(first, crossCore),
                    first.Writes() ? "written" : "read");
    if (harmless) finding.message += " (in this run both stored the same bytes)";
    finding.locations = {{second.place, fmt::format("{} {} here", Agent(second, crossCore), verb)},
                         {first.place, fmt::format("{} {} here", Agent(first, crossCore), VerbOf(first))}};
    shadows_.PointAtBuffer(*cores_[race.later.core], race.bytes.begin, finding);
    fixes_.emplace(std::pair(second.place, first.place), PendingFix{first, second, SpaceOf(race.bytes.begin)});
  });
}

std::string RaceReporter::FixFor(const PendingFix& race) const {
  const Core& source = *cores_[race.first.core];
  const Core& target = *cores_[race.second.core];
  const Pipe from = race.first.pipe;
  const Pipe to = race.second.pipe;
  const std::string firstLine = FormatLine(environment_.places, race.first.place);
  const std::string secondLine = FormatLine(environment_.places, race.second.place);

  if (race.first.byThreads && race.second.byThreads) {
    if (race.first.Writes() && race.second.Writes()) {
      return "give each block its own bytes (check the offsets for blockIdx), or update them with an atomic";
    }
    return fmt::format(
        "blocks run in any order: move {} to a later launch, or follow {} with asc_threadfence(); and an atomic whose "
        "result the other block tests",
        secondLine, firstLine);
  }
  if (source.Kind() != target.Kind() && source.Group() == target.Group()) {
    const std::string waitPipe =
        environment_.spec.sync.crossCoreWaitBlocksDispatch ? "" : fmt::format("<2, PIPE_{}>", NameOf(to));
    return fmt::format(
        "add CrossCoreSetFlag<2, PIPE_{}>(id); after {} and CrossCoreWaitFlag{}(id); before {}, with an unused id",
        NameOf(from), firstLine, waitPipe, secondLine);
  }
  if (&source != &target || (race.space == Space::Gm && race.first.order < target.BlockBegan())) {
    if (race.first.Writes() && race.second.Writes()) {
      return "give each core its own bytes (check the offsets for GetBlockIdx and GetSubBlockIdx), or put SyncAll(); "
             "between the two writes";
    }
    return fmt::format("add SyncAll(); between {} and {}, or keep each core to its own bytes", firstLine, secondLine);
  }
  if (from == to) return fmt::format("add PipeBarrier<PIPE_{}>(); before {}", NameOf(from), secondLine);

  // The added calls will run on other cores too, which may take other paths.
  const auto isUsed = [&](unsigned id) {
    return std::ranges::any_of(cores_, [&](const Core* core) { return core->Flags().Find(from, to, id) != nullptr; });
  };
  unsigned id = 0;
  while (id < kEventIds && isUsed(id)) ++id;
  if (!target.Spec().flagPairs[Index(from)][Index(to)] || id == kEventIds) {
    return fmt::format("add PipeBarrier<PIPE_ALL>(); before {}", secondLine);
  }
  return fmt::format("add {}; {}; before {}", FlagCall("SetFlag", from, to, id), FlagCall("WaitFlag", from, to, id),
                     secondLine);
}

void RaceReporter::Finish(std::vector<Finding>& findings) const {
  for (Finding& finding : findings) {
    if (finding.kind > FindingKind::RaceWaw || !finding.fix.empty() || finding.locations.size() < 2) continue;
    const auto race = fixes_.find({finding.locations[0].place, finding.locations[1].place});
    if (race != fixes_.end()) finding.fix = FixFor(race->second);
  }
  for (Finding& finding : findings) WordFixForCApi(environment_.places, finding);
}

void RaceReporter::NoteAutoSync(Pipe from, Pipe to, PlaceId place) {
  const auto variant = static_cast<uint16_t>(Index(from) * kPipeCount + Index(to));
  environment_.findings.Add({FindingKind::AutoSync, Severity::Note, place, 0, variant}, [&](Finding& finding) {
    const std::string sync = from == to ? "PipeBarrier<PIPE_V>" : fmt::format("a {} flag pair", EventName(from, to));
    finding.message = fmt::format("this line relies on auto-sync for {}", sync);
    finding.fix = fmt::format("to build with --cce-auto-sync=off, add {} before it", sync);
    finding.locations = {{place, ""}};
  });
}

}  // namespace ascsim
