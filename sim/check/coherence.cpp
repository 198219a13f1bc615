#include "sim/check/coherence.h"

#include <fmt/core.h>

namespace ascsim {
namespace {

constexpr const char* kCleanCall =
    "DataCacheCleanAndInvalid<T, CacheLine::SINGLE_CACHE_LINE, DcciDst::CACHELINE_OUT>(tensor[index]);";

bool SharesCache(const Record& a, const Record& b) { return a.cached && b.cached && a.core == b.core; }

}  // namespace

void CoherenceCheck::BeginLaunch(const std::vector<Core*>& cores, bool autoSync) {
  cores_ = cores;
  autoSync_ = autoSync;
  dirty_.Reset(cores.size());
}

void CoherenceCheck::MeetDirtyLines(const Accessor& accessor, const Footprint& footprint, bool polls) {
  const Record& access = accessor.record;
  footprint.ForEachRun([&](Interval run) {
    dirty_.ForEach(run, [&](Address line, const DirtyLine& dirty) {
      if (SharesCache(dirty.store, access)) return;
      Record cleaning = dirty.store;
      cleaning.epoch = dirty.cleanedAt;
      const bool ownCore = access.core == cleaning.core;
      if (dirty.cleanedAt != 0 &&
          (polls || dirty.store.polled || (ownCore && autoSync_) || accessor.ComesAfter(cleaning)))
        return;

      // Unordered accesses to the same bytes are a race, and reported as one.
      const bool overlaps = (dirty.bytes & MaskOf(run, line)) != 0;
      if (overlaps && !polls && !(ownCore && autoSync_) && !accessor.ComesAfter(dirty.store)) return;
      if (access.Writes()) {
        ReportSharedLine(dirty.store, access, line);
      } else if (overlaps) {
        ReportUnpublished(access, dirty, run.Intersect(LineAt(line)));
      }
    });
  });
  if (polls) dirty_.MarkPolled(footprint.Hull());
}

void CoherenceCheck::CheckCachedAccess(const Accessor& accessor, Interval bytes, const DataCache::Line& line,
                                       bool polls) {
  const Record& access = accessor.record;
  // A store writes its whole line back.
  const Interval affected = access.Writes() ? LineAt(bytes.begin) : bytes;
  const auto bypassedCache = [&](const Record& write) { return !SharesCache(write, access); };
  history_.ForEachWrite(affected, bypassedCache, [&](const Record& write, Interval written) {
    if (Knows(line.filledAfter, access.core, write)) return;
    // The compiler's pass orders whole tensors, so it would have covered the load that filled the line.
    if (autoSync_ && write.core == access.core && write.order < line.filledOrder) return;
    if (write.core == access.core && write.pipe == Pipe::S && write.order < line.filledOrder) return;
    if ((polls || write.polled) && line.filledOrder == access.order) return;
    if (written.Overlaps(bytes) && !polls && !accessor.ComesAfter(write)) return;
    if (access.Writes()) {
      ReportSharedLine(access, write, line.address);
    } else {
      ReportStaleLoad(access, write, line, written);
    }
  });
  if (access.Writes()) dirty_.Store(access, bytes);
}

void CoherenceCheck::ReportDiscardedStores() {
  dirty_.ForEach(dirty_.Hull(), [&](Address line, const DirtyLine& dirty) {
    if (dirty.cleanedAt != 0) return;
    const PlaceId place = dirty.store.place;
    environment_.findings.Add({FindingKind::CacheCoherence, Severity::Error, place, 0, 3}, [&](Finding& finding) {
      finding.message = fmt::format(
          "what {} stored in {} may still be in its cache when the kernel ends, and --cce-no-dcache-flush discards it",
          Agent(dirty.store), shadows_.Name(LineAt(line)));
      finding.fix = fmt::format("add {} after {}", kCleanCall, FormatLine(environment_.places, place));
      finding.locations = {{place, "stored here"}};
    });
  });
}

std::string CoherenceCheck::Agent(const Record& record) const {
  return fmt::format("{} of {}", record.pipe == Pipe::S ? "the scalar unit" : NameOf(record.pipe),
                     cores_[record.core]->Name());
}

void CoherenceCheck::ReportSharedLine(const Record& store, const Record& write, Address line) {
  const auto [low, high] = std::minmax(store.place, write.place);
  environment_.findings.Add({FindingKind::CacheCoherence, Severity::Error, low, high}, [&](Finding& finding) {
    finding.message = fmt::format(
        "{} and {} both write the 64 B cache line at {}; a scalar store writes back its whole line, so one of them can "
        "be lost",
        Agent(store), Agent(write), shadows_.Name(LineAt(line)));
    finding.fix = store.core != write.core ? "give each core whole 64 B lines, or write through UB with DataCopyPad"
                                           : fmt::format("add {} between the two writes", kCleanCall);
    finding.locations = {{store.place, "this store puts the line in the scalar cache"},
                         {write.place, "this writes the same line"}};
  });
}

void CoherenceCheck::ReportStaleLoad(const Record& load, const Record& write, const DataCache::Line& line,
                                     Interval bytes) {
  environment_.findings.Add(
      {FindingKind::CacheCoherence, Severity::Error, load.place, write.place, 1}, [&](Finding& finding) {
        finding.message = fmt::format(
            "{} can read an old copy of {} from its cache: {} wrote them, and the line was not invalidated since",
            Agent(load), shadows_.Name(bytes), Agent(write));
        finding.fix = fmt::format("add {} before {}", kCleanCall, FormatLine(environment_.places, load.place));
        finding.locations = {{load.place, "read here"},
                             {write.place, "written here"},
                             {line.filledBy, "the line entered the cache here"}};
      });
}

void CoherenceCheck::ReportUnpublished(const Record& read, const DirtyLine& dirty, Interval bytes) {
  const Record& store = dirty.store;
  environment_.findings.Add(
      {FindingKind::CacheCoherence, Severity::Error, read.place, store.place, 2}, [&](Finding& finding) {
        finding.message = fmt::format(
            "{} reads {}, but what {} stored there may still be in its cache; no flag or barrier writes it back",
            Agent(read), shadows_.Name(bytes), Agent(store));
        finding.fix =
            fmt::format("add {} after {}, before the sync", kCleanCall, FormatLine(environment_.places, store.place));
        finding.locations = {{read.place, "read here"}, {store.place, "stored here"}};
      });
}

}  // namespace ascsim
