#include "tools/cli/operator_definition.h"

#include <algorithm>

#include "tools/cli/sibling_operators.h"
#include "tools/compiler/system.h"
#include "tools/operator/type_spellings.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

fs::path OperatorFolderOf(const fs::path& kernel) {
  const fs::path folder = KernelFolderAround(kernel);
  return (folder.empty() ? fs::canonical(kernel).parent_path() : folder).parent_path();
}

std::vector<fs::path> HostFilesWith(const fs::path& folder, const char* extension, std::string_view text) {
  const fs::path host = folder / "op_host";
  std::vector<fs::path> files;
  std::error_code unreadable;
  if (!fs::is_directory(host, unreadable)) return files;
  for (const fs::directory_entry& item : fs::recursive_directory_iterator(host)) {
    const fs::path& file = item.path();
    if (item.is_regular_file() && file.extension() == extension && compiler::ReadFile(file).find(text) != text.npos) {
      files.push_back(file);
    }
  }
  std::ranges::sort(files);
  return files;
}

// The list in `.method({...})`, or the one that is defined earlier if that names one.
TokenSpan Listed(const OperatorSource& source, TokenSpan statement, const char* method) {
  const TokenSpan call = statement.subspan(UpTo(statement, method).size());
  if (call.size() < 3) return {};
  return call[2] == "{" ? Bracketed(call.subspan(2)) : UpTo(source.UsesOf(call[2].text).at(0), ";");
}

// `statement` is `Input("x").ParamType(...).DataType(...).Format(...)...`.
DefinedTensor ReadDefinedTensor(const OperatorSource& source, TokenSpan statement) {
  const auto has = [&](std::string_view word) { return UpTo(statement, word).size() < statement.size(); };
  const std::string_view quoted = statement[2].text;
  DefinedTensor tensor{.name = std::string(quoted.substr(1, quoted.size() - 2)),
                       .isOutput = statement[0] == "Output",
                       .isList = has("DYNAMIC"),
                       .isOptional = has("OPTIONAL")};
  std::vector<DataType> types;
  for (const compiler::Token& token : Listed(source, statement, has("DataType") ? "DataType" : "DataTypeList")) {
    const auto* spelling = std::ranges::find(kTypeSpellings, token.text, &TypeSpelling::code);
    const auto type = static_cast<DataType>(spelling - kTypeSpellings);
    if (spelling != std::end(kTypeSpellings) && std::ranges::count(types, type) == 0) types.push_back(type);
  }
  if (!types.empty()) {
    tensor.type = types[0];
    tensor.otherTypes.assign(types.begin() + 1, types.end());
  }
  const TokenSpan formats = Listed(source, statement, has("Format") ? "Format" : "FormatList");
  const auto first =
      std::ranges::find_if(formats, [](const compiler::Token& token) { return token.text.starts_with("FORMAT_"); });
  for (const char* format : kTensorFormats) {
    if (first != formats.end() && first->text == std::string("FORMAT_") + format) tensor.format = format;
  }
  return tensor;
}

// The operator's own come first, and of those the ones for its chip.
std::vector<fs::path> TilingHeadersNear(const Manifest& manifest) {
  const fs::path own = OperatorFolderOf(manifest.source);
  std::vector<fs::path> folders;
  if (!KernelFolderAround(manifest.source).empty()) {
    std::ranges::copy(fs::directory_iterator(own.parent_path()), std::back_inserter(folders));
    std::ranges::sort(folders);
    std::erase(folders, own);
  }
  folders.insert(folders.begin(), own);
  std::vector<fs::path> headers;
  for (const fs::path& folder : folders) {
    const std::vector<fs::path> found = HostFilesWith(folder, ".h", "BEGIN_TILING_DATA_DEF");
    const auto isForChip = [&](const fs::path& header) {
      const bool isFor950 = header.lexically_relative(folder).string().find("arch35") != std::string::npos;
      return isFor950 == (manifest.chip == "950");
    };
    std::ranges::copy_if(found, std::back_inserter(headers), isForChip);
    std::ranges::remove_copy_if(found, std::back_inserter(headers), isForChip);
  }
  return headers;
}

// So that AddCustom_2 and add_custom_2 compare equal.
std::string WithoutCase(std::string_view name) {
  std::string plain;
  for (const unsigned char letter : name) {
    if (letter != '_') plain += static_cast<char>(std::tolower(letter));
  }
  return plain;
}

std::string StructRegisteredAs(const std::string& name, const std::vector<OperatorSource>& headers) {
  for (const OperatorSource& header : headers) {
    for (const TokenSpan use : header.UsesOf("REGISTER_TILING_DATA_CLASS")) {
      const std::vector<TokenSpan> items = ItemsOf(use.subspan(1));
      if (items.size() == 2 && WithoutCase(items[0][0].text) == WithoutCase(name)) return TextOf(items[1]);
    }
  }
  return "";
}

}  // namespace

OperatorDefinition ReadOperatorDefinition(const fs::path& kernel) {
  const std::vector<fs::path> files = HostFilesWith(OperatorFolderOf(kernel), ".cpp", "public OpDef");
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
  // The kernel then gets one more output, for the shapes.
  if (source.Mentions("OutputShapeDependOnCompute"))
    definition.tensors.push_back({"shape_out", true, false, DataType::U64});
  definition.isOnlyFor950 = !source.UsesOf("\"ascend950\"").empty() && source.UsesOf("\"ascend910b\"").empty();
  return definition;
}

HostTiling FindHostTiling(const Manifest& manifest, const OperatorSource& kernel) {
  const std::vector<fs::path> files = TilingHeadersNear(manifest);
  std::vector<OperatorSource> headers;
  headers.reserve(files.size());
  for (const fs::path& file : files) headers.emplace_back(compiler::ReadFile(file));

  HostTiling tiling;
  tiling.registered = StructRegisteredAs(manifest.entry + std::to_string(manifest.tilingKey.value_or(0)), headers);
  if (tiling.registered.empty()) tiling.registered = StructRegisteredAs(manifest.entry, headers);
  const fs::path own = OperatorFolderOf(manifest.source) / "";
  std::set<std::string_view> found;
  for (size_t index = 0; index < files.size(); ++index) {
    const bool isOnlyGuess =
        tiling.registered.empty() && found.empty() && files[index].string().starts_with(own.string());
    bool isNeeded = false;
    for (const TokenSpan use : headers[index].UsesOf("BEGIN_TILING_DATA_DEF")) {
      const std::string_view name = use[2].text;
      const bool isWanted = isOnlyGuess || name == tiling.registered || kernel.Mentions(name);
      isNeeded |= isWanted && kernel.BodyOfStruct(name).empty() && found.insert(name).second;
    }
    if (isNeeded) tiling.headers.push_back(files[index]);
  }
  return tiling;
}

}  // namespace ascsim
