#include "tools/session/channel.h"

#include <fcntl.h>
#include <unistd.h>

#include <fstream>
#include <system_error>

#include "traces/json/archive.h"
#include "traces/json/records.h"

namespace ascsim {

// The archives find these by argument-dependent lookup, so they cannot be in an unnamed namespace.

static void Fields(auto& io, Selection::Range& range) {
  io("first", range.first);
  io("last", range.last);
}

static void Fields(auto& io, Selection::Cores& cores) {
  io("sort", cores.sort);
  io("numbers", cores.numbers);
}

static void Fields(auto& io, SyncPair& pair) {
  io("from", pair.from);
  io("to", pair.to);
}

static void Fields(auto& io, NarrowedBarrier& barrier) {
  io("position", barrier.position);
  io("pairs", barrier.pairs);
}

static void Fields(auto& io, SyncUse& use) {
  for (const auto& [key, frame] : {std::pair("first", &use.first), std::pair("second", &use.second)}) {
    io.Group(key, [&](auto& inner) {
      inner("position", frame->position);
      inner("column", frame->column);
      inner("function", frame->function);
    });
  }
  io("sort", use.sort);
  io("name", use.name);
  io("keep", use.keep);
  io("count", use.count);
  io("order", use.order);
}

static void Fields(auto& io, SessionOptions& options) {
  io("journal", options.journal);
  io("chip", options.chip);
  io("policy", options.schedule.policy);
  io("seed", options.schedule.seed);
  io("dropped_syncs", options.droppedSyncs);
  io("narrowed_barriers", options.narrowedBarriers);
  io("survey", options.survey);
  io("stops_at_fault", options.stopsAtFault);
  io("most_findings", options.mostFindings);
  io("max_cycles", options.maxCycles);
  io("quantum", options.quantum);
  io("threads", options.threads);
  io("cores", options.detail.cores);
  io("source", options.detail.source);
  io("buffers", options.detail.buffers);
  io("critical_path", options.detail.criticalPath);
  io("trace", options.trace);
  io("trace_limit", options.traceLimit);
  io("trace_in_cycles", options.traceInCycles);
  io("timeline", options.timeline);
  io("chosen_cores", options.selection.cores);
  io("launches", options.selection.launches);
  io("window", options.selection.cycles);
}

static void Fields(auto& io, JournalEntry& entry) {
  io.Optional("arch", entry.arch);
  io.Optional("could_not_run", entry.couldNotRun);
  io.Optional("unmatched_drops", entry.unmatchedDrops);
  io.Optional("left_out_of_trace", entry.leftOutOfTrace);
  io.Optional("timeline", entry.timeline);
  io.Optional("syncs", entry.survey.syncs);
}

// Both directions use MessagePack, which keeps paths that are not UTF-8. A variable cannot hold its zero bytes.
std::string Encode(const SessionOptions& options) {
  std::string text;
  for (const uint8_t byte : Json::to_msgpack(JsonWriter::Encode(options))) text += fmt::format("{:02x}", byte);
  return text;
}

SessionOptions DecodeSessionOptions(const std::string& text) {
  std::string bytes;
  for (size_t i = 0; i + 1 < text.size(); i += 2) bytes += static_cast<char>(std::stoi(text.substr(i, 2), nullptr, 16));
  SessionOptions options;
  JsonLoader::Decode(Json::from_msgpack(bytes), options);
  return options;
}

void AppendToJournal(const std::string& journal, const JournalEntry& entry) {
  Json json = JsonWriter::Encode(entry);
  if (entry.output) json["output"] = ToJson(*entry.output);
  if (entry.launch) json["launch"] = ToJson(*entry.launch);
  for (const FindingRecord& finding : entry.findings) json["findings"].push_back(ToJson(finding));
  for (const FindingRecord& note : entry.survey.advice) json["advice"].push_back(ToJson(note));
  std::string bytes(sizeof(uint64_t), '\0');
  Json::to_msgpack(json, bytes);
  const uint64_t size = bytes.size() - sizeof size;
  std::memcpy(bytes.data(), &size, sizeof size);

  // One write, so that the entries of several processes do not mix.
  errno = ENOSPC;
  const int file = open(journal.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  const bool written = file >= 0 && write(file, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size());
  const int error = errno;
  if (file >= 0) close(file);
  if (written) return;
  unlink(journal.c_str());  // That works on a full disk, and tells the command that results are missing.
  throw std::system_error(error, std::generic_category(), "cannot record results in " + journal);
}

void ReadJournal(const std::string& journal, const std::function<void(JournalEntry&)>& visit) {
  std::ifstream in(journal, std::ios::binary);
  std::string bytes;
  uint64_t size = 0;
  while (in.peek() != EOF && in.read(reinterpret_cast<char*>(&size), sizeof size)) {
    bytes.resize(size);
    if (!in.read(bytes.data(), static_cast<std::streamsize>(size))) break;
    const Json json = Json::from_msgpack(bytes);
    JournalEntry entry;
    JsonLoader::Decode(json, entry);
    if (json.contains("output")) FromJson(json["output"], entry.output.emplace());
    if (json.contains("launch")) FromJson(json["launch"], entry.launch.emplace());
    for (const Json& finding : json.value("findings", Json::array())) FromJson(finding, entry.findings.emplace_back());
    for (const Json& note : json.value("advice", Json::array())) FromJson(note, entry.survey.advice.emplace_back());
    visit(entry);
  }
  if (in.fail()) throw std::runtime_error("the program's results in " + journal + " are incomplete; is the disk full?");
}

}  // namespace ascsim
