#include "tools/cli/operator_definition.h"

#include <algorithm>

#include "tools/cli/operator_source.h"
#include "tools/cli/sibling_operators.h"
#include "tools/compiler/system.h"
#include "tools/operator/type_spellings.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> HostFilesWith(const fs::path& kernel, const char* extension, std::string_view text) {
  const fs::path folder = KernelFolderAround(kernel);
  const fs::path host = (folder.empty() ? fs::canonical(kernel).parent_path() : folder).parent_path() / "op_host";
  std::vector<fs::path> files;
  if (!fs::is_directory(host)) return files;
  for (const fs::directory_entry& item : fs::recursive_directory_iterator(host)) {
    const fs::path& file = item.path();
    if (item.is_regular_file() && file.extension() == extension && compiler::ReadFile(file).find(text) != text.npos) {
      files.push_back(file);
    }
  }
  std::ranges::sort(files);
  return files;
}

std::optional<DataType> FirstTypeIn(TokenSpan tokens) {
  for (const compiler::Token& token : tokens) {
    const auto* type = std::ranges::find(kTypeSpellings, token.text, &TypeSpelling::code);
    if (type != std::end(kTypeSpellings)) return static_cast<DataType>(type - kTypeSpellings);
  }
  return {};
}

// `statement` is `Input("x").ParamType(...).DataType(...)...`, where the types may be a list that is defined earlier.
DefinedTensor ReadDefinedTensor(const OperatorSource& source, TokenSpan statement) {
  const std::string_view quoted = statement[2].text;
  DefinedTensor tensor{std::string(quoted.substr(1, quoted.size() - 2)), statement[0] == "Output",
                       std::ranges::count(statement, "DYNAMIC", &compiler::Token::text) > 0};
  std::optional<DataType> type = FirstTypeIn(statement);
  const TokenSpan types = statement.subspan(UpTo(statement, "DataType").size());
  if (!type && types.size() > 2) type = FirstTypeIn(UpTo(source.UsesOf(types[2].text).at(0), ";"));
  tensor.type = type.value_or(tensor.type);
  return tensor;
}

}  // namespace

OperatorDefinition ReadOperatorDefinition(const fs::path& kernel) {
  const std::vector<fs::path> files = HostFilesWith(kernel, ".cpp", "public OpDef");
  if (files.empty()) return {};
  const OperatorSource source({files[0]}, {});
  OperatorDefinition definition;
  for (const char* role : {"Input", "Output"}) {
    // The settings for another chip repeat the names.
    std::set<std::string_view> seen;
    for (const TokenSpan use : source.UsesOf(role)) {
      const TokenSpan statement = UpTo(use, ";");
      if (statement.size() < 4 || use[1] != "(" || !use[2].text.starts_with('"')) continue;
      if (seen.insert(use[2].text).second) definition.tensors.push_back(ReadDefinedTensor(source, statement));
    }
  }
  definition.isOnlyFor950 = !source.UsesOf("\"ascend950\"").empty() && source.UsesOf("\"ascend910b\"").empty();
  return definition;
}

std::vector<fs::path> HostTilingHeaders(const fs::path& kernel) {
  return HostFilesWith(kernel, ".h", "BEGIN_TILING_DATA_DEF");
}

}  // namespace ascsim
