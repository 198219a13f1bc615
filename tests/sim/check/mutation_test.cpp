// Drops each sync of the built-in kernels in turn. The mutant must be reported, or give the same bytes under every
// schedule; and where a finding names the calls to add, adding them must clear it.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <fstream>
#include <map>
#include <regex>
#include <set>

#include "tests/support/run.h"

namespace ascsim::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words operator+(Words a, const Words& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Words LinesOf(const fs::path& file) {
  Words lines;
  std::ifstream in(file);
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

struct Setting {
  std::string kernel;
  std::string chip;
  Words arguments;
};

struct Mutant {
  std::string site;  // FILE:LINE
  std::vector<ReportedFinding> findings;
};

struct Tally {
  std::set<std::string> sites;
  int reported = 0;
  int identical = 0;
  int fixed = 0;
};

Words SyncSites(const std::string& kernel) {
  static const std::regex kSync(R"((Flag<|PipeBarrier<|SyncAll|SYNC\w*\(|\.(Set|Wait)<))");
  Words sites;
  for (const std::string& folder : {kernel, std::string("common")}) {
    for (const fs::directory_entry& file : fs::directory_iterator(SourcePath("kernels/" + folder))) {
      int number = 0;
      for (const std::string& line : LinesOf(file)) {
        ++number;
        if (std::regex_search(line, kSync))
          sites.push_back(fmt::format("{}/{}:{}", folder, file.path().filename().string(), number));
      }
    }
  }
  return sites;
}

// The run, with everything that the program saved in place of its output.
RunResult RunAndSave(const Setting& setting, const Words& options) {
  const fs::path saved = ScratchFolder() / "saved";
  fs::remove_all(saved);
  RunResult result =
      Run(Words{setting.kernel, "--chip", setting.chip} + options + Words{"--", "--save", saved} + setting.arguments);
  result.out.clear();
  if (!fs::exists(saved)) return result;
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(saved), {})) result.out += ReadFile(file);
  return result;
}

// A copy of the kernel with the fixes of all mutants in it, each on a line of the file "fix", so that one build serves
// them all: a mutant's run drops the others' fixes.
class FixedCopy {
 public:
  FixedCopy(const std::string& kernel, const std::vector<Mutant>& mutants)
      : root_(ScratchFolder() / "fixed"), kernel_(kernel) {
    static const std::regex kFix(R"(add ((?:SetFlag|PipeBarrier).*;) before (.+):(\d+))");
    std::map<fs::path, std::map<int, std::string>> insertions;
    fs::remove_all(root_);
    fs::copy(SourcePath("kernels"), root_, fs::copy_options::recursive);
    for (const Mutant& mutant : mutants) {
      for (const ReportedFinding& finding : mutant.findings) {
        std::smatch fix;
        if (!std::regex_match(finding.fix, fix, kFix)) continue;
        const fs::path own = root_ / kernel / fix.str(2);
        owners_.push_back(mutant.site);
        insertions[fs::exists(own) ? own : root_ / "common" / fix.str(2)][std::stoi(fix.str(3))] +=
            fmt::format("#line {} \"fix\"\n{{ using namespace AscendC; {} }}\n", owners_.size(), fix.str(1));
        toClear_[mutant.site].push_back(finding);
      }
    }
    for (const auto& [file, before] : insertions) {
      const Words lines = LinesOf(file);
      std::ofstream out(file);
      for (int number = 1; number <= std::ssize(lines); ++number) {
        std::string line = lines[number - 1];
        if (before.contains(number)) {
          // The calls go before the statement, which a case label is no part of.
          const size_t label = line.find("case ") == line.find_first_not_of(' ') ? line.find(": ") + 1 : 0;
          out << line.substr(0, label) << '\n' << before.at(number) << "#line " << number << ' ' << file << '\n';
          line.erase(0, label);
        }
        out << line << '\n';
      }
    }
  }

  void CheckFixes(const Setting& setting, Tally& tally) const {
    for (const auto& [site, findings] : toClear_) {
      Words options = Sources() + Words{"--chip", setting.chip, "--drop-sync", site};
      for (size_t line = 1; line <= owners_.size(); ++line) {
        if (owners_[line - 1] != site) options = options + Words{"--drop-sync", fmt::format("fix:{}", line)};
      }
      const RunResult result = Run(options + Words{"--"} + setting.arguments);
      CAPTURE(site, result.err);
      REQUIRE(result.status != 2);
      for (const ReportedFinding& finding : findings) {
        CAPTURE(finding.fix);
        CHECK(std::ranges::none_of(result.findings, [&](const ReportedFinding& left) {
          return left.kind == finding.kind && left.lines == finding.lines;
        }));
        ++tally.fixed;
      }
    }
  }

 private:
  Words Sources() const {
    static const std::regex kSource(R"re("([^"]+\.(asc|cpp))")re");
    const std::string manifest = ReadFile(root_ / kernel_ / "kernel.json");
    Words sources;
    for (std::sregex_iterator next(manifest.begin(), manifest.end(), kSource); next != std::sregex_iterator(); ++next) {
      sources.push_back(root_ / kernel_ / next->str(1));
    }
    return sources;
  }

  fs::path root_;
  std::string kernel_;
  Words owners_;
  std::map<std::string, std::vector<ReportedFinding>> toClear_;
};

void Mutate(const Setting& setting, Tally& tally) {
  const RunResult original = RunAndSave(setting, {});
  CAPTURE(setting.kernel, setting.chip, setting.arguments, original.err);
  REQUIRE(original.IsClean());
  REQUIRE(!original.out.empty());

  std::vector<Mutant> reported;
  for (const std::string& site : SyncSites(setting.kernel)) {
    const RunResult mutant = RunAndSave(setting, {"--drop-sync", site});
    if (mutant.err.find("matched no flag") != std::string::npos) continue;
    tally.sites.insert(site);
    if (!mutant.findings.empty()) {
      ++tally.reported;
      reported.push_back({site, mutant.findings});
      continue;
    }
    CAPTURE(site);
    CHECK((mutant.out == original.out));
    for (const char* schedule : {"lazy", "random:1", "random:2"}) {
      const RunResult other = RunAndSave(setting, {"--drop-sync", site, "--schedule", schedule});
      CHECK((other.out == original.out));
    }
    ++tally.identical;
  }
  FixedCopy(setting.kernel, reported).CheckFixes(setting, tally);
}

void MutateAll(const std::vector<Setting>& settings) {
  Tally tally;
  for (const Setting& setting : settings) Mutate(setting, tally);
  fmt::print("{}: {} sites, {} mutants reported, {} bit-identical, {} fixes applied\n", settings[0].kernel,
             tally.sites.size(), tally.reported, tally.identical, tally.fixed);
  CHECK(tally.reported > 0);
  CHECK(tally.fixed > 0);
}

const Words kSmallGdr = {"--tokens", "20", "--chunk", "8", "--heads", "1", "--dk", "16", "--dv", "32"};
const Words kSmallProduct = {"--m", "520",      "--n", "130",     "--k", "600",          "--tile-m",
                             "64",  "--tile-n", "64",  "--cores", "2",   "--stage-rows", "8"};

}  // namespace

TEST_CASE("Every mutant of gdr is reported or harmless") { MutateAll({{"gdr", "910b", kSmallGdr}}); }

TEST_CASE("Every mutant of gdr, in all variants", "[.full]") {
  const Words ragged = {"--tokens", "20", "--chunk", "8", "--heads", "2", "--dk", "20", "--dv", "26"};
  MutateAll({{"gdr", "910b", kSmallGdr},
             {"gdr", "910b", ragged + Words{"--variant", "tidy"}},
             {"gdr", "910b", kSmallGdr + Words{"--variant", "fast"}},
             {"gdr", "950", ragged + Words{"--variant", "fast"}},
             {"gdr", "310p", ragged}});
}

TEST_CASE("Every mutant of cv-matmul", "[.full]") {
  const Words chain = {"--epilogue", "row-scale,column-scale,bias,gelu,residual,quantise"};
  MutateAll({{"cv-matmul", "910b", kSmallProduct + chain},
             {"cv-matmul", "950", kSmallProduct + chain},
             {"cv-matmul", "950", kSmallProduct + Words{"--dequantise", "--split", "aiv1", "--buffers", "1"}},
             {"cv-matmul", "950", kSmallProduct + Words{"--type", "mx-e4m3", "--epilogue", "bias"}}});
}

}  // namespace ascsim::test
