#include "traces/page/page.h"

#include <fstream>
#include <set>

#include "traces/heaviest.h"
#include "traces/json/archive.h"
#include "traces/json/records.h"
#include "traces/page/timeline.h"
#include "traces/text/style.h"

namespace ascsim {
namespace {

constexpr size_t kMaxLineBytes = 400;
constexpr uint32_t kContextLines = 3;

std::string ReadAsset(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  if (!in) throw std::runtime_error("the installation lacks " + file.string());
  return {std::istreambuf_iterator<char>(in), {}};
}

// With no '<' in it, JSON cannot end the script element that holds it.
void WriteInert(std::ostream& out, std::string_view json) {
  for (size_t next = json.find('<'); next != std::string_view::npos; next = json.find('<')) {
    out << json.substr(0, next) << "\\u003c";
    json.remove_prefix(next + 1);
  }
  out << json;
}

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

  out << ReadAsset(assets / "head.html") << "<style>\n" << ReadAsset(assets / "page.css") << "</style>\n";
  out << R"(<script type="application/json" id="run">)";
  WriteInert(out, Dump(data));
  out << "</script>\n";
  for (const Shown* shown : ordered) {
    out << R"(<script type="application/json" class="timeline-data">)";
    WriteInert(out, shown->timeline);
    out << "</script>\n";
  }
  out << "<script>\n\"use strict\";\n";
  for (const char* script : {"widgets.js", "viewport.js", "timeline.js", "ub_map.js", "sections.js", "main.js"})
    out << ReadAsset(assets / script);
  out << "</script>\n";
}

}  // namespace ascsim
