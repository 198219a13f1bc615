#include "tools/sweep/sweep_command.h"

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <list>
#include <set>

#include "tools/cli/interruption.h"
#include "tools/cli/values.h"
#include "tools/compiler/build.h"
#include "tools/compiler/cache.h"
#include "tools/session/installation.h"
#include "tools/sweep/result_files.h"
#include "tools/sweep/trial.h"
#include "traces/text/status_line.h"

namespace ascsim::sweep {
namespace {

constexpr size_t kProbes = 4;
constexpr size_t kKeyDigits = 16;
constexpr useconds_t kPollMicroseconds = 2000;

void Say(const std::string& text) { std::fputs(text.c_str(), stderr); }

// Builds one point, which also refuses a wrong target, key or chip before anything runs. Some points may be invalid, so
// a few are tried.
std::string ProgramContents(const Request& request, const std::vector<Point>& points) {
  const size_t probes = std::min(kProbes, points.size());
  const bool variesMacros = std::ranges::count(request.axes, Axis::Kind::Macro, &Axis::kind) > 0;
  const TemporaryFile chip(request.folder, std::filesystem::perms::owner_all, ".json");
  for (size_t probe = 1;; ++probe) {
    const Variant variant(request, points[(probe - 1) * points.size() / probes], chip.Path());
    try {
      return compiler::ReadFile(PrepareProgram(variant.Target()).file);
    } catch (const CompileError&) {
      CheckInterruption();
      if (probe == probes || !variesMacros) throw;
    } catch (const std::runtime_error& error) {
      std::string message = variant.WithOwnNames(error.what());
      if (message.starts_with(chip.Path().string())) message.replace(0, chip.Path().string().size(), "--chip-value");
      if (probe == probes) throw std::runtime_error(message);
    }
  }
}

std::string SimulatorHash() {
  const std::filesystem::directory_iterator chips(ThisInstallation().Chips());
  Words contents;
  for (const std::filesystem::path& chip : std::set<std::filesystem::path>(begin(chips), end(chips))) {
    contents.push_back(compiler::ReadFile(chip));
  }
  contents.push_back(compiler::ReadFile(ThisInstallation().lib / "libascsim.so"));
  return compiler::HashOf(contents);
}

// A point's key is a hash of all that decides its result, so what was recorded before an edit is not taken for new.
std::vector<Row> RowsOf(const Request& request, const std::vector<Point>& points) {
  const std::string program = compiler::HashOf({SimulatorHash(), ProgramContents(request, points)});
  std::map<std::string, std::string> fileHashes;
  std::vector<Row> rows;
  for (const Point& point : points) {
    Words words = RunArguments(request, point, "");
    Words files = request.target.targets;
    files.push_back(request.target.chip);
    for (size_t i = 0; i < point.size(); ++i) {
      if (request.axes[i].kind == Axis::Kind::Chip) files.push_back(point[i]);
    }
    for (const std::string& file : files) {
      const auto [entry, isNew] = fileHashes.try_emplace(file, file);
      if (isNew && std::filesystem::is_regular_file(file)) entry->second = compiler::HashOf({compiler::ReadFile(file)});
      words.push_back(entry->second);
    }
    compiler::Append(words, {program, Describe(request.axes, point)});
    rows.push_back({point, compiler::HashOf(words).substr(0, kKeyDigits)});
  }
  return rows;
}

// One line that is redrawn on a terminal. Elsewhere it is printed at each tenth of the way.
class ProgressLine {
 public:
  explicit ProgressLine(size_t total) : total_(total) {
    if (status_.IsVisible()) Show();
  }

  void Add(const Result& result) {
    ++done_;
    failing_ += IsFailure(result.outcome) ? 1 : 0;
    if (status_.IsVisible() || done_ * 10 / total_ != (done_ - 1) * 10 / total_) Show();
  }

 private:
  void Show() {
    const auto taken = std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - began_);
    std::string line = fmt::format("{} of {} run, {} failing", Grouped(done_), Grouped(total_), Grouped(failing_));
    if (done_ > 0 && done_ < total_)
      line += fmt::format(", about {} s left", taken.count() * (total_ - done_) / done_ / 1000 + 1);
    status_.Show(line);
    if (!status_.IsVisible()) Say(line + '\n');
  }

  StatusLine status_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  const size_t total_;
  size_t done_ = 0;
  size_t failing_ = 0;
};

// A scheduler may allow fewer than the machine has.
size_t UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : sysconf(_SC_NPROCESSORS_ONLN);
}

void RunRows(const Request& request, const std::vector<const Row*>& rows, Journal& journal) {
  struct Job {
    Job(const Request& request, const Row& row) : key(row.key), trial(request, row.point, row.key) {}
    std::string key;
    Trial trial;
  };
  const size_t most = request.jobs != 0 ? request.jobs : UsableCores();
  ProgressLine progress(rows.size());
  std::list<Job> jobs;
  for (size_t next = 0; next < rows.size() || !jobs.empty();) {
    CheckInterruption();
    while (next < rows.size() && jobs.size() < most) jobs.emplace_back(request, *rows[next++]);
    usleep(kPollMicroseconds);
    jobs.remove_if([&](Job& job) {
      const std::optional<Result> result = job.trial.Poll();
      // A scheduler signals every process of a job, and a point that it ends has not crashed.
      if (result && result->outcome != Outcome::Clean) CheckInterruption();
      if (result) journal.Add(job.key, *result);
      if (result) progress.Add(*result);
      return result.has_value();
    });
  }
}

void RunMissingRows(const Request& request, const std::vector<Row>& rows) {
  Journal journal(request);
  const Results known = ReadJournals(request.folder);
  const Shard shard = request.shard.value_or(Shard{});
  std::vector<const Row*> missing;
  size_t resumed = 0;
  for (size_t i = shard.number - 1; i < rows.size(); i += shard.count) {
    const auto found = known.find(rows[i].key);
    const bool hasMoreTime = found != known.end() && found->second.timedOutAfter != 0 &&
                             found->second.timedOutAfter < request.timeoutSeconds;
    if (found == known.end() || hasMoreTime) {
      missing.push_back(&rows[i]);
    } else {
      ++resumed;
    }
  }
  if (resumed > 0)
    Say(fmt::format("Resuming with {} from {}\n", Plural(resumed, "result"), Printable(request.folder.string())));
  RunRows(request, missing, journal);
}

int Conclude(const Request& request, std::vector<Row> rows) {
  const Results results = ReadJournals(request.folder);
  const size_t missing = std::erase_if(rows, [&](const Row& row) { return !results.contains(row.key); });
  for (Row& row : rows) row.result = results.at(row.key);
  const Standings standings(request, std::move(rows), missing);
  if (!standings.rows.empty()) {
    WriteResultFiles(standings);
    WriteToStdout(RenderStandings(standings, Style::Of(stdout)));
    Say(fmt::format("\nWrote sweep.csv, sweep.json and sweep.html in {}\n", Printable(request.folder.string())));
  }
  if (missing > 0) {
    throw std::runtime_error(
        fmt::format("{} has no result for {} of this program and these options; without --merge they are run",
                    request.folder.string(), Plural(missing, "point")));
  }
  if (standings.ranking.empty() && standings.failures.empty()) throw std::runtime_error("every point was refused");
  return standings.failures.empty() ? 0 : 1;
}

}  // namespace

Shard ParseShard(const std::string& text) {
  const size_t slash = text.find('/');
  if (slash != std::string::npos && !text.starts_with("0/")) {
    const Shard shard{ParsePositive(text.substr(0, slash)), ParsePositive(text.substr(slash + 1))};
    if (shard.number <= shard.count) return shard;
  }
  throw std::runtime_error("expected I/N with I from 1 to N, not \"" + text + '"');
}

int SweepCommand(const Request& request) {
  if (request.axes.empty()) throw std::runtime_error("nothing is varied (see `ascsim sweep --help`)");
  if (request.shard && request.mergeOnly)
    throw std::runtime_error("--merge takes all the shards, so leave out --shard");
  const std::vector<Point> points = ChoosePoints(request.axes, request.sample, request.seed);
  std::error_code error;
  std::filesystem::create_directories(request.folder / "points", error);
  if (error) throw std::system_error(error, "cannot write to " + request.folder.string());

  CatchInterruptions();
  std::vector<Row> rows = RowsOf(request, points);
  if (!request.mergeOnly) RunMissingRows(request, rows);
  return request.shard ? 0 : Conclude(request, std::move(rows));
}

}  // namespace ascsim::sweep
