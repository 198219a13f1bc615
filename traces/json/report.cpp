#include "traces/json/report.h"

#include <fmt/core.h>

#include <cstring>
#include <fstream>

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
      section.clear();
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
    if (std::filesystem::is_directory(file)) throw std::runtime_error(std::strerror(EISDIR));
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

}  // namespace ascsim
