#include "traces/json/records.h"

#include "traces/analysis.h"
#include "traces/json/archive.h"

namespace ascsim {

// The archives find these by argument-dependent lookup, so they cannot be in an unnamed namespace.

constexpr auto kNameOf = [](auto value) { return NameOf(value); };
constexpr auto kKeyOf = [](auto value) { return KeyOf(value); };

static void Fields(auto& io, StackFrame& frame) {
  Fields(io, frame.position);
  io.Optional("column", frame.column);
  io.Optional("function", frame.function);
}

static void Fields(auto& io, FindingRecord::Location& location) {
  Fields(io, location.frame);
  io.Optional("label", location.label);
  io.Optional("callers", location.callers);
}

static void Fields(auto& io, FindingRecord& finding) {
  io.Named("kind", finding.kind, kFindingKindCount, kNameOf);
  io.Named("severity", finding.severity, Index(Severity::Note) + 1, kNameOf);
  io("message", finding.message);
  io("fix", finding.fix);
  io("count", finding.count);
  io("locations", finding.locations);
  io.Optional("kernel", finding.kernel);
}

template <class Archive>
static void Fields(Archive& io, OutputRecord& output) {
  io("name", output.name);
  io("values", output.values);
  io("wrong", output.wrong);
  io("largest_error", output.largestError);
  if (output.wrong == 0) return;
  if constexpr (Archive::kWrites) io("message", output.Message());
  io.Group("first", [&](Archive& first) {
    first("name", output.first.name);
    first("index", output.first.index);
    first("value", output.first.value);
    first("expected", output.first.expected);
    first.Optional("instruction", output.first.instruction);
    first.Optional("core", output.first.core);
    first.Optional("cycle", output.first.cycle);
  });
  io("where", output.where);
  io("what", output.what);
  io("locations", output.locations);
}

static void CountFields(auto& io, Counts& counts) {
  for (unsigned i = 0; i < kCountedCategories; ++i) io(KeyOf(static_cast<Category>(i)), counts[i]);
}

static void TrafficFields(auto& io, const char* key, Traffic& traffic) {
  io.Group(key, [&](auto& bytes) {
    bytes.Optional("requested", traffic.requested);
    bytes.Optional("moved", traffic.moved);
  });
}

static void ArithmeticFields(auto& io, const char* key, Arithmetic& unit) {
  io.Group(key, [&](auto& work) {
    work.Optional("operations", unit.operations);
    work.Optional("slots", unit.slots);
    work.Optional("peak_cycles", unit.peakCycles);
  });
}

// The pipes of a core also say how long they were idle.
template <class Archive>
static void TallyFields(Archive& io, Tally& tally, const CoreRow* core = nullptr) {
  CountFields(io, tally.counts);
  io.Group("auto_sync", [&](Archive& added) {
    for (const Category sync : {Category::SetFlag, Category::WaitFlag, Category::Barrier}) {
      added.Optional(KeyOf(sync), tally.automatic[Index(sync)]);
    }
  });
  io.Group("pipes", [&](Archive& pipes) {
    for (const Pipe pipe : kPipes) {
      PipeTime& time = tally.pipes[Index(pipe)];
      if (Archive::kWrites && time.Total() == 0) continue;
      pipes.Group(NameOf(pipe), [&](Archive& cycles) {
        cycles("busy", time.busy);
        cycles("in_flight", time.inFlight);
        cycles.Group("stalled", [&](Archive& stalls) {
          for (unsigned i = 0; i < kStallCount; ++i) stalls.Optional(KeyOf(static_cast<Stall>(i)), time.stalled[i]);
        });
        if constexpr (Archive::kWrites) {
          if (core != nullptr) cycles("idle", core->Idle(pipe));
        }
      });
    }
  });
  ArithmeticFields(io, "vector_work", tally.vector);
  ArithmeticFields(io, "cube_work", tally.cube);
  TrafficFields(io, "gm_bytes_read", tally.gmRead);
  TrafficFields(io, "gm_bytes_written", tally.gmWritten);
  io.Optional("hbm_bytes", tally.hbmBytes);
  io.Optional("critical_cycles", tally.critical);
}

static void Fields(auto& io, CoreRow& row) {
  io("name", row.name);
  io.Named("kind", row.kind, Index(CoreKind::Coupled) + 1, kNameOf);
  io("cores", row.cores);
  io("available_cycles", row.available);
  io("running_cycles", row.running);
  io("longest_cycles", row.longest);
  io("waited_for_other_kind", row.waitedForOtherKind);
  TallyFields(io, row.tally, &row);
}

static void Fields(auto& io, SourceRow& row) {
  io("name", row.name);
  io.Optional("file", row.position.file);
  io.Optional("line", row.position.line);
  TallyFields(io, row.tally);
}

static void Fields(auto& io, EntryGroup& group) {
  io("entries", group.entries);
  io("cycles", group.cycles);
  CountFields(io, group.counts);
}

static void Fields(auto& io, RegionRow& row) {
  io("name", row.name);
  io.Optional("parent", row.parent);
  io("entries", row.entries);
  io.Optional("cycles", row.cycles);
  TallyFields(io, row.tally);
  io.Optional("per_entry", row.groups);
}

static void Fields(auto& io, WaitRow& row) {
  Fields(io, row.position);
  io.Named("pipe", row.pipe, kPipeCount, kNameOf);
  io.Named("reason", row.reason, kStallCount, kKeyOf);
  io("cycles", row.cycles);
  io.Group("cause", [&](auto& cause) {
    Fields(cause, row.cause);
    cause.Named("pipe", row.causePipe, kPipeCount, kNameOf);
  });
}

static void Fields(auto& io, PathRow& row) {
  io("from", row.from);
  io("to", row.to);
  io("transfers", row.transfers);
  io("requested", row.bytes.requested);
  io("moved", row.bytes.moved);
}

static void Fields(auto& io, BufferRow& row) {
  io("name", row.name);
  Fields(io, row.position);
  io("space", row.space);
  io("offset", row.offset);
  io("size", row.size);
  io("read", row.read);
  io("written", row.written);
  TrafficFields(io, "gm_bytes", row.gm);
}

template <class Archive>
static void Fields(Archive& io, LaunchRecord& launch) {
  io("kernel", launch.kernel);
  if (!Archive::kWrites || launch.launches != 1) io.Optional("launches", launch.launches);
  io("blocks", launch.blocks);
  io("cycles", launch.cycles);
  io("time_us", launch.timeUs);
  io.Optional("setup_cycles", launch.setupCycles);
  if constexpr (Archive::kWrites) io("instructions", launch.Total().Instructions());
  io("completed", launch.completed);
  io("sides", launch.sides);
  io("paths", launch.paths);
  io("regions", launch.regions);
  io("functions", launch.functions);
  io.Optional("lines", launch.lines);
  io.Optional("waits", launch.waits);
  io.Optional("cores", launch.cores);
  io.Optional("buffers", launch.buffers);
  io.Group("critical_path", [&](Archive& path) {
    for (const Pipe pipe : kPipes) path.Optional(NameOf(pipe), launch.criticalByPipe[Index(pipe)]);
  });
}

static void Fields(auto& io, ChipFacts& chip) {
  io("chip", chip.name);
  io("part", chip.part);
  io("megahertz", chip.megahertz);
  io("l2_bytes_per_cycle", chip.l2BytesPerCycle);
  io("hbm_bytes_per_cycle", chip.hbmBytesPerCycle);
  io("cube_cores", chip.cubeCores);
  io("vector_cores", chip.vectorCores);
  io("coupled_cores", chip.coupled);
  io("timing_validated", chip.timingValidated);
}

Json ToJson(const LaunchRecord& launch) { return JsonWriter::Encode(launch); }
Json ToJson(const FindingRecord& finding) { return JsonWriter::Encode(finding); }
Json ToJson(const OutputRecord& output) { return JsonWriter::Encode(output); }
Json ToJson(const ChipFacts& chip) { return JsonWriter::Encode(chip); }

Json ToJson(const LaunchRecord& launch, const ChipFacts& chip) {
  JsonWriter io{ToJson(launch)};
  Tally total = launch.Total();
  io("verdict", Verdict(launch, chip));
  io.Group("totals", [&](JsonWriter& totals) { TallyFields(totals, total); });
  io("cube_utilisation", CubeUtilisation(launch));
  io.Group("lane_utilisation", [&](JsonWriter& lanes) {
    lanes.Optional("vector", Ratio(total.vector.operations, total.vector.slots));
    lanes.Optional("cube", Ratio(total.cube.operations, total.cube.slots));
  });
  io.Group("balance", [&](JsonWriter& balance) {
    for (const CoreRow& side : launch.sides) balance(side.name.c_str(), Balance(side));
  });
  const CoreRow* cube = launch.Side(CoreKind::Cube);
  const CoreRow* vector = launch.Side(CoreKind::Vector);
  if (cube != nullptr && vector != nullptr) {
    io("cube_waited_for_vector", Ratio(cube->waitedForOtherKind, cube->cores));
    io("vector_waited_for_cube", Ratio(vector->waitedForOtherKind, vector->cores));
  }
  if (const std::optional<Roofline> roofline = RooflineOf(launch, chip)) {
    io.json["roofline"] = {{"operations_per_byte", roofline->operationsPerByte},
                           {"compute_floor_cycles", roofline->computeFloor},
                           {"l2_floor_cycles", roofline->l2Floor},
                           {"hbm_floor_cycles", roofline->hbmFloor},
                           {"roof", roofline->Roof()},
                           {"attained", roofline->attained}};
  }
  io.Group("profile", [&](JsonWriter& profile) {
    for (const CoreRow& side : launch.sides) {
      for (const ProfilerFigure& figure : ProfilerFigures(launch, chip, side.kind))
        profile(figure.name.c_str(), figure.value);
    }
  });
  return std::move(io.json);
}

void FromJson(const Json& json, LaunchRecord& launch) { JsonLoader::Decode(json, launch); }
void FromJson(const Json& json, FindingRecord& finding) { JsonLoader::Decode(json, finding); }
void FromJson(const Json& json, OutputRecord& output) { JsonLoader::Decode(json, output); }
void FromJson(const Json& json, ChipFacts& chip) { JsonLoader::Decode(json, chip); }

}  // namespace ascsim
