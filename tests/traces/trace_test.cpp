// Decodes traces as Perfetto does: events are sorted by time, in file order where that is equal, and an end closes
// the latest begin on its track.
#include "traces/perfetto/trace.h"

#include <catch2/catch.hpp>
#include <protozero/pbf_reader.hpp>
#include <set>

#include "tests/support/run.h"
#include "tests/traces/toy_launch.h"

namespace ascsim::test {
namespace {

struct Message {
  explicit Message(const std::string& bytes) {
    for (protozero::pbf_reader reader(bytes); reader.next();) {
      const uint32_t tag = reader.tag();
      switch (reader.wire_type()) {
        case protozero::pbf_wire_type::varint: numbers[tag] = reader.get_uint64(); break;
        case protozero::pbf_wire_type::fixed64: numbers[tag] = reader.get_fixed64(); break;
        default: parts[tag].push_back(reader.get_bytes());
      }
    }
  }
  std::map<uint32_t, uint64_t> numbers;
  std::map<uint32_t, std::vector<std::string>> parts;
};

struct DecodedTrace {
  struct Slice {
    std::string track;  // With its parents: "chip/AIV 0/V".
    std::string name;
    uint64_t begin = 0;
    uint64_t end = 0;
    size_t depth = 0;
    uint64_t line = 0;
    std::string texts;
  };

  explicit DecodedTrace(const std::string& bytes) {
    std::multimap<uint64_t, Message> events;
    for (const std::string& encoded : std::vector(Message(bytes).parts[1])) {
      Message packet(encoded);
      if (packet.parts.contains(60)) AddTrack(Message(packet.parts[60][0]));
      if (packet.parts.contains(12)) AddInterned(Message(packet.parts[12][0]));
      if (packet.parts.contains(11)) events.emplace(packet.numbers.at(8), Message(packet.parts[11][0]));
    }
    for (auto& [time, event] : events) AddEvent(time, event);
    for (const auto& [track, stack] : open) CHECK(stack.empty());
  }

  void AddTrack(Message track) {
    const std::string parent = track.numbers.contains(5) ? tracks.at(track.numbers[5]) + '/' : "";
    tracks[track.numbers.at(1)] = parent + track.parts.at(2)[0];
  }

  void AddInterned(Message data) {
    for (const std::string& name : data.parts[2]) names[Message(name).numbers.at(1)] = Message(name).parts[2].at(0);
    for (const std::string& source : data.parts[4])
      lines[Message(source).numbers.at(1)] = Message(source).numbers.at(4);
  }

  void AddEvent(uint64_t time, Message& event) {
    const std::string& track = tracks.at(event.numbers.at(11));
    std::vector<size_t>& stack = open[track];
    const uint64_t type = event.numbers.at(9);
    if (type == 4) return counters[track].push_back(event.numbers.at(30));
    if (type == 2) {
      if (stack.empty()) FAIL("an end with no begin on " << track);
      slices[stack.back()].end = time;
      return stack.pop_back();
    }
    Slice slice{track, names.at(event.numbers.at(10)), time, time, stack.size(), lines[event.numbers[34]]};
    for (const std::string& annotation : event.parts[4]) {
      for (const std::string& text : std::vector(Message(annotation).parts[6])) slice.texts += text + ';';
    }
    if (event.numbers.contains(47) && !flows.emplace(event.numbers[47], slices.size()).second)
      FAIL("a flow starts twice");
    if (event.numbers.contains(48)) {
      if (!flows.contains(event.numbers[48])) FAIL("a flow ends before it starts, on " << track);
      arrows.emplace_back(flows.extract(event.numbers[48]).mapped(), slices.size());
    }
    if (type == 1) stack.push_back(slices.size());
    slices.push_back(slice);
  }

  size_t Count(const std::string& name) const { return std::ranges::count(slices, name, &Slice::name); }

  std::map<uint64_t, std::string> tracks;
  std::map<uint64_t, std::string> names;
  std::map<uint64_t, uint64_t> lines;
  std::map<std::string, std::vector<size_t>> open;
  std::map<uint64_t, size_t> flows;
  std::vector<Slice> slices;
  std::vector<std::pair<size_t, size_t>> arrows;
  std::map<std::string, std::vector<uint64_t>> counters;
};

DecodedTrace Draw(ToyLaunch& toy, const Trace::Options& options, int launches = 1, uint64_t* leftOut = nullptr) {
  std::string bytes;
  Trace trace(toy.locator, "chip", options, [&](std::string_view more) { bytes += more; });
  for (int i = 0; i < launches; ++i) trace.Finish(toy.Record({&trace}));
  if (leftOut != nullptr) *leftOut = trace.LeftOut();
  return DecodedTrace(bytes);
}

size_t InstructionsIn(const DecodedTrace& trace) {
  size_t count = 0;
  for (unsigned i = 0; i < kCategoryCount; ++i) count += trace.Count(KeyOf(static_cast<Category>(i)));
  return count;
}

TEST_CASE("Slices on a pipe never nest, and every wait has an arrow from its set") {
  ToyLaunch toy(GENERATE(1, 2), 400);
  const DecodedTrace trace = Draw(toy, {.limit = 100'000, .inCycles = GENERATE(false, true)}, 2);

  CHECK(InstructionsIn(trace) == 2 * toy.instructions.size());
  CHECK(std::ranges::count_if(trace.slices,
                              [](const auto& slice) { return slice.end > slice.begin && slice.depth > 0; }) == 0);
  REQUIRE(trace.arrows.size() == trace.Count("wait_flags"));
  size_t betweenCores = 0;
  for (const auto& [from, to] : trace.arrows) {
    const DecodedTrace::Slice& set = trace.slices[from];
    REQUIRE(set.line == trace.slices[to].line);
    REQUIRE(set.track != trace.slices[to].track);
    betweenCores += set.name.starts_with("to A") ? 1 : 0;
  }
  CHECK(betweenCores == static_cast<size_t>(std::ranges::count(toy.instructions, true, &InstructionEvent::crossCore)));
  CHECK(std::ranges::max(trace.counters.at("chip/AIV 0/V queue")) == 4);
  CHECK(trace.counters.at("chip/AIV 0/V queue").back() == 0);
}

TEST_CASE("A trace in cycles has each instruction at its own cycles, and a critical path as long as the launch") {
  ToyLaunch toy(3, 300);
  const DecodedTrace trace = Draw(toy, {.limit = 100'000, .inCycles = true});
  std::set<std::string> drawn;
  Cycle critical = 0;
  for (const DecodedTrace::Slice& slice : trace.slices) {
    drawn.insert(fmt::format("{} {} {} {} {}", slice.track, slice.name, slice.line, slice.begin, slice.end));
    if (slice.track == "chip/Critical path") critical += slice.end - slice.begin;
  }
  CHECK(critical == toy.cycles);
  for (const InstructionEvent& event : toy.instructions) {
    REQUIRE(drawn.contains(fmt::format("chip/{}/{} {} {} {} {}", toy.info.cores[event.core].name, NameOf(event.pipe),
                                       event.name, toy.places.Line(event.place).line, event.start, event.end)));
  }
}

TEST_CASE("A trace keeps to its limit, cores and window") {
  ToyLaunch toy(4, 600);
  uint64_t leftOut = 0;
  const DecodedTrace limited = Draw(toy, {.limit = 120}, 1, &leftOut);
  CHECK(InstructionsIn(limited) == 120);
  CHECK(leftOut == toy.instructions.size() - 120);
  CHECK(limited.Count("left out from here: see --trace-limit") == ToyLaunch::kCores);

  const Selection selection{.cores = {{Selection::Cores::Sort::Vector, {1, 1}}}, .cycles = {1000, 2000}};
  const DecodedTrace chosen = Draw(toy, {.selection = selection, .limit = 100'000, .inCycles = true});
  CHECK(chosen.Count("vector") > 0);
  for (const DecodedTrace::Slice& slice : chosen.slices) {
    if (slice.name != "vector") continue;
    CHECK(slice.track == "chip/AIV 1/V");
    CHECK(slice.end >= 1000);
    CHECK(slice.begin < 2600);
  }
}

TEST_CASE("A real run's trace has operands, lines, regions, stalls and bandwidth") {
  const std::string source = SourcePath("tests/tools/cli/program.asc");
  const std::string file = ScratchFolder() / "run.pftrace";
  REQUIRE(
      RunAscsim({"run", source, "--trace", file, "--schedule", GENERATE("eager", "lazy"), "--", "fork", "2"}).status ==
      0);
  const DecodedTrace trace(ReadFile(file));

  CHECK(trace.Count("scale_tiles") == 2);
  CHECK(trace.Count("Scale") == 24);
  CHECK(trace.Count("stall: flag from MTE2") > 0);
  CHECK(trace.arrows.size() == 2 * 2 * 6 * 3);
  CHECK(std::ranges::max(trace.counters.at("Ascend910B1/GM read")) > 0);
  const auto multiply = std::ranges::find(trace.slices, "Muls", &DecodedTrace::Slice::name);
  REQUIRE(multiply != trace.slices.end());
  CHECK(static_cast<int>(multiply->line) == LineOf(source, "the multiply"));
  CHECK_THAT(multiply->texts, Catch::Contains("UB+0x0, 1024 B"));
}

}  // namespace
}  // namespace ascsim::test
