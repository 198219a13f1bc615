#include "sim/simt/findings.h"

#include <fmt/core.h>

namespace ascsim::simt {
namespace {

std::string Coordinates(Size size, uint32_t position) {
  const Size index = IndexIn(size, position);
  if (size[2] > 1) return fmt::format("({}, {}, {})", index[0], index[1], index[2]);
  return size[1] > 1 ? fmt::format("({}, {})", index[0], index[1]) : std::to_string(index[0]);
}

const char* VerbOf(const ThreadAccess& access) {
  if (access.point->action >= Action::Atomic) return "atomically updates";
  return access.mode == AccessMode::Read ? "reads" : "writes";
}

std::string FixFor(const ThreadRace& race, const std::string& firstLine, const std::string& secondLine) {
  const bool bothWrite = race.earlier.mode != AccessMode::Read && race.later.mode != AccessMode::Read;
  if (race.followsSignal) {
    return fmt::format("add asc_threadfence_block(); between {} and the store or atomic that signals it", firstLine);
  }
  if (firstLine == secondLine) {
    return bothWrite ? "give each thread its own element, or update it with an atomic such as asc_atomic_add"
                     : "update the element with an atomic such as asc_atomic_add, or read into a variable and call "
                       "asc_syncthreads(); before writing";
  }
  return fmt::format("add asc_syncthreads(); between {} and {}, where every thread of the block reaches it", firstLine,
                     secondLine);
}

}  // namespace

std::string BlockFindings::Thread(uint32_t rank) const {
  return fmt::format("thread {} of block {}", Coordinates(call_->threads, rank),
                     Coordinates(call_->grid, call_->block));
}

void BlockFindings::ReportRace(const ThreadRace& race) {
  // Warps run in any order, so the program says which access was meant to come first.
  const auto position = [](const ThreadAccess& access) { return std::pair(access.round, access.point->tag); };
  const bool reversed = !race.followsSignal && position(race.later) < position(race.earlier);
  const ThreadAccess& first = reversed ? race.later : race.earlier;
  const ThreadAccess& second = reversed ? race.earlier : race.later;
  const FindingKind kind = first.mode == AccessMode::Read    ? FindingKind::RaceWar
                           : second.mode == AccessMode::Read ? FindingKind::RaceRaw
                                                             : FindingKind::RaceWaw;
  const PlaceId firstPlace = PlaceOf(*first.point);
  const PlaceId secondPlace = PlaceOf(*second.point);
  const Severity severity = race.storesEqualBytes ? Severity::Warning : Severity::Error;
  environment_.findings.Add({kind, severity, secondPlace, firstPlace}, [&](Finding& finding) {
    const std::string other = "thread " + Coordinates(call_->threads, first.rank);
    finding.message =
        fmt::format("{} {} {}, but nothing makes it wait until {} has {} them", Thread(second.rank), VerbOf(second),
                    shadows_.Name(race.bytes), other, first.mode == AccessMode::Read ? "read" : "written");
    if (race.storesEqualBytes) finding.message += " (in this run both stored the same bytes)";
    finding.fix =
        FixFor(race, FormatLine(environment_.places, firstPlace), FormatLine(environment_.places, secondPlace));
    finding.locations = {
        {secondPlace, fmt::format("thread {} {} here", Coordinates(call_->threads, second.rank), VerbOf(second))},
        {firstPlace, fmt::format("{} {} here", other, VerbOf(first))}};
  });
}

void BlockFindings::ReportDifferentBarriers(const Party& one, const Party& other) {
  const PlaceId place = PlaceOf(*one.barrier);
  const PlaceId otherPlace = PlaceOf(*other.barrier);
  environment_.findings.Add({FindingKind::Deadlock, Severity::Error, place, otherPlace}, [&](Finding& finding) {
    finding.message = fmt::format("{} and {} wait at different barriers; on the chip the block can hang",
                                  Thread(one.firstRank), Thread(other.firstRank));
    finding.fix = "move asc_syncthreads(); out of the branches and loops in which the threads of a block differ";
    finding.locations = {{place, fmt::format("{} threads wait here", one.threads)},
                         {otherPlace, fmt::format("{} threads wait here", other.threads)}};
  });
}

void BlockFindings::ReportAbsent(const Party& waiting, const Party& ended, bool didWork) {
  const PlaceId place = PlaceOf(*waiting.barrier);
  const Severity severity = didWork ? Severity::Error : Severity::Warning;
  environment_.findings.Add({FindingKind::Deadlock, severity, place}, [&](Finding& finding) {
    finding.message =
        fmt::format("{} threads, such as {}, end without reaching this barrier; on the chip the block can hang",
                    ended.threads, Thread(ended.firstRank));
    finding.fix = "let every thread of the block reach asc_syncthreads();, and put only the work under the condition";
    finding.locations = {{place, fmt::format("{} threads wait here", waiting.threads)}};
  });
}

void BlockFindings::ReportBeyondUb(const Point& point, uint32_t rank, Interval bytes, uint32_t arrayBytes,
                                   uint32_t dynamicBytes) {
  const PlaceId place = PlaceOf(point);
  environment_.findings.Add({FindingKind::OutOfBounds, Severity::Error, place}, [&](Finding& finding) {
    const char* verb = point.action <= Action::Poll ? "reads" : "writes";
    finding.message = fmt::format("{} {} {}, but the kernel has only {} B of arrays and {} B of dynamic UB",
                                  Thread(rank), verb, shadows_.Name(bytes), arrayBytes, dynamicBytes);
    finding.fix = "check the index, or make the array or the third launch argument larger";
    finding.locations = {{place, fmt::format("{} {} B", verb, bytes.Size())}};
  });
}

void BlockFindings::ReportMisaligned(const Point& point, uint32_t rank, Address address) {
  const PlaceId place = PlaceOf(point);
  environment_.findings.Add({FindingKind::Misaligned, Severity::Error, place}, [&](Finding& finding) {
    finding.message = fmt::format("{} accesses {}, which is not a multiple of the {} B that its type is aligned to",
                                  Thread(rank), shadows_.Name({address, address + point.bytes}), point.alignment);
    finding.fix = "use a narrower type here, or start from an aligned element";
    finding.locations = {{place, ""}};
  });
}

void BlockFindings::ReportDroppedWait(Site& site) {
  const PlaceId place = environment_.places.Enter(caller_, site);
  environment_.findings.Add({FindingKind::CacheCoherence, Severity::Warning, place}, [&](Finding& finding) {
    finding.message =
        "this loop only repeats a load that is not volatile, so a compiler may drop it, and it did not wait";
    finding.fix = "read through a volatile pointer, or with asc_ldcg";
    finding.locations = {{place, ""}};
  });
}

void BlockFindings::NoteScattered(const Point& point, size_t lines) {
  const PlaceId place = PlaceOf(point);
  environment_.findings.Add({FindingKind::SlowAccess, Severity::Note, place}, [&](Finding& finding) {
    finding.message =
        fmt::format("the lanes of one warp touch {} lines of GM here, each with a request of its own", lines);
    finding.fix = "let neighbouring threads use neighbouring elements, or rearrange the data in UB";
    finding.locations = {{place, ""}};
  });
}

void BlockFindings::NoteBankConflict(const Point& point, uint32_t passes) {
  const PlaceId place = PlaceOf(point);
  environment_.findings.Add({FindingKind::SlowAccess, Severity::Note, place}, [&](Finding& finding) {
    finding.message = fmt::format("{} lanes of one warp queue for the same subbank of UB here", passes);
    finding.fix = "pad each row of the array by 8 bytes, or let neighbouring threads use neighbouring elements";
    finding.locations = {{place, ""}};
  });
}

void BlockFindings::ReportRunaway(const Point& point) {
  environment_.findings.Add(
      FindingKind::Runaway, PlaceOf(point),
      fmt::format("the threads of block {} are still running on {} after {} cycles",
                  Coordinates(call_->grid, call_->block), core_.Name(), environment_.maxCycles),
      "check the exit condition of this loop. A thread cannot wait for another of its warp, nor for a block that has "
      "not started. If the kernel really takes that long, raise --max-cycles");
}

}  // namespace ascsim::simt
