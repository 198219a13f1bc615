#include "tests/support/run.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>

namespace ascsim::test {

const ReportedFinding* RunResult::Find(const std::string& kind) const {
  const auto found = std::ranges::find(findings, kind, &ReportedFinding::kind);
  return found == findings.end() ? nullptr : &*found;
}

std::filesystem::path ScratchFolder() {
  static const struct Folder {
    std::filesystem::path path = std::filesystem::temp_directory_path() / ("ascsim-test-" + std::to_string(getpid()));
    Folder() { std::filesystem::create_directories(path); }
    ~Folder() { std::filesystem::remove_all(path); }
  } folder;
  return folder.path;
}

std::string SourcePath(const std::string& relative) { return ASCSIM_SOURCE_DIR "/" + relative; }

std::string ReadFile(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::filesystem::path WriteScratchFile(const std::string& name, const std::string& text) {
  std::filesystem::path path = ScratchFolder() / name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << text;
  return path;
}

int LineOf(const std::filesystem::path& path, const std::string& marker) {
  const std::string text = ReadFile(path);
  const size_t position = text.find(marker);
  if (position == std::string::npos) throw std::runtime_error(path.string() + " lacks " + marker);
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, position), '\n'));
}

RunResult RunProgram(const std::vector<std::string>& command) {
  const std::filesystem::path out = ScratchFolder() / "stdout";
  const std::filesystem::path err = ScratchFolder() / "stderr";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  std::vector<char*> argv;
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);

  // Tests keep their builds out of the user's cache.
  setenv("XDG_CACHE_HOME", ASCSIM_BINARY_DIR "/tests/cache", 1);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start " + command[0]);
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .peakKibibytes = usage.ru_maxrss,
          .out = ReadFile(out),
          .err = ReadFile(err)};
}

RunResult RunAscsim(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), ASCSIM_BINARY_DIR "/bin/ascsim");
  return RunProgram(arguments);
}

RunResult Run(const std::vector<std::string>& arguments) {
  const std::filesystem::path report = ScratchFolder() / "report.json";
  std::filesystem::remove(report);
  std::vector<std::string> words = {"run", "--report", report};
  words.insert(words.end(), arguments.begin(), arguments.end());
  RunResult result = RunAscsim(words);
  if (!std::filesystem::exists(report)) return result;

  result.report = ReadFile(report);
  const nlohmann::json parsed = nlohmann::json::parse(result.report);
  for (const nlohmann::json& entry : parsed.at("findings")) {
    if (entry.at("severity") == "note") continue;
    ReportedFinding finding{entry.at("kind"), entry.at("severity"), entry.at("message"), entry.at("fix"),
                            entry.at("count")};
    for (const nlohmann::json& location : entry.at("locations")) finding.lines.push_back(location.at("line"));
    result.findings.push_back(finding);
  }
  return result;
}

}  // namespace ascsim::test
