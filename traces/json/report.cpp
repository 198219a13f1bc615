#include "traces/json/report.h"

#include <cstring>
#include <fstream>

#include "traces/analysis.h"
#include "traces/json/archive.h"
#include "traces/json/records.h"

namespace ascsim {
namespace {

constexpr int kSchema = 1;
constexpr uint64_t kLaunchesInFull = 100;  // Later ones leave their longest tables to the sums under "kernels".
constexpr int kMaxDepth = 16;
constexpr size_t kMostSections = 1000;
constexpr size_t kMostValuesInRecord = 4'000'000;
constexpr const char* kNotAReport = "it is not a report of `ascsim run --report`";

template <class Item, class Encode>
void WriteList(std::ostream& out, const char* key, const std::vector<Item>& items, Encode encode) {
  out << ",\n\"" << key << "\":[";
  for (const Item& item : items) out << (&item == items.data() ? "\n" : ",\n") << Dump(encode(item));
  out << "\n]";
}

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

std::vector<CoreKind> KindsOf(const ChipFacts& chip) {
  if (chip.coupled) return {CoreKind::Coupled};
  return {CoreKind::Cube, CoreKind::Vector};
}

}  // namespace

ReportWriter::ReportWriter(std::ostream& out, const ChipFacts& chip) : out_(out), chip_(chip) {
  Json head = {{"schema", kSchema}, {"version", ASCSIM_VERSION}};
  head.update(ToJson(chip));
  std::string text = Dump(head);
  text.pop_back();
  out_ << text << ",\n\"launches\":[";
}

void ReportWriter::Add(const LaunchRecord& launch) {
  Json json = ToJson(launch, chip_);
  if (launches_ >= kLaunchesInFull) {
    for (const char* key : {"lines", "waits", "cores", "buffers"}) json.erase(key);
  }
  out_ << (launches_++ == 0 ? "\n" : ",\n") << Dump(json);
}

void ReportWriter::Finish(const Run& run) {
  out_ << "\n]";
  const auto finding = [](const FindingRecord& record) { return ToJson(record); };
  if (launches_ > run.Kernels().size()) {
    WriteList(out_, "kernels", run.Kernels(), [&](const LaunchRecord& kernel) { return ToJson(kernel, chip_); });
  }
  WriteList(out_, "findings", run.Findings(), finding);
  WriteList(out_, "suppressed", run.Suppressed(), finding);
  if (!run.outputs.empty()) {
    WriteList(out_, "outputs", run.outputs, [](const OutputRecord& output) { return ToJson(output); });
  }
  out_ << fmt::format(",\n\"program_status\":{},\"status\":{}}}\n", run.programStatus, run.Failed() ? 1 : 0);
}

Run ReadReport(const std::filesystem::path& file) {
  Run run;
  std::string section;
  bool hasLaunches = false;
  size_t sections = 0;
  size_t values = 0;
  // Each launch and finding is added to the run and dropped as soon as it has been parsed.
  const auto onParsed = [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth > kMaxDepth) throw std::runtime_error("it is nested too deeply");
    if (depth == 1 && event == Json::parse_event_t::key) {
      if (++sections > kMostSections) throw std::runtime_error(kNotAReport);
      section = parsed;
    }
    hasLaunches |= section == "launches";
    if (section != "launches" && section != "findings") return depth < 2;
    if (++values > kMostValuesInRecord)
      throw std::runtime_error("an entry has over the limit of 4 million keys and values");
    if (depth != 2 || event != Json::parse_event_t::object_end) return true;
    values = 0;
    if (section == "launches") {
      LaunchRecord launch;
      FromJson(parsed, launch);
      run.Add(launch);
    } else {
      FindingRecord finding;
      FromJson(parsed, finding);
      run.Restore(finding);
    }
    return false;
  };
  try {
    std::ifstream in(file, std::ios::binary);
    if (!in) throw std::runtime_error(std::strerror(errno));
    const Json rest = Json::parse(in, onParsed, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    section.clear();
    if (!hasLaunches || !rest.contains("schema")) throw std::runtime_error(kNotAReport);
    if (rest["schema"] != kSchema)
      throw std::runtime_error(fmt::format("its schema is {}, not {}", Dump(rest["schema"]), kSchema));
    for (const char* list : {"launches", "findings"}) {
      if (rest.value(list, Json::array()) != Json::array())
        throw std::runtime_error(fmt::format("\"{}\" is not a list of objects", list));
    }
    FromJson(rest, run.chip);
    run.programStatus = rest.value("program_status", 0);
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("{}: {}{}", file.string(), section.empty() ? "" : "in \"" + section + "\": ", CauseOf(error)));
  }
  return run;
}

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

std::string CsvText(const std::string& text) {
  std::string cell = !text.empty() && std::strchr("=+-@\t\r", text[0]) != nullptr ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

ProfileWriter::ProfileWriter(std::ostream& out, const ChipFacts& chip) : out_(out), chip_(chip) {
  out_ << "launch,kernel,blocks,task_duration";
  for (const CoreKind kind : KindsOf(chip_)) {
    for (const ProfilerFigure& figure : ProfilerFigures({}, chip_, kind)) out_ << ',' << figure.name;
  }
  out_ << '\n';
}

void ProfileWriter::Add(const LaunchRecord& launch) {
  out_ << fmt::format("{},{},{},{:.4f}", launches_++, CsvText(launch.kernel), launch.blocks, launch.timeUs);
  for (const CoreKind kind : KindsOf(chip_)) {
    for (const ProfilerFigure& figure : ProfilerFigures(launch, chip_, kind)) {
      out_ << fmt::format(",{:.{}f}", figure.value, figure.name.ends_with("cycles") ? 0 : 4);
    }
  }
  out_ << '\n';
}

}  // namespace ascsim
