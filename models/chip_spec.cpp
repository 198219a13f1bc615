#include "models/chip_spec.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <bit>
#include "isa/json_reader.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr double kMostCycles = 1e6;
constexpr uint64_t kMostBufferBytes = 64 << 20;
constexpr uint32_t kRegisterBytes = 4096;
constexpr std::array kCoreKindNames = {"cube", "vector", "coupled"};

template <class Enum, unsigned Count>
Enum ReadName(const JsonReader& reader, const std::string& key, const std::string& text) {
  std::array<const char*, Count> names;
  for (unsigned i = 0; i < Count; ++i) names[i] = NameOf(static_cast<Enum>(i));
  return static_cast<Enum>(reader.Choose(key, text, names));
}
constexpr auto ReadPipe = ReadName<Pipe, kPipeCount>;
constexpr auto ReadSpace = ReadName<Space, kSpaceCount>;

// "basis" says where the numbers of an object come from: one word, or one for each key with "*" for the rest.
void Finish(JsonReader& reader) {
  static constexpr std::array kBases = {"specified", "fitted", "assumed"};
  if (reader.Has("basis") && reader.Value("basis").is_object()) {
    JsonReader bases = reader.Object("basis");
    for (const std::string& key : bases.Keys()) bases.Choose(key, bases.Text(key), kBases);
  } else if (reader.Has("basis")) {
    reader.Choose("basis", reader.Text("basis"), kBases);
  }
  reader.RejectOtherKeys();
}

double Cycles(JsonReader& reader, const std::string& key) { return reader.Number(key, 0, kMostCycles); }
double CyclesOrZero(JsonReader& reader, const std::string& key) { return reader.Has(key) ? Cycles(reader, key) : 0; }
uint32_t WholeCycles(JsonReader& reader, const std::string& key) { return reader.Whole(key, 0, kMostCycles); }
// For the keys that the first files of format 1 do not have.
uint32_t WholeOr(JsonReader& reader, const std::string& key, uint32_t otherwise) {
  return reader.Has(key) ? WholeCycles(reader, key) : otherwise;
}
double Factor(JsonReader& reader, const std::string& key) { return reader.Number(key, 1, 100); }
uint32_t Count(JsonReader& reader, const std::string& key, uint32_t lowest, uint32_t highest) {
  return reader.Whole(key, lowest, highest);
}
uint32_t PowerOfTwo(JsonReader& reader, const std::string& key, uint32_t lowest, uint32_t highest) {
  const uint32_t value = Count(reader, key, lowest, highest);
  if (!std::has_single_bit(value)) reader.Fail(key, "must be a power of two");
  return value;
}
double Rate(JsonReader& reader, const std::string& key) { return reader.Number(key, 0.01, 1e6); }

void ReadBuffers(JsonReader reader, ChipSpec& chip) {
  for (unsigned i = 0; i < Index(Space::Registers); ++i) {
    const char* name = NameOf(static_cast<Space>(i));
    if (!reader.Has(name)) continue;
    chip.capacity[i] = reader.Whole(name, kBlockBytes, kMostBufferBytes);
    if (chip.capacity[i] % kBlockBytes != 0) reader.Fail(name, "must be a multiple of 32");
  }
  if (reader.Has("UB_reserved")) chip.reservedUbBytes = reader.Whole("UB_reserved", 0, chip.capacity[Index(Space::Ub)]);
  chip.capacity[Index(Space::Registers)] = kRegisterBytes;
  Finish(reader);
}

CoreSpec ReadCore(JsonReader reader) {
  CoreSpec core;
  for (const std::string& name : reader.Texts("pipes")) core.pipes.set(Index(ReadPipe(reader, "pipes", name)));
  if (!core.pipes[Index(Pipe::S)]) reader.Fail("pipes", "must include S");
  for (const std::string& name : reader.Texts("self_ordered")) {
    core.selfOrdered.set(Index(ReadPipe(reader, "self_ordered", name)));
  }
  for (const std::string& pair : reader.Texts("flags")) {
    const unsigned from = Index(ReadPipe(reader, "flags", pair.substr(0, pair.find_first_of("<>"))));
    const unsigned to = Index(ReadPipe(reader, "flags", pair.substr(pair.find('>') + 1)));
    if (!core.pipes[from] || !core.pipes[to]) reader.Fail("flags", "has " + pair + ", but the core lacks that pipe");
    core.flagPairs[from].set(to);
    if (pair.find('<') != std::string::npos) core.flagPairs[to].set(from);
  }
  reader.RejectOtherKeys();
  return core;
}

void ReadCores(JsonReader reader, ChipSpec& chip) {
  for (const CoreKind kind : {CoreKind::Cube, CoreKind::Vector, CoreKind::Coupled}) {
    if (chip.IsCoupled() != (kind == CoreKind::Coupled)) continue;
    chip.cores[kind] = ReadCore(reader.Object(kCoreKindNames[Index(kind)]));
  }
  reader.RejectOtherKeys();
}

void ReadPaths(JsonReader paths, ChipSpec& chip) {
  for (const std::string& key : paths.Keys()) {
    const Space from = ReadSpace(paths, key, key.substr(0, key.find('>')));
    const Space to = ReadSpace(paths, key, key.substr(key.find('>') + 1));
    JsonReader reader = paths.Object(key);
    const bool reachesGm = from == Space::Gm || to == Space::Gm;
    const PathSpec path{.pipe = ReadPipe(reader, "pipe", reader.Text("pipe")),
                        .core = static_cast<CoreKind>(reader.Choose("core", reader.Text("core"), kCoreKindNames)),
                        .bytesPerCycle = Rate(reader, "bytes_per_cycle"),
                        .startup = Cycles(reader, "startup"),
                        .perBurst = Cycles(reader, "per_burst"),
                        .latency = Cycles(reader, "latency"),
                        .perUnalignedBurst = reachesGm ? CyclesOrZero(reader, "per_unaligned_burst") : 0,
                        .perSharer = reachesGm ? CyclesOrZero(reader, "per_sharer") : 0};
    if (!chip.cores.contains(path.core) || !chip.cores.at(path.core).pipes[Index(path.pipe)] || path.pipe == Pipe::S) {
      reader.Fail("pipe", "is not a queued pipe of that core");
    }
    Finish(reader);
    chip.paths[Index(from)][Index(to)] = path;
    if (to == Space::Ub && path.core == CoreKind::Cube) chip.paths[Index(from)][Index(Space::SecondUb)] = path;
  }
}

void ReadCosts(JsonReader costs, ChipSpec& chip) {
  for (const std::string& key : costs.Keys()) {
    if (!Opcode::IsCostKey(key)) costs.Fail(key, "is unknown: it is the cost of no instruction");
    JsonReader reader = costs.Object(key);
    chip.costs[key] = {.startup = CyclesOrZero(reader, "startup"),
                       .perUnit = CyclesOrZero(reader, "per_unit"),
                       .latency = CyclesOrZero(reader, "latency")};
    Finish(reader);
  }
}

LaunchSpec ReadLaunch(JsonReader reader) {
  const LaunchSpec launch{.overheadUs = reader.Number("overhead_us", 0, 1e6),
                          .perGroupUs = reader.Number("per_group_us", 0, 1e6),
                          .blockInterval = WholeCycles(reader, "block_interval"),
                          .setup = WholeOr(reader, "setup", 0),
                          .setupPerGroup = WholeOr(reader, "setup_per_group", 0),
                          .laterSetup = WholeOr(reader, "later_setup", 0)};
  Finish(reader);
  return launch;
}

MemorySpec ReadMemory(JsonReader reader) {
  const uint32_t sectorBytes = PowerOfTwo(reader, "sector_bytes", 64, 4096);
  const MemorySpec memory{.gmBytes = reader.Whole("gm_bytes", 1 << 20, uint64_t{1} << 39),
                          .l2Bytes = reader.Whole("l2_bytes", 1 << 16, uint64_t{1} << 32),
                          .l2UsableShare = reader.Number("l2_usable_share", 0.01, 1),
                          .lineBytes = PowerOfTwo(reader, "line_bytes", sectorBytes, 8 * sectorBytes),
                          .sectorBytes = sectorBytes,
                          .requestsFollowAlignment = reader.Flag("requests_follow_alignment"),
                          .l2ReadBytesPerCycle = Rate(reader, "l2_read_bytes_per_cycle"),
                          .l2WriteBytesPerCycle = Rate(reader, "l2_write_bytes_per_cycle"),
                          .hbmBytesPerCycle = Rate(reader, "hbm_bytes_per_cycle"),
                          .requestOverhead = reader.Number("request_overhead_bytes", 0, 4096),
                          .unalignedOverhead = CyclesOrZero(reader, "unaligned_overhead_bytes"),
                          .writeBackCost = Factor(reader, "write_back_cost"),
                          .missLatency = Cycles(reader, "miss_latency"),
                          .queueLatency = Cycles(reader, "queue_latency"),
                          .missBytesPerCycle = Rate(reader, "miss_bytes_per_cycle"),
                          .missSlowdown = Factor(reader, "miss_slowdown"),
                          .bypassSlowdown = Factor(reader, "bypass_slowdown"),
                          .hitPerSharer = Cycles(reader, "hit_per_sharer")};
  Finish(reader);
  return memory;
}

VectorSpec ReadVector(JsonReader reader) {
  const uint32_t groups = PowerOfTwo(reader, "bank_groups", 1, VectorSpec::kMostBanks);
  const VectorSpec vector{.countSetup = WholeCycles(reader, "count_setup"),
                          .bankGroups = groups,
                          .banksPerGroup = Count(reader, "banks_per_group", 1, VectorSpec::kMostBanks / groups),
                          .bankInterleave = Count(reader, "bank_interleave_bytes", kBlockBytes, kMostBufferBytes),
                          .readsPerGroup = Count(reader, "reads_per_group", 1, 32),
                          .accessesPerGroup = Count(reader, "accesses_per_group", 1, 32),
                          .readWriteConflict = Factor(reader, "read_write_conflict")};
  Finish(reader);
  return vector;
}

ScalarSpec ReadScalar(JsonReader reader) {
  const ScalarSpec scalar{.cyclesPerOp = reader.Number("cycles_per_op", 0.01, 1000),
                          .floatOp = Count(reader, "ops_per_float_op", 1, 1000),
                          .division = Count(reader, "ops_per_division", 1, 1000),
                          .parameter = WholeOr(reader, "ops_per_parameter", 0),
                          .queueCall = Count(reader, "ops_per_queue_call", 0, 1000),
                          .matmulStep = WholeOr(reader, "ops_per_matmul_step", 0),
                          .constantMatmulStep = WholeOr(reader, "ops_per_constant_matmul_step", 0),
                          .dispatch = Count(reader, "dispatch", 1, kMostCycles),
                          .ubRead = WholeCycles(reader, "ub_read"),
                          .ubWrite = WholeCycles(reader, "ub_write"),
                          .cacheHit = WholeCycles(reader, "cache_hit"),
                          .cacheMiss = WholeCycles(reader, "cache_miss"),
                          .cacheBytes = PowerOfTwo(reader, "cache_bytes", 256, 1 << 20),
                          .codeMiss = WholeOr(reader, "code_miss", 0),
                          .coldCodeMiss = WholeOr(reader, "cold_code_miss", 0)};
  Finish(reader);
  return scalar;
}

SyncSpec ReadSync(JsonReader reader) {
  const SyncSpec sync{.flagLatency = WholeCycles(reader, "flag_latency"),
                      .barrier = WholeCycles(reader, "barrier"),
                      .crossCoreLatency = WholeCycles(reader, "cross_core_latency"),
                      .crossCoreFlags = reader.Flag("cross_core_flags"),
                      .crossCoreWaitBlocksDispatch = reader.Flag("cross_core_wait_blocks_dispatch"),
                      .mutexes = reader.Flag("mutexes")};
  Finish(reader);
  return sync;
}

SimtSpec ReadSimt(JsonReader reader) {
  const auto operation = [&](const std::string& kind) {
    return SimtSpec::Operation{Cycles(reader, kind + "_issue"), Cycles(reader, kind + "_latency")};
  };
  const SimtSpec simt{.schedulers = Count(reader, "schedulers", 1, 64),
                      .fewestCacheBytes = Count(reader, "fewest_cache_bytes", 0, kMostBufferBytes),
                      .mostCacheBytes = Count(reader, "most_cache_bytes", 0, kMostBufferBytes),
                      .operations = {operation("simple"), operation("float"), operation("special"),
                                     operation("division"), operation("reduction")},
                      .functionStart = Cycles(reader, "function_start"),
                      .perWarpStart = Cycles(reader, "per_warp_start"),
                      .barrier = Cycles(reader, "barrier"),
                      .exchange = Cycles(reader, "exchange"),
                      .fence = Cycles(reader, "fence"),
                      .clockMegahertz = reader.Number("clock_megahertz", 1, 1e5),
                      .ubLatency = Cycles(reader, "ub_latency"),
                      .ubPass = Cycles(reader, "ub_pass"),
                      .ubAtomic = Cycles(reader, "ub_atomic"),
                      .widestAccess = reader.Number("widest_access_bytes", 1, 128),
                      .perAccess = Cycles(reader, "per_access"),
                      .perLine = Cycles(reader, "per_line"),
                      .wideFactor = Factor(reader, "wide_factor"),
                      .perFill = Cycles(reader, "per_fill"),
                      .hitLatency = Cycles(reader, "hit_latency"),
                      .l2Latency = Cycles(reader, "l2_latency"),
                      .hbmLatency = Cycles(reader, "hbm_latency"),
                      .perMiss = Cycles(reader, "per_miss"),
                      .perStore = Cycles(reader, "per_store"),
                      .storeLatency = Cycles(reader, "store_latency"),
                      .storeBacklog = Cycles(reader, "store_backlog"),
                      .fetching = {Cycles(reader, "atomic_service"), Cycles(reader, "atomic_interval")},
                      .posted = {Cycles(reader, "posted_service"), Cycles(reader, "posted_interval")},
                      .pairedService = Cycles(reader, "paired_service")};
  if (simt.operations[0].issue < 0.01) reader.Fail("simple_issue", "must be at least 0.01");
  Finish(reader);
  return simt;
}

ChipSpec ReadChip(JsonReader reader) {
  if (reader.Whole("format", 1, UINT32_MAX) != 1) reader.Fail("format", "is newer than this release, which reads 1");
  ChipSpec chip{.name = reader.Text("name"),
                .part = reader.Text("part"),
                .description = reader.Text("description"),
                .arch = static_cast<Arch>(reader.Whole("arch", 0, UINT16_MAX)),
                .megahertz = reader.Number("megahertz", 1, 1e5),
                .groups = Count(reader, "groups", 1, 128),
                .vectorsPerGroup = Count(reader, "vectors_per_group", 0, 2),
                .timingValidated = reader.Flag("timing_validated"),
                .queueDepth = Count(reader, "queue_depth", 1, 1024),
                .reorderWindow = Count(reader, "reorder_window", 1, 1024)};
  if (chip.arch != Arch::V2002 && chip.arch != Arch::V2201 && chip.arch != Arch::V3510) {
    reader.Fail("arch", "must be 2002, 2201 or 3510");
  }
  if (chip.IsCoupled() != (chip.arch == Arch::V2002)) {
    reader.Fail("vectors_per_group", "must be 0 on arch 2002, and only there");
  }
  ReadBuffers(reader.Object("buffers"), chip);
  ReadCores(reader.Object("cores"), chip);
  ReadPaths(reader.Object("paths"), chip);
  ReadCosts(reader.Object("costs"), chip);
  chip.launch = ReadLaunch(reader.Object("launch"));
  chip.memory = ReadMemory(reader.Object("memory"));
  chip.vector = ReadVector(reader.Object("vector"));
  chip.scalar = ReadScalar(reader.Object("scalar"));
  chip.sync = ReadSync(reader.Object("sync"));
  if (reader.Has("simt")) chip.simt = ReadSimt(reader.Object("simt"));
  Finish(reader);
  return chip;
}

std::string LowerCase(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

fs::path Locate(const std::string& nameOrFile, const fs::path& from, const fs::path& builtinFolder) {
  const std::string name = LowerCase(nameOrFile);
  if (name.ends_with(".json") || name.find('/') != std::string::npos) return from / nameOrFile;
  if (fs::exists(builtinFolder / (name + ".json"))) return builtinFolder / (name + ".json");

  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(builtinFolder)) {
    const std::string part = LowerCase(ReadJsonFile(entry.path()).at("part"));
    if (part == name || part == "ascend" + name) return entry.path();
    names.insert(entry.path().stem());
  }
  throw std::runtime_error(
      fmt::format("no chip is called \"{}\"; give a .json file or one of {}", nameOrFile, fmt::join(names, ", ")));
}

json ReadWithBases(const fs::path& file, const fs::path& builtinFolder, int depth) {
  json chip = ReadJsonFile(file);
  JsonReader reader(chip, file);
  if (!reader.Has("extends")) return chip;
  if (depth == 8) reader.Fail("extends", "goes in a circle, or through more than 8 files");
  json base =
      ReadWithBases(Locate(reader.Text("extends"), file.parent_path(), builtinFolder), builtinFolder, depth + 1);
  chip.erase("extends");
  // Measurements vouch for the parts that we ship, not for what a user makes of them.
  base["name"] = file.stem();
  if (!fs::equivalent(fs::absolute(file).parent_path(), builtinFolder)) base["timing_validated"] = false;
  base.merge_patch(chip);
  return base;
}

}  // namespace

ChipSpec LoadChip(const std::string& nameOrFile, const fs::path& builtinFolder) {
  const fs::path file = Locate(nameOrFile, "", builtinFolder);
  const json chip = ReadWithBases(file, builtinFolder, 0);
  return ReadChip({chip, file});
}

}  // namespace ascsim
