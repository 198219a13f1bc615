#include "tools/cli/operator_kernel.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/compiler/build.h"
#include "tools/compiler/cache.h"
#include "tools/operator/type_spellings.h"
#include "tools/session/chips.h"

namespace ascsim {

namespace fs = std::filesystem;

std::string OperatorPreamble(const Manifest& manifest) {
  // The macros come second: a tensor named max takes over FORMAT_MAX.
  std::string text =
      fmt::format("#include <ascsim/operator_entry.h>\n#define TILING_KEY_VAR {}UL\n", manifest.tilingKey.value_or(0));
  for (const TypeSpelling& type : kTypeSpellings) {
    text += fmt::format("template <> struct TypeFromId<{}> {{ using type = {}; }};\n", type.code, type.kernel);
  }
  std::set<std::string> defined;
  for (const OperatorArgument& argument : manifest.arguments) {
    std::string name = argument.name;
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
    if (!defined.insert(name).second) continue;
    const TypeSpelling& type = SpellingOf(argument.type);
    text += fmt::format(
        "#define DTYPE_{0} {1}\n#define ORIG_DTYPE_{0} {2}\n#undef FORMAT_{0}\n#define FORMAT_{0} FORMAT_{3}\n", name,
        type.kernel, type.code, argument.format);
  }
  return text;
}

std::string IncludeLine(const fs::path& source) {
  const std::string path = fs::absolute(source);
  if (path.find_first_of("\"\n") != path.npos) throw std::runtime_error(path + " cannot be named in an #include");
  return fmt::format("#include \"{}\"", path);
}

std::vector<fs::path> SearchedFolders(const Manifest& manifest, const TargetRequest& request) {
  std::vector<fs::path> folders(request.includeDirs.begin(), request.includeDirs.end());
  folders.insert(folders.end(), manifest.includeDirs.begin(), manifest.includeDirs.end());
  return folders;
}

OperatorSource PreprocessedOperator(const Manifest& manifest, const TargetRequest& request) {
  std::string text = "#line 1 \"the manifest\"\n" + OperatorPreamble(manifest);
  for (const char* kept : {"__global__", "__vector__", "__cube__", "__mix__", "ASCENDC_TPL_ARGS_DECL",
                           "ASCENDC_TPL_SEL", "REGISTER_TILING_DEFAULT", "GET_TILING_DATA_WITH_STRUCT"}) {
    text += fmt::format("#undef {0}\n#define {0} {0}\n", kept);
  }
  text += fmt::format("{}\n{}({});\n", IncludeLine(manifest.source), kChosenArguments,
                      fmt::join(manifest.templateArguments, ", "));

  BuildRequest build{.sources = {compiler::CachedText(text, ".asc")},
                     .arch = ChooseChip(request.chip.empty() ? manifest.chip : request.chip, 0).arch,
                     .defines = manifest.defines,
                     .includeDirs = SearchedFolders(manifest, request)};
  compiler::Append(build.defines, request.defines);
  build.defines.emplace_back("ASCSIM_HAS_VECTOR");
  if (build.arch == Arch::V2002) build.defines.emplace_back("ASCSIM_HAS_CUBE");
  build.extraFlags = request.compilerFlags;
  build.extraFlags.emplace_back("-w");
  return OperatorSource(PreprocessedUserCode(build));
}

}  // namespace ascsim
