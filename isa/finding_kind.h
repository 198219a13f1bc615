#pragma once

#include <cstdint>

#include "isa/hardware.h"

namespace ascsim {

enum class Severity : uint8_t { Error, Warning, Note };

enum class FindingKind : uint8_t {
  RaceRaw,
  RaceWar,
  RaceWaw,
  Deadlock,
  FlagDoubleSet,
  FlagLeak,
  FlagOverflow,
  OutOfBounds,
  Misaligned,
  Capacity,
  Uninitialized,
  BadParameter,
  TruncatedCopy,
  QueueMisuse,
  CacheCoherence,
  StateLeak,
  Runaway,
  Crash,
  RedundantSync,
  AutoSync,
  Advice,
  SlowAccess,
};
inline constexpr unsigned kFindingKindCount = Index(FindingKind::SlowAccess) + 1;

constexpr const char* NameOf(FindingKind kind) {
  constexpr const char* kNames[kFindingKindCount] = {
      "race-raw",       "race-war",      "race-waw",        "deadlock",   "flag-double-set", "flag-leak",
      "flag-overflow",  "out-of-bounds", "misaligned",      "capacity",   "uninitialized",   "bad-parameter",
      "truncated-copy", "queue-misuse",  "cache-coherence", "state-leak", "runaway",         "crash",
      "redundant-sync", "auto-sync",     "advice",          "slow-access"};
  return kNames[Index(kind)];
}

constexpr const char* NameOf(Severity severity) {
  constexpr const char* kNames[] = {"error", "warning", "note"};
  return kNames[Index(severity)];
}

constexpr Severity DefaultSeverity(FindingKind kind) {
  if (kind == FindingKind::TruncatedCopy || kind == FindingKind::StateLeak) return Severity::Warning;
  return kind >= FindingKind::RedundantSync ? Severity::Note : Severity::Error;
}

}  // namespace ascsim
