#include "tools/sweep/result_files.h"

#include <fmt/format.h>

#include "tools/session/installation.h"
#include "tools/sweep/trial.h"
#include "traces/json/archive.h"
#include "traces/page/document.h"
#include "traces/text/csv.h"

namespace ascsim::sweep {
namespace {

void WriteCsv(std::ostream& out, const Standings& standings) {
  for (const Axis& axis : standings.request.axes) out << CsvText(axis.name) << ',';
  out << "outcome,rank,time_us,cycles,instructions,gm_bytes_read,gm_bytes_written,warnings,detail\n";
  for (const Row& row : standings.rows) {
    const Result& result = row.result;
    for (const std::string& value : row.point) out << (AsNumber(value) ? value : CsvText(value)) << ',';
    out << fmt::format("{},{},{:.4f},{},{},{},{},{},{}\n", OutcomeName(result.outcome),
                       row.rank > 0 ? std::to_string(row.rank) : "", result.timeUs, result.cycles, result.instructions,
                       result.gmBytesRead, result.gmBytesWritten, result.warnings, CsvText(result.detail));
  }
}

Json PointJson(const Request& request, const Row& row) {
  Json json;
  for (size_t i = 0; i < request.axes.size(); ++i) json["values"][request.axes[i].name] = row.point[i];
  json.update(JsonWriter::Encode(row.result));
  if (row.rank > 0) json["rank"] = row.rank;
  json["command"] = CommandOf(request, row);
  const PointFiles files = FilesOf(request, row.key);
  if (std::filesystem::exists(files.log)) json["log"] = files.log.lexically_relative(request.folder);
  if (std::filesystem::exists(files.report)) json["report"] = files.report.lexically_relative(request.folder);
  return json;
}

Json SweepJson(const Standings& standings) {
  const Request& request = standings.request;
  Json json = {{"schema", 1}, {"version", ASCSIM_VERSION}, {"target", request.target.targets[0]}};
  for (const Axis& axis : request.axes) json["axes"].push_back(axis.name);
  json["not_run"] = standings.missing;
  json["ranking"] = json["failures"] = json["points"] = Json::array();
  for (const Row& row : standings.rows) json["points"].push_back(PointJson(request, row));
  for (const Row* row : standings.ranking) json["ranking"].push_back(row - standings.rows.data());
  for (const Row* row : standings.failures) json["failures"].push_back(row - standings.rows.data());
  return json;
}

}  // namespace

void WriteResultFiles(const Standings& standings) {
  const std::filesystem::path& folder = standings.request.folder;
  OutputFile table(folder / "sweep.csv");
  OutputFile data(folder / "sweep.json");
  OutputFile page(folder / "sweep.html");

  const std::string json = Dump(SweepJson(standings));
  WriteCsv(table.Stream(), standings);
  data.Stream() << json << '\n';
  Document document(page.Stream(), ThisInstallation().PageAssets());
  document.AddData(R"(id="sweep")", json);
  document.AddScripts({"widgets.js", "sweep.js"});

  for (OutputFile* file : {&table, &data, &page}) file->Close();
  for (OutputFile* file : {&table, &data, &page}) file->Commit();
}

}  // namespace ascsim::sweep
