// Runs the ascsim command as a user would.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ascsim::test {

struct ReportedFinding {
  std::string kind;
  std::string severity;
  std::string message;
  std::string fix;
  uint64_t count = 0;
  std::vector<int> lines;
};

struct RunResult {
  int status = 0;
  long peakKibibytes = 0;  // Of the largest of its processes.
  std::string out;
  std::string err;
  std::string report;                     // The JSON text, if one was written.
  std::vector<ReportedFinding> findings;  // Without notes.

  bool IsClean() const { return status == 0 && findings.empty(); }
  const ReportedFinding* Find(const std::string& kind) const;
};

// A folder of this test program's own, removed when it ends.
std::filesystem::path ScratchFolder();
std::string SourcePath(const std::string& relative);
std::string ReadFile(const std::filesystem::path& path);
std::filesystem::path WriteScratchFile(const std::string& name, const std::string& text);
// The number of the first line of the file that contains `marker`.
int LineOf(const std::filesystem::path& path, const std::string& marker);

RunResult RunProgram(const std::vector<std::string>& command);
RunResult RunAscsim(std::vector<std::string> arguments);
// `ascsim run` with a report, which is parsed.
RunResult Run(const std::vector<std::string>& arguments);

}  // namespace ascsim::test
