#include "tools/cli/operator_program.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>

#include "tools/cli/operator_kernel.h"
#include "tools/cli/sibling_operators.h"
#include "tools/cli/template_variants.h"
#include "tools/compiler/cache.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

// The host pass sees only the wrapper, since kernels are written for the device's compiler alone.
constexpr const char* kOperatorProgram = R"(#line 1 "the manifest"
#include <ascsim/operator_launch.h>
extern ascsim::OperatorLayouts ascsimLayouts;

#ifdef __NPU_DEVICE__
#define ASCSIM_TILING_STRUCT {tiling}
{preamble}{definitions}
#pragma push_macro("__global__")
#undef __global__
#define __global__
{include}
#pragma pop_macro("__global__")

#line 1 "the manifest's tiling"
constexpr ascsim::FieldLayout kAscsimTilingFields[] = {{
{tilingFields}{{}}}};
#line 1 "the manifest's scalars"
struct AscsimScalars {{
{scalarMembers}}};
constexpr ascsim::FieldLayout kAscsimScalarFields[] = {{
{scalarFields}{{}}}};
ascsim::OperatorLayouts ascsimLayouts = {{{{sizeof(ASCSIM_TILING_STRUCT), kAscsimTilingFields}},
                                         {{sizeof(AscsimScalars), kAscsimScalarFields}}}};
#line 1 "the manifest's entry"
#define ASCSIM_CORES {deviceCores}
#define ASCSIM_CALL_ENTRY(ascsimPointers, ascsimScalars) {entry}({arguments})
#else
#define ASCSIM_CORES {hostCores}
#endif

#define ASCSIM_WRAPPER {name}
#include <ascsim/operator_wrapper.h>
)";

// If not, the cube pass can be left out.
bool MayUseCube(const OperatorSource& source) {
  return std::ranges::any_of(source.Names(), [](std::string_view name) {
    const auto isInName = [&](std::string_view part) { return name.find(part) != name.npos; };
    return std::ranges::any_of(
               std::initializer_list<std::string_view>{"AIC", "Mmad", "mad_", "atmul", "MATMUL", "Conv3", "Fixpipe",
                                                       "LoadData", "cbuf", "__cube__", "__mix__"},
               isInName) ||
           name == "mad" || name == "A1" || name == "B1" || name == "TSCM";
  });
}

std::string FieldLayouts(const char* structName, const std::vector<FieldValue>& fields) {
  std::string text;
  for (const FieldValue& field : fields) text += fmt::format("ASCSIM_FIELD({}, {}),\n", structName, field.path);
  return text;
}

// Checks a manifest against the source that it names, and writes the program.
class OperatorWrapper {
 public:
  OperatorWrapper(const Manifest& manifest, const TargetRequest& request)
      : manifest_(manifest),
        folders_(SearchedFolders(manifest, request)),
        written_({manifest.source}, folders_),
        preprocessed_(PreprocessedOperator(manifest, request)),
        variants_(preprocessed_, manifest),
        templateArguments_(manifest.templateArguments) {
    FindEntry();
    CheckParameters();
    ChooseVariant();
    WarnOfUntestedKey();
  }

  std::string Text() const {
    // An operator such as `floor` would clash with the C library's function.
    const bool clashes = dlsym(RTLD_DEFAULT, entry_.name.c_str()) != nullptr;
    std::string include = IncludeLine(manifest_.source);
    if (clashes)
      include = fmt::format("#include <cmath>\n#define {0} {0}_entry\n{1}\n#undef {0}", entry_.name, include);
    const bool isQualified = manifest_.entry != entry_.name;
    std::string callee = "::" + (isQualified ? "" : entry_.scopes) + manifest_.entry + (clashes ? "_entry" : "");
    if (!templateArguments_.empty()) callee += fmt::format("<{}>", fmt::join(templateArguments_, ", "));

    std::vector<std::string> arguments;
    std::string scalarMembers;
    for (size_t pointers = 0; const EntryParameter& parameter : entry_.parameters) {
      if (IsScalar(parameter)) {
        scalarMembers +=
            fmt::format("decltype(ascsim::ParameterOf<{}>({})) {};\n", arguments.size(), callee, parameter.name);
        arguments.push_back("ascsimScalars->" + parameter.name);
      } else {
        arguments.push_back(fmt::format("ascsim::EntryArgument{{ascsimPointers[{}]}}", pointers++));
      }
    }

    const std::string type = KernelType();
    const std::string cores =
        type.empty() ? entry_.coreQualifier : fmt::format("ASCSIM_KERNEL_TYPE(KERNEL_TYPE_{})", type);
    const bool isVectorOnly = type.empty() ? !MayUseCube(written_) : type.find("AIV") != type.npos;
    return fmt::format(
        fmt::runtime(kOperatorProgram), fmt::arg("tiling", HasTiling() ? manifest_.tilingStruct : "ascsim::NoTiling"),
        fmt::arg("preamble", OperatorPreamble(manifest_)),
        fmt::arg("definitions", OperatorSource(manifest_.tilingHeaders, folders_).TilingDefinitions(preprocessed_)),
        fmt::arg("include", include), fmt::arg("tilingFields", FieldLayouts("ASCSIM_TILING_STRUCT", manifest_.tiling)),
        fmt::arg("scalarMembers", scalarMembers),
        fmt::arg("scalarFields", FieldLayouts("AscsimScalars", manifest_.scalars)), fmt::arg("deviceCores", cores),
        fmt::arg("hostCores", isVectorOnly ? "__vector__" : ""), fmt::arg("entry", callee),
        fmt::arg("arguments", fmt::to_string(fmt::join(arguments, ", "))), fmt::arg("name", entry_.name));
  }

 private:
  [[noreturn]] void Fail(const std::string& cause) const {
    throw std::runtime_error(manifest_.file.string() + ": " + cause);
  }

  bool HasTiling() const { return !manifest_.tilingStruct.empty(); }
  bool IsScalar(const EntryParameter& parameter) const {
    return std::ranges::count(manifest_.scalarNames, parameter.name) > 0;
  }
  size_t ArgumentCount() const {
    return manifest_.arguments.size() + size_t{manifest_.workspaceBytes.has_value()} + size_t{HasTiling()} +
           manifest_.scalarNames.size();
  }

  // An entry that only the cube core's pass sees is found in the text as written.
  void FindEntry() {
    const std::string name = manifest_.entry.substr(manifest_.entry.rfind(':') + 1);
    std::set<std::string> others;
    for (const OperatorSource* source : {&preprocessed_, &written_}) {
      for (const EntryDeclaration& entry : source->Entries()) {
        others.insert(entry.name);
        if (entry.name == name && (entry_.name.empty() || entry.parameters.size() == ArgumentCount())) entry_ = entry;
      }
      if (!entry_.name.empty()) return;
    }
    Fail(fmt::format("\"entry\" is {}, but the __global__ functions of {} are: {}", name, manifest_.source.string(),
                     others.empty() ? "none" : fmt::to_string(fmt::join(others, ", "))));
  }

  void CheckParameters() const {
    std::vector<std::string> names;
    for (const EntryParameter& parameter : entry_.parameters) names.push_back(parameter.name);
    const std::string signature = fmt::format("{} takes ({})", entry_.name, fmt::join(names, ", "));
    for (const std::string& scalar : manifest_.scalarNames) {
      if (std::ranges::count(names, scalar) == 0) Fail(fmt::format("\"scalars\" has {}, but {}", scalar, signature));
    }
    for (const EntryParameter& parameter : entry_.parameters) {
      if (parameter.isPointer && IsScalar(parameter)) {
        Fail(fmt::format("\"scalars\" has {}, which is a pointer; give it as a tensor", parameter.name));
      }
      if (parameter.IsNumber() && !IsScalar(parameter)) {
        Fail(fmt::format("{} takes {} by value, so give it under \"scalars\"", entry_.name, parameter.name));
      }
    }
    if (names.size() != ArgumentCount()) {
      Fail(fmt::format("the inputs, outputs, scalars, workspace and tiling make {} arguments, but {}", ArgumentCount(),
                       signature));
    }
  }

  void ChooseVariant() {
    for (const TokenSpan argument : ItemsOf(preprocessed_.UsesOf(kChosenArguments).back().subspan(1))) {
      values_.push_back(TemplateValueOf(argument));
    }
    const size_t count = variants_.Declared().size();
    const bool isDeclared = count > 0 && count == entry_.templateParameters.size();
    const bool hasKey = isDeclared && manifest_.tilingKey && !TestsKeyItself();
    const char* key = "tiling_key";
    try {
      if (hasKey && values_.empty()) {
        values_ = variants_.ValuesOfKey(*manifest_.tilingKey);
        templateArguments_ = variants_.Spell(values_);
      } else {
        if (hasKey && manifest_.tilingKey != 0) CheckAgainstKey();
        key = "template_arguments";
        CheckArgumentCount();
      }
      if (isDeclared) variants_.Check(values_);
    } catch (const std::runtime_error& error) {
      Fail(fmt::format("\"{}\" {}", key, error.what()));
    }
    if (!isDeclared) values_.clear();
  }

  bool TestsKeyItself() const { return !written_.TilingKeys().empty() || written_.Mentions("TILING_KEY_VAR"); }

  void CheckAgainstKey() const {
    const std::vector<TemplateValue> keyed = variants_.ValuesOfKey(*manifest_.tilingKey);
    const auto agrees = [](TemplateValue given, TemplateValue fromKey) { return !given || given == fromKey; };
    if (std::ranges::equal(values_, keyed, agrees)) return;
    throw std::runtime_error(fmt::format("stands for the template arguments [{}], not [{}]",
                                         fmt::join(variants_.Spell(keyed), ", "), fmt::join(templateArguments_, ", ")));
  }

  void CheckArgumentCount() const {
    std::vector<std::string> names;
    size_t needed = 0;
    for (const TokenSpan parameter : entry_.templateParameters) {
      if (UpTo(parameter, ".").size() < parameter.size()) return;  // A pack takes any number.
      const TokenSpan declaration = UpTo(parameter, "=");
      needed += declaration.size() == parameter.size();
      names.push_back(TextOf(declaration));
    }
    if (values_.size() >= needed && values_.size() <= names.size()) return;
    throw std::runtime_error(
        fmt::format("has {} values, but {} is {}", values_.size(), entry_.name,
                    names.empty() ? "no template" : fmt::format("a template of <{}>", fmt::join(names, ", "))));
  }

  // The vendor's build would have no code for that key, but here an `else` may well take it.
  void WarnOfUntestedKey() const {
    std::vector<uint64_t> tested;
    for (const std::optional<uint64_t> key : written_.TilingKeys()) {
      if (!key || key == manifest_.tilingKey.value_or(0)) return;
      tested.push_back(*key);
    }
    if (tested.empty()) return;
    fmt::print(stderr, "ascsim: warning: {}: \"tiling_key\" is {}, but the source tests only for {}\n",
               manifest_.file.string(), manifest_.tilingKey.value_or(0), fmt::join(tested, ", "));
  }

  std::string KernelType() const {
    if (!manifest_.kernelType.empty()) return manifest_.kernelType;
    const std::set<std::string> types = variants_.KernelTypes(values_);
    if (types.size() > 1) Fail("the kernel's type depends on its template arguments, so give \"kernel_type\"");
    return types.empty() ? "" : *types.begin();
  }

  const Manifest& manifest_;
  std::vector<fs::path> folders_;
  OperatorSource written_;
  OperatorSource preprocessed_;
  TemplateVariants variants_;
  EntryDeclaration entry_;
  std::vector<std::string> templateArguments_;
  std::vector<TemplateValue> values_;  // Of those arguments, if ASCENDC_TPL_ARGS_DECL declares them.
};

}  // namespace

BuiltinKernel OperatorProgram(const fs::path& file, const TargetRequest& request) {
  Manifest manifest = ReadManifest(file);
  std::ranges::copy(SiblingIncludeDirs(manifest.source, SearchedFolders(manifest, request)),
                    std::back_inserter(manifest.includeDirs));
  return {.name = manifest.entry,
          .sources = {compiler::CachedText(OperatorWrapper(manifest, request).Text(), ".asc")},
          .defines = manifest.defines,
          .includeDirs = manifest.includeDirs,
          .chip = manifest.chip,
          .autoSync = manifest.autoSync,
          .arguments = {file}};
}

}  // namespace ascsim
