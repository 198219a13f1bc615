#include "isa/finding_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace ascsim {

Finding* FindingLog::CountOrCreate(const Key& key) {
  auto known = byPlace_.find(key);
  if (known == byPlace_.end()) {
    const Frame first = places_.Line(key.place);
    const Frame second = places_.Line(key.other);
    const auto [entry, isNew] = byLine_.try_emplace(
        {key.kind, key.severity, key.variant, first.file, first.line, second.file, second.line}, findings_.size());
    known = byPlace_.emplace(key, entry->second).first;
    if (isNew) return &findings_.emplace_back(Finding{.kind = key.kind, .severity = key.severity});
  }
  ++findings_[known->second].count;
  return nullptr;
}

void FindingLog::Add(FindingKind kind, PlaceId place, std::string message, std::string fix) {
  Add({kind, DefaultSeverity(kind), place}, [&](Finding& finding) {
    finding.message = std::move(message);
    finding.fix = std::move(fix);
    finding.locations = {{place, ""}};
  });
}

bool FindingLog::HasError() const { return std::ranges::count(findings_, Severity::Error, &Finding::severity) > 0; }

std::vector<Finding> FindingLog::Take() {
  byPlace_.clear();
  byLine_.clear();
  return std::exchange(findings_, {});
}

std::string FormatLine(const Places& places, PlaceId place) {
  const Frame frame = places.Line(place);
  if (frame.line == 0) return "an unknown line";
  const std::string_view file = frame.file;
  return fmt::format("{}:{}", file.substr(file.rfind('/') + 1), frame.line);
}

}  // namespace ascsim
