#include "traces/perfetto/encoder.h"

#include <protozero/pbf_writer.hpp>
#include <utility>

namespace ascsim {
namespace {

using Message = protozero::pbf_writer;

// Field numbers, from protos/perfetto/trace/ in the Perfetto repository.
namespace packet {
enum : uint32_t { kInTrace = 1, kTimestamp = 8, kSequence = 10, kEvent = 11, kInterned = 12, kFlags = 13, kTrack = 60 };
enum : uint32_t { kNeedsState = 2, kClearsAndNeedsState = 3 };
}  // namespace packet
namespace track {
enum : uint32_t {
  kUuid = 1,
  kName = 2,
  kParent = 5,
  kCounter = 8,
  kChildOrdering = 11,
  kRank = 12,
  kUnitInCounter = 6
};
constexpr int kExplicitOrdering = 3;
}  // namespace track
namespace event {
enum : uint32_t {
  kAnnotation = 4,
  kType = 9,
  kName = 10,
  kTrack = 11,
  kValue = 30,
  kSource = 34,
  kFlowOut = 47,
  kFlowIn = 48
};
enum : uint32_t { kBegin = 1, kEnd, kInstant, kCounter };
}  // namespace event
namespace annotation {
enum : uint32_t { kKey = 1, kNumber = 3, kText = 6 };
}
namespace interned {
enum : uint32_t { kSources = 4, kId = 1, kText = 2, kFunction = 3, kLine = 4 };
}

constexpr size_t kBufferBytes = 1 << 18;

void AddText(Message& message, uint32_t field, std::string_view text) {
  message.add_string(field, text.data(), text.size());
}

void AddLabel(Message& message, const TraceEncoder::Label& label) {
  message.add_uint64(event::kName, label.name);
  if (label.source != 0) message.add_uint64(event::kSource, label.source);
  if (label.flowOut != 0) message.add_fixed64(event::kFlowOut, label.flowOut);
  if (label.flowIn != 0) message.add_fixed64(event::kFlowIn, label.flowIn);
  for (const TraceEncoder::Annotation& entry : label.annotations) {
    Message inner(message, event::kAnnotation);
    inner.add_uint64(annotation::kKey, entry.key);
    if (entry.text.empty()) {
      inner.add_uint64(annotation::kNumber, entry.number);
    } else {
      AddText(inner, annotation::kText, entry.text);
    }
  }
}

}  // namespace

template <class Fill>
void TraceEncoder::Packet(Fill fill) {
  if (buffer_.size() >= kBufferBytes) Flush();
  Message trace(buffer_);
  Message message(trace, packet::kInTrace);
  message.add_uint32(packet::kSequence, 1);
  message.add_uint32(packet::kFlags,
                     std::exchange(isFirstPacket_, false) ? packet::kClearsAndNeedsState : packet::kNeedsState);
  fill(message);
}

template <class Fill>
void TraceEncoder::Event(Id track, uint64_t time, uint32_t type, Fill fill) {
  Packet([&](Message& outer) {
    outer.add_uint64(packet::kTimestamp, time);
    Message message(outer, packet::kEvent);
    message.add_uint32(event::kType, type);
    message.add_uint64(event::kTrack, track);
    fill(message);
  });
}

TraceEncoder::Id TraceEncoder::Track(std::string_view name, Id parent, int rank, std::string_view unit) {
  Packet([&](Message& outer) {
    Message message(outer, packet::kTrack);
    message.add_uint64(track::kUuid, ++tracks_);
    AddText(message, track::kName, name);
    if (parent != 0) message.add_uint64(track::kParent, parent);
    message.add_int32(track::kRank, rank);
    if (unit.empty()) {
      message.add_enum(track::kChildOrdering, track::kExplicitOrdering);
    } else {
      Message counter(message, track::kCounter);
      AddText(counter, track::kUnitInCounter, unit);
    }
  });
  return tracks_;
}

TraceEncoder::Id TraceEncoder::Intern(Strings& strings, std::string_view text) {
  if (const auto known = strings.ids.find(text); known != strings.ids.end()) return known->second;
  const Id id = strings.ids.size() + 1;
  strings.ids.emplace(text, id);
  Packet([&](Message& outer) {
    Message data(outer, packet::kInterned);
    Message entry(data, strings.field);
    entry.add_uint64(interned::kId, id);
    AddText(entry, interned::kText, text);
  });
  return id;
}

TraceEncoder::Id TraceEncoder::Source(std::string_view file, std::string_view function, uint32_t line) {
  Packet([&](Message& outer) {
    Message data(outer, packet::kInterned);
    Message entry(data, interned::kSources);
    entry.add_uint64(interned::kId, ++sources_);
    AddText(entry, interned::kText, file);
    AddText(entry, interned::kFunction, function);
    entry.add_uint32(interned::kLine, line);
  });
  return sources_;
}

void TraceEncoder::Begin(Id track, uint64_t time, const Label& label) {
  Event(track, time, event::kBegin, [&](Message& message) { AddLabel(message, label); });
}

void TraceEncoder::End(Id track, uint64_t time) {
  Event(track, time, event::kEnd, [](Message& /*message*/) {});
}

void TraceEncoder::Instant(Id track, uint64_t time, const Label& label) {
  Event(track, time, event::kInstant, [&](Message& message) { AddLabel(message, label); });
}

void TraceEncoder::Count(Id track, uint64_t time, uint64_t value) {
  Event(track, time, event::kCounter, [&](Message& message) { message.add_uint64(event::kValue, value); });
}

void TraceEncoder::Flush() {
  sink_(buffer_);
  buffer_.clear();
}

}  // namespace ascsim
