#include "tools/cli/operator_program.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>

#include "tools/cli/operator_source.h"
#include "tools/cli/sibling_operators.h"
#include "tools/compiler/cache.h"
#include "tools/operator/manifest.h"
#include "tools/operator/type_spellings.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

// The host pass sees only the wrapper, since kernels are written for the device's compiler alone.
constexpr const char* kOperatorProgram = R"(#include <ascsim/operator_launch.h>
extern ascsim::TilingLayout ascsimTilingLayout;

#ifdef __NPU_DEVICE__
#define TILING_KEY_VAR {key}UL
#define ASCSIM_TILING_STRUCT {tiling}
{macros}#include <ascsim/operator_entry.h>
{definitions}
#pragma push_macro("__global__")
#undef __global__
#define __global__
{include}
#pragma pop_macro("__global__")

#line 1 "the manifest's tiling"
constexpr ascsim::TilingFieldLayout kAscsimTilingFields[] = {{
{fields}{{}}}};
ascsim::TilingLayout ascsimTilingLayout = {{sizeof(ASCSIM_TILING_STRUCT), kAscsimTilingFields}};
#define ASCSIM_CORES {deviceCores}
#define ASCSIM_CALL_ENTRY(pointers) {entry}({arguments})
#else
#define ASCSIM_CORES {hostCores}
#endif

#define ASCSIM_WRAPPER {name}
#include <ascsim/operator_wrapper.h>
)";

std::string TypeMacros(const Manifest& manifest) {
  std::string text;
  std::set<std::string> defined;
  for (const OperatorArgument& argument : manifest.arguments) {
    std::string name = argument.name;
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
    if (!defined.insert(name).second) continue;
    const TypeSpelling& type = SpellingOf(argument.type);
    text += fmt::format("#define DTYPE_{0} {1}\n#define ORIG_DTYPE_{0} {2}\n#define FORMAT_{0} FORMAT_{3}\n", name,
                        type.kernel, type.code, argument.format);
  }
  return text;
}

std::string ChosenKernelType(const Manifest& manifest, const OperatorSource& source) {
  if (!manifest.kernelType.empty()) return manifest.kernelType;
  constexpr std::string_view kPrefix = "ASCENDC_TPL_";
  std::set<std::string_view> selected;
  for (const TokenSpan use : source.UsesOf("ASCENDC_TPL_KERNEL_TYPE_SEL")) selected.insert(use[2].text);
  const bool isPlain = selected.size() == 1 && selected.begin()->starts_with(kPrefix);
  if (isPlain) return std::string(selected.begin()->substr(kPrefix.size()));
  if (selected.empty() && !source.Mentions("ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL")) return "";
  throw std::runtime_error(manifest.file.string() +
                           ": the kernel's type depends on its template arguments, so give \"kernel_type\"");
}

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

EntryDeclaration FindEntry(const Manifest& manifest, const OperatorSource& source, size_t arguments) {
  const std::string name = manifest.entry.substr(manifest.entry.rfind(':') + 1);
  std::vector<EntryDeclaration> entries = source.Entries();
  std::erase_if(entries, [&](const EntryDeclaration& entry) { return entry.name != name; });
  if (entries.empty()) return {name};  // A macro may declare it.
  for (const EntryDeclaration& entry : entries) {
    if (entry.parameters.size() == arguments) return entry;
  }
  throw std::runtime_error(
      fmt::format("{}: the inputs, outputs, workspace and tiling make {} arguments, but {} takes ({})",
                  manifest.file.string(), arguments, name, fmt::join(entries[0].parameters, ", ")));
}

std::string IncludeOfKernel(const Manifest& manifest, const std::string& name) {
  const std::string path = manifest.source;
  if (path.find_first_of("\"\n") != path.npos) throw std::runtime_error(path + " cannot be named in an #include");
  const std::string include = fmt::format("#include \"{}\"", path);
  if (dlsym(RTLD_DEFAULT, name.c_str()) == nullptr) return include;
  // An operator such as `floor` would clash with the C library's function.
  return fmt::format("#include <cmath>\n#define {0} {0}_entry\n{1}\n#undef {0}", name, include);
}

std::string ProgramText(const Manifest& manifest, const std::vector<fs::path>& includeDirs) {
  const OperatorSource source({manifest.source}, includeDirs);
  const bool hasTiling = !manifest.tilingStruct.empty();
  const size_t count = manifest.arguments.size() + size_t{manifest.workspaceBytes.has_value()} + size_t{hasTiling};
  const EntryDeclaration entry = FindEntry(manifest, source, count);
  const std::string include = IncludeOfKernel(manifest, entry.name);

  std::string callee = "::" + manifest.entry + (include.ends_with('"') ? "" : "_entry");
  if (!manifest.templateArguments.empty()) callee += fmt::format("<{}>", fmt::join(manifest.templateArguments, ", "));
  std::vector<std::string> arguments;
  while (arguments.size() < count)
    arguments.push_back(fmt::format("ascsim::EntryArgument{{pointers[{}]}}", arguments.size()));
  std::string fields;
  for (const TilingValue& value : manifest.tiling) fields += fmt::format("ASCSIM_TILING_FIELD({}),\n", value.path);

  const std::string type = ChosenKernelType(manifest, source);
  const std::string cores =
      type.empty() ? entry.coreQualifier : fmt::format("ASCSIM_KERNEL_TYPE(KERNEL_TYPE_{})", type);
  const bool isVectorOnly = type.empty() ? !MayUseCube(source) : type.find("AIV") != type.npos;
  return fmt::format(fmt::runtime(kOperatorProgram), fmt::arg("key", manifest.tilingKey),
                     fmt::arg("tiling", hasTiling ? manifest.tilingStruct : "ascsim::NoTiling"),
                     fmt::arg("macros", TypeMacros(manifest)),
                     fmt::arg("definitions", OperatorSource(manifest.tilingHeaders, includeDirs).TilingDefinitions()),
                     fmt::arg("include", include), fmt::arg("fields", fields), fmt::arg("deviceCores", cores),
                     fmt::arg("hostCores", isVectorOnly ? "__vector__" : ""), fmt::arg("entry", callee),
                     fmt::arg("arguments", fmt::to_string(fmt::join(arguments, ", "))), fmt::arg("name", entry.name));
}

}  // namespace

BuiltinKernel OperatorProgram(const fs::path& file, const std::vector<std::string>& includeDirs) {
  Manifest manifest = ReadManifest(file);
  std::vector<fs::path> searched(includeDirs.begin(), includeDirs.end());
  searched.insert(searched.end(), manifest.includeDirs.begin(), manifest.includeDirs.end());
  for (const fs::path& folder : SiblingIncludeDirs(manifest.source, searched)) {
    searched.push_back(folder);
    manifest.includeDirs.push_back(folder);
  }
  const std::string text = ProgramText(manifest, searched);
  const auto write = [&](const fs::path& output) {
    compiler::WriteFile(output, text);
    return compiler::Dependencies{};
  };
  return {.name = manifest.entry,
          .sources = {compiler::Cached({"operator", text}, ".asc", write).path},
          .defines = manifest.defines,
          .includeDirs = manifest.includeDirs,
          .chip = manifest.chip,
          .autoSync = manifest.autoSync,
          .arguments = {file}};
}

}  // namespace ascsim
