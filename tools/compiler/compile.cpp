#include "tools/compiler/compile.h"

#include <algorithm>
#include <cstdio>
#include <future>

#include "tools/compiler/build.h"
#include "tools/compiler/cache.h"
#include "tools/compiler/diagnostics.h"
#include "tools/compiler/standard_headers.h"

namespace ascsim::compiler {
namespace {

constexpr const char* kPlainFields = "-DASCSIM_PLAIN_FIELDS";

class Compilation {
 public:
  Compilation(const Options& options, const Input& source)
      : options_(options), source_(source), tree_(options.includeDirs) {
    RequirePlainWord(source.word);
    RequirePlainWord(fs::path(source.word).filename());
    for (const fs::path& header : options.forcedIncludes) tree_.AddInclude(header, ".");
    tree_.Add(source.word);
  }

  Dependencies Compile(const fs::path& object) {
    const bool succeeded = TryEachWay() || TryRemedies();
    std::fputs(MergeDiagnostics(logs_, tree_).c_str(), stderr);
    if (!succeeded) throw CompileError("cannot compile " + source_.word);
    MergeObjects(objects_, object);
    return AllDependencies();
  }

  Dependencies Preprocess() {
    hostOverlay_ = tree_.WriteOverlay(scratch_.Path() / "host", HiddenBodies::None);
    Words command = Command(FirstPass());
    Append(command, {"-MD", "-MT", "object", "-MF", File(Pass::Host, ".d")});
    Append(command, {"-E", "-o", options_.output.empty() ? "-" : options_.output});
    if (!Process(command).Succeeds()) throw CompileError("cannot preprocess " + source_.word);
    dependencies_.AddMakeRule(File(Pass::Host, ".d"));
    return AllDependencies();
  }

 private:
  Dependencies AllDependencies() {
    dependencies_.searched.insert(tree_.Searched().begin(), tree_.Searched().end());
    dependencies_.AddShadows(SearchedBeforeSystem(options_));
    dependencies_.Add(ToolchainFiles());
    return dependencies_;
  }

  fs::path File(Pass pass, const std::string& extension) const { return scratch_.Path() / (NameOf(pass) + extension); }

  bool MentionsAny(std::initializer_list<std::string_view> names) const {
    return std::ranges::any_of(names, [&](std::string_view name) { return tree_.Mentions(name); });
  }

  Pass FirstPass() const {
    if (source_.language != Language::Cxx) return source_.language == Language::C ? Pass::Plain : Pass::Host;
    const bool usesAscendC = MentionsAny({"__global__", "__aicore__", "__gm__", "GM_ADDR", "ICPU_RUN_KF"}) ||
                             !tree_.RewrittenFiles().empty() || tree_.OutsideHeaders().contains("kernel_operator.h");
    return usesAscendC ? Pass::Host : Pass::Plain;
  }

  // Other sources keep names such as blockDim to themselves.
  bool UsesSimt() const {
    const auto isSimtHeader = [](const std::string& name) { return name.starts_with("simt_api/"); };
    return options_.simtKernels ||
           (options_.arch == Arch::V3510 && (MentionsAny({"__simt_vf__", "__simt_callee__"}) ||
                                             std::ranges::any_of(tree_.OutsideHeaders(), isSimtHeader)));
  }

  // The host pass settles which device passes are needed. This guess lets them start without waiting for it.
  bool IsLikelyNeeded(Pass pass) const {
    if (!tree_.Mentions("__global__")) return false;
    if (options_.arch == Arch::V2002 || options_.simtKernels) return pass == Pass::Vector;
    const bool cube = MentionsAny({"__cube__", "KERNEL_TYPE_AIC_ONLY", "KERNEL_TYPE_MIX_AIC_1_0"});
    const bool vector = MentionsAny({"__vector__", "KERNEL_TYPE_AIV_ONLY", "KERNEL_TYPE_MIX_AIV_1_0"});
    return pass == Pass::Cube ? cube || !vector : vector || !cube;
  }

  Words Command(Pass pass) const {
    Words command = LanguageCommand(options_, pass);
    if (source_.language == Language::C) {
      std::erase_if(command,
                    [](const std::string& flag) { return flag.starts_with("-std=") && flag.find("++") != flag.npos; });
    }
    Append(command, options_.macroFlags);
    Append(command, AscendFlags(options_, pass));
    Append(command, remedies_);
    if (pass != Pass::Plain && UsesSimt()) command.push_back("-DASCSIM_SIMT");
    if (pass != Pass::Plain) Append(command, {"-ivfsoverlay", pass == Pass::Host ? hostOverlay_ : deviceOverlay_});
    Append(command, options_.searchFlags);
    Append(command, {"-x", source_.language == Language::C ? "c" : "c++", source_.word});
    return command;
  }

  Words PrecompiledFlags(Pass pass) {
    const auto [entry, isNew] = precompiled_.try_emplace(pass == Pass::Cube ? Pass::Vector : pass);
    if (isNew) entry->second = PrecompiledStandardHeaders(options_, pass, tree_);
    if (!entry->second) return {};
    dependencies_.Add(entry->second->dependencies);
    usedPrecompiled_ = true;
    return {"-include-pch", entry->second->path};
  }

  // On a cold cache, the host's headers and the device's each take as long as a pass.
  void PrecompileBothSides() {
    if (!precompiles_ || !precompiled_.empty() || !tree_.Mentions("__global__")) return;
    const auto precompile = [this](Pass pass) { return PrecompiledStandardHeaders(options_, pass, tree_); };
    auto device = std::async(precompile, Pass::Vector);
    precompiled_[Pass::Host] = precompile(Pass::Host);
    precompiled_[Pass::Vector] = device.get();
  }

  std::unique_ptr<Process> Start(Pass pass) {
    Words command = Command(pass);
    if (precompiles_) Append(command, PrecompiledFlags(pass));
    if (pass != Pass::Plain) {
      Words identity = options_.macroFlags;
      Append(identity, {NormalPath(source_.word), options_.output, std::to_string(Index(options_.arch))});
      Append(command, PluginFlags(options_, pass, HashOf(identity).substr(0, 12)));
      Append(command, {"-mllvm", "-ascsim-needed-passes=" + File(pass, ".needs").string()});
    }
    Append(command, {"-MD", "-MT", "object", "-MF", File(pass, ".d"), "-c", "-o", File(pass, ".o")});
    return std::make_unique<Process>(command, File(pass, ".log"));
  }

  bool Finish(Pass pass, Process& process) {
    const bool succeeded = process.Succeeds();
    logs_.push_back(ReadFile(File(pass, ".log")));
    objects_.push_back(File(pass, ".o"));
    dependencies_.AddMakeRule(File(pass, ".d"));
    return succeeded;
  }

  bool RunPasses() {
    logs_.clear();
    objects_.clear();
    if (FirstPass() == Pass::Plain) return Finish(Pass::Plain, *Start(Pass::Plain));

    hostOverlay_ = tree_.WriteOverlay(scratch_.Path() / "host", hiddenFromHost_);
    deviceOverlay_ = tree_.WriteOverlay(scratch_.Path() / "device", HiddenBodies::None);
    PrecompileBothSides();
    const std::unique_ptr<Process> host = Start(Pass::Host);
    std::map<Pass, std::unique_ptr<Process>> device;
    for (const Pass pass : {Pass::Cube, Pass::Vector}) {
      if (IsLikelyNeeded(pass)) device[pass] = Start(pass);
    }
    if (!Finish(Pass::Host, *host)) return false;

    const std::string needed = ReadFile(File(Pass::Host, ".needs"));
    for (const Pass pass : {Pass::Cube, Pass::Vector}) {
      if (needed.find(NameOf(pass)) == std::string::npos) {
        device.erase(pass);
      } else if (!device.contains(pass)) {
        device[pass] = Start(pass);
      }
    }
    return std::ranges::all_of(device, [&](auto& entry) { return Finish(entry.first, *entry.second); });
  }

  // The first way is fast and lenient, but some valid code needs another.
  bool TryEachWay() {
    precompiles_ = source_.language != Language::C;
    do {
      if (RunPasses()) return true;
    } while (FindsHiddenLaunches());

    // A device function may not parse in the host pass. Hiding it means that host code cannot call it.
    if (FirstPass() == Pass::Host && logs_.size() == 1) {
      hiddenFromHost_ = HiddenBodies::AllDeviceCode;
      if (RunPasses()) return true;
    }

    // A name in the precompiled headers may clash with one of the user's.
    if (!usedPrecompiled_) return false;
    precompiles_ = false;
    const Words earlier = logs_;
    if (RunPasses()) return true;
    if (earlier.size() > logs_.size() ||
        (earlier.size() == logs_.size() && earlier.back().size() < logs_.back().size()))
      logs_ = earlier;
    return false;
  }

  // Three conveniences of ours can reject valid code. Each is given up if the errors point at it.
  bool TryRemedies() {
    const Words earlier = logs_;
    const auto tries = [&](std::string_view symptom, const std::string& flag) {
      if (logs_.back().find(symptom) == std::string::npos || std::ranges::count(remedies_, flag) > 0) return false;
      remedies_.push_back(flag);
      return true;
    };
    precompiles_ = false;
    // A template that is parsed late sees the using-directives that follow it.
    while (tries("4' is ambiguous", "-DASCSIM_CLANG_VECTORS") ||
           tries("error: reference to", "-fno-delayed-template-parsing") || tries("'ascsim::Field", kPlainFields)) {
      if (!RunPasses()) continue;
      if (std::ranges::count(remedies_, kPlainFields) > 0) {
        logs_.push_back(
            "ascsim: warning: this source needs plain integers in parameter structs, so values that do not fit them "
            "are not reported\n");
      }
      return true;
    }
    logs_ = earlier;
    return false;
  }

  // Only the preprocessor can tell which file `#include MACRO` names.
  bool FindsHiddenLaunches() {
    const size_t known = tree_.RewrittenFiles().size();
    for (const std::string& path : dependencies_.read) {
      const auto blames = [&](const std::string& log) {
        return log.find(fs::path(path).filename().string() + ":") != log.npos;
      };
      if (std::ranges::any_of(logs_, blames) && fs::is_regular_file(path)) tree_.Add(path);
    }
    return tree_.RewrittenFiles().size() > known;
  }

  const Options& options_;
  const Input& source_;
  SourceTree tree_;
  Scratch scratch_;
  HiddenBodies hiddenFromHost_ = HiddenBodies::Kernels;
  fs::path hostOverlay_;
  fs::path deviceOverlay_;
  bool precompiles_ = false;
  bool usedPrecompiled_ = false;
  std::map<Pass, std::optional<Product>> precompiled_;
  Words remedies_;
  Words logs_;
  Words objects_;
  Dependencies dependencies_;
};

}  // namespace

Dependencies CompileSource(const Options& options, const Input& source, const fs::path& object) {
  return Compilation(options, source).Compile(object);
}

Dependencies PreprocessSource(const Options& options, const Input& source) {
  return Compilation(options, source).Preprocess();
}

}  // namespace ascsim::compiler
