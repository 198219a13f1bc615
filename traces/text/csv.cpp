#include "traces/text/csv.h"

#include <fmt/core.h>

#include <cstring>

#include "traces/analysis.h"

namespace ascsim {
namespace {

std::vector<CoreKind> KindsOf(const ChipFacts& chip) {
  if (chip.coupled) return {CoreKind::Coupled};
  return {CoreKind::Cube, CoreKind::Vector};
}

}  // namespace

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
