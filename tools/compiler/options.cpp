#include "tools/compiler/options.h"

#include <algorithm>
#include <initializer_list>

#include "tools/compiler/tensor_api.h"
#include "tools/session/installation.h"

namespace ascsim::compiler {
namespace {

// A pattern is a whole word, or a prefix followed by `*`.
bool Matches(std::string_view word, std::initializer_list<std::string_view> patterns) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    return pattern.ends_with('*') ? word.starts_with(pattern.substr(0, pattern.size() - 1)) : word == pattern;
  });
}

// These tune the chip's code generator or turn on the vendor's own tools. They change no result.
bool HasNoEffect(std::string_view flag) {
  return Matches(flag, {"--cce-simd-vf-fusion=*", "--cce-res-usage", "--cce-enable-print", "--cce-enable-sanitizer",
                        "--sanitizer", "--cce-aicore-lang", "--cce-aicore-input-parameter-size=*", "--cce-long-call=*",
                        "--cce-disable-kernel-global-attr-check", "--cce-fatobj-link", "--run-mode=npu",
                        "--run-mode=sim", "-pipe", "-flto*"});
}

// These change what the source means, so every pass must agree on them.
bool IsLanguageFlag(std::string_view flag) {
  return Matches(
      flag, {"-std=*", "-W*", "-w", "-pedantic*", "-fsigned-char", "-funsigned-char", "-fno-exceptions", "-fexceptions",
             "-fno-rtti", "-frtti", "-fpermissive", "-fwrapv", "-ftemplate-*", "-fconstexpr-*", "-fbracket-depth=*",
             "-ferror-limit=*", "-fms-extensions", "-fshort-*", "-fpack-struct*"});
}

// libascsim.so stands in for these, even where the real ones could be found.
bool IsVendorLibrary(const std::string& name) {
  return fs::is_symlink(ThisInstallation().share / "lib64" / ("lib" + name + ".so"));
}

// Builds name it as the toolkit's, but it has its own place in the search.
bool IsOurIncludeDir(const fs::path& folder) {
  std::error_code missing;
  return fs::equivalent(folder, ThisInstallation().Include(), missing);
}

Arch ArchOf(const std::string& name) {
  if (Matches(name, {"dav-2201", "dav-c220*"})) return Arch::V2201;
  if (Matches(name, {"dav-3510", "dav-c310*"})) return Arch::V3510;
  if (Matches(name, {"dav-2002", "dav-m200"})) return Arch::V2002;
  throw std::runtime_error("unknown architecture '" + name + "': use dav-2201, dav-3510 or dav-2002");
}

Arch ArchOfSoc(const std::string& name) {
  std::string lower = name;
  std::ranges::transform(name, lower.begin(), [](unsigned char letter) { return std::tolower(letter); });
  if (Matches(lower, {"ascend950*", "ascend910_95*"})) return Arch::V3510;
  if (Matches(lower, {"ascend910b*", "ascend910_93*"})) return Arch::V2201;
  if (Matches(lower, {"ascend310p*"})) return Arch::V2002;
  throw std::runtime_error("unknown SoC '" + name + "': use an Ascend910B, Ascend910_93, Ascend950 or Ascend310P");
}

class Parser {
 public:
  explicit Parser(const Words& arguments) : words_(arguments) {}

  Options Run() {
    for (; next_ < words_.size(); ++next_) {
      if (!TakeAction() && !TakeVendorFlag() && !TakeLinkFlag() && !TakeDependencyFlag() && !TakePreprocessorFlag() &&
          !TakeCompileFlag() && !TakeInput()) {
        throw std::runtime_error("unknown option '" + Word() + "'");
      }
    }
    options_.arch = arch_.value_or(socArch_.value_or(options_.arch));
    options_.includeDirs.insert(options_.includeDirs.end(), systemDirs_.begin(), systemDirs_.end());
    return options_;
  }

 private:
  const std::string& Word() const { return words_[next_]; }

  // Takes `-Ivalue` and `-I value`, or `--flag=value` and `--flag value`.
  bool TakeValue(const std::string& flag) {
    const std::string joined = flag.starts_with("--") ? flag + "=" : flag;
    if (Word() == flag) {
      if (next_ + 1 == words_.size()) throw std::runtime_error("'" + flag + "' needs a value");
      value_ = words_[++next_];
      return true;
    }
    if (!Word().starts_with(joined)) return false;
    value_ = Word().substr(joined.size());
    return true;
  }

  bool TakeAction() {
    if (Matches(Word(), {"-c", "-dc"})) {
      options_.action = Action::Object;
      options_.relocatable |= Word() == "-dc";
    } else if (Matches(Word(), {"-shared", "--shared"})) {
      if (options_.action == Action::Program) options_.action = Action::SharedLibrary;
    } else if (Matches(Word(), {"-lib", "--cce-build-static-lib"})) {
      options_.action = Action::StaticLibrary;
    } else if (Word() == "-E") {
      options_.action = Action::Preprocess;
    } else if (TakeValue("--launch-headers")) {
      options_.action = Action::LaunchHeaders;
      options_.output = value_;
    } else if (Matches(Word(), {"-help", "--help", "-h"})) {
      options_.action = Action::Help;
    } else if (Matches(Word(), {"--version", "-print-*", "-dumpversion", "-dumpmachine"})) {
      options_.action = Action::Query;
      options_.driverFlags.push_back(Word());
    } else if (TakeValue("-o")) {
      options_.output = value_;
    } else {
      return false;
    }
    return true;
  }

  bool TakeVendorFlag() {
    if (TakeValue("--npu-arch") || TakeValue("--cce-aicore-arch")) {
      arch_ = ArchOf(value_);
    } else if (TakeValue("--npu-soc")) {
      socArch_ = ArchOfSoc(value_);
    } else if (Matches(Word(), {"--cce-auto-sync", "--cce-auto-sync=on", "--cce-auto-sync=true"})) {
      options_.kernelFlags |= KernelFlags::kAutoSync;
    } else if (Matches(Word(), {"--cce-auto-sync=off", "--cce-auto-sync=false"})) {
      options_.kernelFlags &= ~KernelFlags::kAutoSync;
    } else if (const auto* found = std::ranges::find(kKernelSwitches, Word(), &KernelSwitch::name);
               found != std::end(kKernelSwitches)) {
      options_.kernelFlags |= found->flag;
    } else if (Matches(Word(), {"-Xhost-start", "-Xaicore-start", "-Xhost-end", "-Xaicore-end"})) {
      section_ =
          Word().ends_with("end") ? nullptr : &(Word() == "-Xhost-start" ? options_.hostFlags : options_.deviceFlags);
    } else if (Word() == "--enable-simt") {
      options_.simtKernels = true;
    } else if (Matches(Word(), {"--cce-aicpu*"})) {
      throw std::runtime_error("ascsim does not simulate what '" + Word() + "' asks for");
    } else if (TakeValue("-mllvm")) {
      if (!Matches(value_, {"-cce-*", "--cce-*"})) throw std::runtime_error("unknown option '-mllvm " + value_ + "'");
    } else {
      return HasNoEffect(Word());
    }
    return true;
  }

  bool TakeLinkFlag() {
    if (TakeValue("-l")) {
      if (!IsVendorLibrary(value_)) options_.inputs.push_back({"-l" + value_});
    } else if (TakeValue("-L")) {
      options_.inputs.push_back({"-L" + value_});
    } else if (TakeValue("-Xlinker")) {
      options_.inputs.insert(options_.inputs.end(), {{"-Xlinker"}, {value_}});
    } else if (Matches(Word(), {"-Wl,*", "-s", "-rdynamic", "-pie", "-no-pie", "-fuse-ld=*"})) {
      options_.inputs.push_back({Word()});
    } else {
      return false;
    }
    return true;
  }

  bool TakeDependencyFlag() {
    DependencyFile& file = options_.dependencyFile;
    if (Matches(Word(), {"-MD", "-MMD"})) {
      file.wanted = true;
    } else if (Word() == "-MP") {
      file.phonyTargets = true;
    } else if (TakeValue("-MF")) {
      file.path = value_;
    } else if (TakeValue("-MT") || TakeValue("-MQ")) {
      file.targets += (file.targets.empty() ? "" : " ") + value_;
    } else {
      return false;
    }
    return true;
  }

  bool TakePreprocessorFlag() {
    for (const std::string flag : {"-D", "-U"}) {
      if (!TakeValue(flag)) continue;
      RequirePlainWord(value_);
      Append(section_ != nullptr ? *section_ : options_.macroFlags, {flag, value_});
      return true;
    }
    for (const std::string flag : {"-I", "-iquote", "-isystem", "-idirafter", "-include"}) {
      if (!TakeValue(flag)) continue;
      RequirePlainWord(value_);
      if (IsOurIncludeDir(value_)) return true;
      if (const auto folders = VendorFolders(value_); flag != "-include" && !folders.empty()) {
        for (const fs::path& folder : folders) Append(options_.searchFlags, {"-idirafter", folder});
        systemDirs_.insert(systemDirs_.end(), folders.begin(), folders.end());
        return true;
      }
      Append(options_.searchFlags, {flag, value_});
      const bool searchedFirst = flag == "-I" || flag == "-iquote";
      (flag == "-include" ? options_.forcedIncludes
       : searchedFirst    ? options_.includeDirs
                          : systemDirs_)
          .push_back(value_);
      return true;
    }
    return false;
  }

  bool TakeCompileFlag() {
    if (Matches(Word(), {"--gcc-toolchain=*", "--sysroot=*", "-pthread", "-v"})) {
      options_.driverFlags.push_back(Word());
    } else if (IsLanguageFlag(Word())) {
      (section_ != nullptr ? *section_ : options_.commonFlags).push_back(Word());
    } else if (Matches(Word(), {"-O*", "-g*", "-f*", "-m*"})) {
      // Device code is always generated in one way, so that its timing does not depend on these.
      if (Word().starts_with("-g")) options_.debug = Word() != "-g0";
      if (section_ == &options_.deviceFlags) return true;
      options_.hostFlags.push_back(Word());
      if (Matches(Word(), {"-fsanitize=*", "-fopenmp*"})) options_.inputs.push_back({Word()});
    } else {
      return false;
    }
    return true;
  }

  bool TakeInput() {
    if (TakeValue("-x")) {
      if (!Matches(value_, {"asc", "cce", "c++", "c", "none"}))
        throw std::runtime_error("unknown language '" + value_ + "'");
      language_ = value_ == "c" ? Language::C : value_ == "c++" ? Language::Cxx : Language::AscendC;
      if (value_ == "none") language_.reset();
      return true;
    }
    if (Word().starts_with('-')) return false;
    const std::string extension = fs::path(Word()).extension();
    const bool isBinary = Matches(extension, {".o", ".obj", ".a", ".so"}) || Word().find(".so.") != std::string::npos;
    options_.inputs.push_back({Word()});
    if (!isBinary) options_.inputs.back().language = language_.value_or(LanguageOf(Word()));
    return true;
  }

  const Words& words_;
  size_t next_ = 0;
  std::string value_;
  Options options_;
  std::optional<Arch> arch_;
  std::optional<Arch> socArch_;
  std::optional<Language> language_;
  std::vector<fs::path> systemDirs_;
  Words* section_ = nullptr;  // Between -Xhost-start or -Xaicore-start and its end.
};

}  // namespace

Options ParseOptions(const Words& arguments) { return Parser(arguments).Run(); }

void RequirePlainWord(const std::string& word) {
  if (word.starts_with('@'))
    throw std::runtime_error("'" + word + "' cannot start with @: clang would read options from it");
}

Language LanguageOf(const fs::path& source) {
  if (source.extension() == ".c") return Language::C;
  return source.extension() == ".asc" || source.extension() == ".cce" ? Language::AscendC : Language::Cxx;
}

}  // namespace ascsim::compiler
