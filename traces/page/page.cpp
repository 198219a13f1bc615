#include "traces/page/page.h"

#include <set>

#include "traces/heaviest.h"
#include "traces/json/archive.h"
#include "traces/json/records.h"
#include "traces/page/document.h"
#include "traces/page/timeline.h"
#include "traces/text/style.h"

namespace ascsim {
namespace {

constexpr size_t kMaxLineBytes = 400;
constexpr uint32_t kContextLines = 3;

// Only the lines that the page shows: those that issue something or are in a finding, and a few around them.
Json Excerpts(const std::set<Position>& positions) {
  Sources sources;
  std::map<std::string, std::map<uint32_t, std::string>> files;
  for (const Position& position : positions) {
    for (uint32_t line = position.line - std::min(position.line, kContextLines); line <= position.line + kContextLines;
         ++line) {
      if (const std::string* text = sources.Line({position.file, line}))
        files[position.file][line] = Shortened(*text, kMaxLineBytes);
    }
  }
  Json json = Json::array();
  for (const auto& [file, lines] : files) json.push_back({{"file", file}, {"name", ShortPath(file)}, {"lines", lines}});
  return json;
}

// The launch that stopped the run matters most, and then the longest.
std::pair<bool, Cycle> Interest(const LaunchRecord& launch) { return {!launch.completed, launch.cycles}; }

}  // namespace

void Page::Add(const LaunchRecord& launch, const std::string& timeline) {
  if (timeline.empty()) return;
  std::erase_if(shown_, [&](const Shown& shown) { return shown.launch.kernel == launch.kernel; });
  shown_.push_back({launch, timeline});
  if (shown_.size() > kKernelsOnPage) {
    shown_.erase(std::ranges::min_element(shown_, {}, [](const Shown& shown) { return Interest(shown.launch); }));
  }
}

void Page::Write(std::ostream& out, const Run& run, const std::filesystem::path& assets) const {
  Json data = ToJson(run.chip);
  data["program_status"] = run.programStatus;
  data["suppressed"] = run.Suppressed().size();
  data["findings"] = data["kernels"] = data["launches"] = Json::array();
  std::set<Position> positions;
  for (const FindingRecord& finding : run.Findings()) {
    data["findings"].push_back(ToJson(finding));
    for (const FindingRecord::Location& location : finding.locations) positions.insert(location.frame.position);
  }
  for (const OutputRecord& output : run.outputs) {
    if (output.wrong == 0) continue;
    data["findings"].push_back(ToJson(FindingRecord{.message = output.Message(), .locations = output.locations}));
    data["findings"].back()["kind"] = kMismatchKind;
    for (const FindingRecord::Location& location : output.locations) positions.insert(location.frame.position);
  }
  for (const LaunchRecord& kernel : run.Kernels()) {
    data["kernels"].push_back({{"kernel", kernel.kernel},
                               {"launches", kernel.launches},
                               {"cycles", kernel.cycles},
                               {"time_us", kernel.timeUs}});
  }
  const std::vector<const Shown*> ordered = Heaviest(shown_, [](const Shown& shown) { return Interest(shown.launch); });
  for (const Shown* shown : ordered) {
    data["launches"].push_back(ToJson(shown->launch, run.chip));
    for (const SourceRow& line : shown->launch.lines) positions.insert(line.position);
  }
  data["sources"] = Excerpts(positions);

  Document document(out, assets);
  document.AddData(R"(id="run")", Dump(data));
  for (const Shown* shown : ordered) document.AddData(R"(class="timeline-data")", shown->timeline);
  document.AddScripts({"widgets.js", "viewport.js", "timeline.js", "ub_map.js", "sections.js", "main.js"});
}

}  // namespace ascsim
