#include "tools/sweep/trial.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <utility>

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

}  // namespace

PointFiles FilesOf(const Request& request, const std::string& key) {
  const std::string stem = request.folder / "points" / key;
  return {stem + ".chip.json", stem + ".log", stem + ".json"};
}

Trial::Trial(const Request& request, const Point& point, const std::string& key)
    : request_(request), files_(FilesOf(request, key)), variant_(request, point, files_.chip) {
  Words words = {"ascsim", "run", "--quiet", "--report=" + files_.report.string()};
  compiler::Append(words, variant_.Arguments());
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  const int log = open(files_.log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (log < 0) throw std::system_error(errno, std::generic_category(), "cannot write " + files_.log.string());
  process_ = fork();
  if (process_ == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    execv("/proc/self/exe", argv.data());
    std::perror("error: cannot start ascsim");
    _exit(2);
  }
  const int error = errno;
  close(log);
  if (process_ < 0) throw std::system_error(error, std::generic_category(), "cannot start a run");
  setpgid(process_, 0);
}

Trial::~Trial() {
  if (process_ > 0) Stop();
}

// The process is not reaped, so its number still names its group.
bool Trial::HasEnded() const {
  siginfo_t ended{};
  waitid(P_PID, process_, &ended, WEXITED | WNOHANG | WNOWAIT);
  return ended.si_pid != 0;
}

// The run first gets a moment to remove its temporary files.
int Trial::Stop() {
  kill(-process_, SIGTERM);
  for (int waited = 0; waited < kPatienceMilliseconds && !HasEnded(); ++waited) usleep(1000);
  kill(-process_, SIGKILL);
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  return status;
}

std::optional<Result> Trial::Poll() {
  if (HasEnded()) {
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

Result Trial::Conclude(int status) const {
  if (WIFSIGNALED(status)) return {Outcome::Crashed, fmt::format("the run was ended: {}", strsignal(WTERMSIG(status)))};
  const std::string output = variant_.WithOwnNames(StartOfLog(files_.log));
  if (WEXITSTATUS(status) > 1 || !std::filesystem::exists(files_.report)) return {Outcome::Refused, Complaint(output)};
  return Judge(ReadReport(files_.report), output);
}

}  // namespace ascsim::sweep
