// Perfetto's TrackEvent format. A trace is a run of packets, so it is written as it is made.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace ascsim {

class TraceEncoder {
 public:
  using Id = uint64_t;  // Of a track or an interned item. Never 0.
  using Sink = std::function<void(std::string_view bytes)>;

  struct Annotation {
    Id key;
    uint64_t number = 0;
    std::string_view text = {};  // Used instead if it is not empty.
  };
  struct Label {
    Id name;
    Id source = 0;
    std::span<const Annotation> annotations = {};
    uint64_t flowOut = 0;  // An arrow goes from the event with an id to the later one with the same id.
    uint64_t flowIn = 0;
  };

  explicit TraceEncoder(Sink sink) : sink_(std::move(sink)) {}

  // Children are shown in order of rank. With a unit, the track holds a counter.
  Id Track(std::string_view name, Id parent, int rank, std::string_view unit = {});
  Id Name(std::string_view text) { return Intern(names_, text); }
  Id Key(std::string_view text) { return Intern(keys_, text); }
  Id Source(std::string_view file, std::string_view function, uint32_t line);

  // Times are in nanoseconds. An end closes the latest begin on its track.
  void Begin(Id track, uint64_t time, const Label& label);
  void End(Id track, uint64_t time);
  void Instant(Id track, uint64_t time, const Label& label);
  void Slice(Id track, uint64_t begin, uint64_t end, const Label& label) {
    Begin(track, begin, label);
    End(track, end);
  }
  void Count(Id track, uint64_t time, uint64_t value);

  void Flush();

 private:
  struct Strings {
    uint32_t field;  // In InternedData.
    std::map<std::string, Id, std::less<>> ids;
  };
  Id Intern(Strings& strings, std::string_view text);
  template <class Fill>
  void Packet(Fill fill);
  template <class Fill>
  void Event(Id track, uint64_t time, uint32_t type, Fill fill);

  Sink sink_;
  std::string buffer_;
  bool isFirstPacket_ = true;
  Id tracks_ = 0;
  Id sources_ = 0;
  Strings names_{2};
  Strings keys_{3};
};

}  // namespace ascsim
