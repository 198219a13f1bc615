#include "tools/sweep/trial.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstring>

#include "tools/compiler/system.h"
#include "traces/json/report.h"

namespace ascsim::sweep {
namespace {

constexpr size_t kMostOutputBytes = 1 << 20;
constexpr int kPatienceMilliseconds = 1000;

std::string StartOfLog(const std::filesystem::path& log) {
  std::ifstream in(log, std::ios::binary);
  std::string text(kMostOutputBytes, '\0');
  text.resize(in.read(text.data(), kMostOutputBytes).gcount());
  return text;
}

Words RunCommandOf(const Variant& variant, const PointFiles& files) {
  Words words = {"ascsim", "run", "--quiet", "--report=" + files.report.string()};
  compiler::Append(words, variant.Arguments());
  return words;
}

bool MentionsFullDisk(const std::string& output) {
  return output.find(std::strerror(ENOSPC)) != std::string::npos ||
         output.find(std::strerror(EDQUOT)) != std::string::npos;
}

}  // namespace

PointFiles FilesOf(const Request& request, const std::string& key) {
  const std::string stem = request.folder / "points" / key;
  return {stem + ".chip.json", stem + ".log", stem + ".json"};
}

Trial::Trial(const Request& request, const Point& point, const std::string& key)
    : request_(request),
      files_(FilesOf(request, key)),
      variant_(request, point, files_.chip),
      run_(RunCommandOf(variant_, files_), {.program = "/proc/self/exe",
                                            .input = "/dev/null",
                                            .output = files_.log,
                                            .errors = files_.log,
                                            .ownGroup = true,
                                            .orphanSignal = SIGTERM}) {}

Trial::~Trial() {
  if (run_.Id() != 0) Stop();
}

// The run first gets a moment to remove its temporary files. Until it is waited for, its number still names its group.
ProcessEnd Trial::Stop() {
  kill(-run_.Id(), SIGTERM);
  for (int waited = 0; waited < kPatienceMilliseconds && !run_.HasEnded(); ++waited) usleep(1000);
  kill(-run_.Id(), SIGKILL);
  return run_.Wait();
}

std::optional<Result> Trial::Poll() {
  if (run_.HasEnded()) {
    Result result = Conclude(Stop());
    if (!request_.keepReports) std::filesystem::remove(files_.report);
    if (result.outcome == Outcome::Clean && result.warnings == 0) std::filesystem::remove(files_.log);
    return result;
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began_;
  if (taken.count() < static_cast<double>(request_.timeoutSeconds)) return std::nullopt;
  Stop();
  return Result{.outcome = Outcome::Hung,
                .detail = fmt::format("no result after {} s; --timeout allows longer", request_.timeoutSeconds),
                .timedOutAfter = request_.timeoutSeconds};
}

Result Trial::Conclude(ProcessEnd end) const {
  if (end.signal != 0) return {Outcome::Crashed, fmt::format("the run was ended: {}", strsignal(end.signal))};
  const std::string output = variant_.WithOwnNames(StartOfLog(files_.log));
  // That says nothing of the point, so it must not be recorded.
  if (end.status != 0 && MentionsFullDisk(output)) {
    throw std::runtime_error(
        fmt::format("a disk is full (see {}); the same command goes on from here", files_.log.string()));
  }
  if (end.status > 1 || !std::filesystem::exists(files_.report)) return {Outcome::Refused, Complaint(output)};
  return Judge(ReadReport(files_.report), output);
}

}  // namespace ascsim::sweep
