#include "traces/json/sarif.h"

#include <fmt/core.h>

#include <cstring>

#include "traces/json/archive.h"

namespace ascsim {
namespace {

std::string UriOf(const std::string& file) {
  const std::string path = ShortPath(file);
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    const bool isPlain = std::isalnum(static_cast<unsigned char>(c)) != 0 || std::strchr("/-._~", c) != nullptr;
    uri += isPlain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

Json SarifLocation(const StackFrame& frame, const std::string& label) {
  Json location;
  location["physicalLocation"]["artifactLocation"]["uri"] = UriOf(frame.position.file);
  if (frame.position.line > 0) location["physicalLocation"]["region"]["startLine"] = frame.position.line;
  if (!label.empty()) location["message"]["text"] = label;
  return location;
}

Json SarifResult(const FindingRecord& finding) {
  Json result = {{"ruleId", NameOf(finding.kind)}, {"level", NameOf(finding.severity)}};
  result["message"]["text"] = finding.message + (finding.fix.empty() ? "" : "\nFix: " + finding.fix);
  result["occurrenceCount"] = finding.count;
  for (size_t i = 0; i < finding.locations.size(); ++i) {
    const FindingRecord::Location& location = finding.locations[i];
    Json entry = SarifLocation(location.frame, location.label);
    if (i > 0) entry["id"] = i;
    result[i == 0 ? "locations" : "relatedLocations"].push_back(entry);
  }
  if (!finding.locations.empty() && !finding.locations[0].callers.empty()) {
    std::vector<StackFrame> frames = finding.locations[0].callers;
    frames.insert(frames.begin(), finding.locations[0].frame);
    for (const StackFrame& frame : frames) {
      result["stacks"][0]["frames"].push_back({{"location", SarifLocation(frame, frame.function)}});
    }
  }
  return result;
}

}  // namespace

void WriteSarif(std::ostream& out, const Run& run) {
  Json results = Json::array();
  for (const FindingRecord& finding : run.Findings()) results.push_back(SarifResult(finding));
  for (const FindingRecord& finding : run.Suppressed()) {
    results.push_back(SarifResult(finding));
    results.back()["suppressions"][0]["kind"] = "external";
  }
  for (const OutputRecord& output : run.outputs) {
    if (output.wrong == 0) continue;
    results.push_back(SarifResult({.message = output.Message(), .locations = output.locations}));
    results.back()["ruleId"] = kMismatchKind;
  }
  Json log = {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  Json& driver = log["runs"][0]["tool"]["driver"] = {{"name", "ascsim"}, {"version", ASCSIM_VERSION}};
  for (unsigned kind = 0; kind < kFindingKindCount; ++kind)
    driver["rules"][kind]["id"] = NameOf(static_cast<FindingKind>(kind));
  if (!run.outputs.empty()) driver["rules"].push_back({{"id", kMismatchKind}});
  log["runs"][0]["results"] = std::move(results);
  out << Dump(log) << '\n';
}

}  // namespace ascsim
