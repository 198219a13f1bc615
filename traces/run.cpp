#include "traces/run.h"

#include <algorithm>
#include <cctype>
#include <sstream>

namespace ascsim {
namespace {

std::string Identity(const FindingRecord& finding) {
  std::string key = fmt::format("{} {} {}", NameOf(finding.kind), NameOf(finding.severity), Gist(finding));
  for (const FindingRecord::Location& location : finding.locations) {
    key += fmt::format("\n{}:{}", location.frame.position.file, location.frame.position.line);
  }
  return key;
}

// Whether the line has a comment such as "// ascsim: allow(race-waw, uninitialized)" that names the kind.
bool Allows(const std::string* line, FindingKind kind) {
  constexpr std::string_view kMarker = "ascsim: allow(";
  const size_t marker = line == nullptr ? std::string::npos : line->find(kMarker);
  if (marker == std::string::npos) return false;
  const size_t first = marker + kMarker.size();
  std::string list = line->substr(first, line->find(')', first) - first);
  std::ranges::replace(list, ',', ' ');
  std::istringstream words(list);
  for (std::string word; words >> word;) {
    if (word == NameOf(kind)) return true;
  }
  return false;
}

bool IsOnlyAComment(const std::string* line) {
  const size_t first = line == nullptr ? std::string::npos : line->find_first_not_of(" \t");
  return first != std::string::npos && line->compare(first, 2, "//") == 0;
}

}  // namespace

std::string Gist(const FindingRecord& finding) {
  std::string gist;
  bool inWord = false;  // The digits of "MTE2" and "src0" are not a number.
  bool inNumber = false;
  for (const char c : finding.message) {
    const auto byte = static_cast<unsigned char>(c);
    inNumber = inNumber ? std::isalnum(byte) != 0 : !inWord && std::isdigit(byte) != 0;
    inWord = std::isalnum(byte) != 0 || c == '_';
    if (!inNumber && c != ',') gist += c;
  }
  return gist;
}

void Run::Add(const LaunchRecord& launch) {
  if (const auto same = std::ranges::find(kernels_, launch.kernel, &LaunchRecord::kernel); same != kernels_.end()) {
    *same += launch;
  } else {
    kernels_.push_back(launch);
  }
}

const FindingRecord* Run::Add(const FindingRecord& finding) {
  const auto [entry, isNew] = slots_.try_emplace(Identity(finding));
  Slot& slot = entry->second;
  if (isNew) slot.suppressed = IsSuppressed(finding);
  std::vector<FindingRecord>& list = slot.suppressed ? suppressed_ : findings_;
  if (!isNew) {
    list[slot.index].count += finding.count;
    return nullptr;
  }
  slot.index = list.size();
  list.push_back(finding);
  return slot.suppressed ? nullptr : &list.back();
}

bool Run::IsSuppressed(const FindingRecord& finding) {
  const FindingKind kind = finding.kind;
  if (!CanBeSuppressed(kind)) return false;

  return std::ranges::any_of(finding.locations, [&](const FindingRecord::Location& location) {
    const Position& at = location.frame.position;
    const std::string* above = sources_.Line({at.file, at.line - 1});
    return Allows(sources_.Line(at), kind) || (IsOnlyAComment(above) && Allows(above, kind)) ||
           std::ranges::any_of(suppressions, [&](const Suppression& rule) {
             return rule.kind == kind && rule.position.line == at.line && PathEndsWith(at.file, rule.position.file);
           });
  });
}

std::vector<FindingRecord> Run::Findings() const {
  std::vector<FindingRecord> sorted;
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    std::ranges::copy_if(findings_, std::back_inserter(sorted),
                         [&](const FindingRecord& finding) { return finding.severity == severity; });
  }
  return sorted;
}

size_t Run::Count(Severity severity) const {
  return static_cast<size_t>(std::ranges::count(findings_, severity, &FindingRecord::severity));
}

bool Run::Failed() const {
  return programStatus != 0 || Count(Severity::Error) > 0 || !std::ranges::all_of(kernels_, &LaunchRecord::completed);
}

}  // namespace ascsim
