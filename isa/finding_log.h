// Gathers the findings of one launch, folding repeats at the same source lines into one.
#pragma once

#include <map>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "isa/events.h"
#include "isa/places.h"

namespace ascsim {

class FindingLog {
 public:
  struct Key {
    FindingKind kind;
    Severity severity;
    PlaceId place;
    PlaceId other = 0;
    uint16_t variant = 0;  // Keeps apart different faults of one kind at the same lines.
    bool operator==(const Key&) const = default;
  };

  explicit FindingLog(const Places& places) : places_(places) {}

  // `explain` fills in message, fix and locations, and is called for the first of its kind only.
  template <class Explain>
  void Add(const Key& key, Explain explain) {
    if (Finding* fresh = CountOrCreate(key)) explain(*fresh);
  }
  void Add(FindingKind kind, PlaceId place, std::string message, std::string fix = "");

  size_t Size() const { return findings_.size(); }
  bool HasError() const;
  std::vector<Finding> Take();

 private:
  struct Hash {
    size_t operator()(const Key& key) const {
      return (uint64_t{key.place} << 32 | key.other) * 31 + Index(key.kind) + key.variant * 64;
    }
  };
  using LineKey = std::tuple<FindingKind, Severity, uint16_t, std::string, uint32_t, std::string, uint32_t>;

  Finding* CountOrCreate(const Key& key);

  const Places& places_;
  std::vector<Finding> findings_;
  std::unordered_map<Key, size_t, Hash> byPlace_;
  std::map<LineKey, size_t> byLine_;
};

// "kernel.asc:12", without the folder.
std::string FormatLine(const Places& places, PlaceId place);

}  // namespace ascsim
