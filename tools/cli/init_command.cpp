#include "tools/cli/init_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/cli/operator_source.h"
#include "tools/compiler/system.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

bool HasWord(std::string name, std::string_view word) {
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return name.find(word) != std::string::npos;
}

// The headers beside op_kernel, in op_host, that declare tiling structs.
std::vector<fs::path> HostTilingHeaders(const fs::path& source) {
  std::vector<fs::path> headers;
  const fs::path host = fs::canonical(source).parent_path().parent_path() / "op_host";
  if (!fs::is_directory(host)) return headers;
  for (const fs::directory_entry& item : fs::recursive_directory_iterator(host)) {
    const fs::path& file = item.path();
    if (file.extension() == ".h" && compiler::ReadFile(file).find("BEGIN_TILING_DATA_DEF") != std::string::npos) {
      headers.push_back(file);
    }
  }
  std::ranges::sort(headers);
  return headers;
}

class ManifestDraft {
 public:
  explicit ManifestDraft(const InitRequest& request)
      : request_(request),
        kernel_({request.source}, request.includeDirs),
        headers_(HostTilingHeaders(request.source)),
        host_(headers_, request.includeDirs) {}

  std::string Text() const {
    const std::vector<EntryDeclaration> entries = kernel_.Entries();
    if (entries.empty()) throw std::runtime_error(request_.source + " has no __global__ function");
    const EntryDeclaration& entry = entries[0];
    std::vector<std::string> tensors = entry.parameters;
    const auto takeLast = [&](std::string_view word) {
      const bool isLast = !tensors.empty() && HasWord(tensors.back(), word);
      if (isLast) tensors.pop_back();
      return isLast;
    };
    const bool hasTiling = takeLast("tiling");
    const bool hasWorkspace = takeLast("work");

    std::string text =
        fmt::format("{{\n  \"format\": 1,\n  \"source\": {},\n  \"entry\": \"{}\",\n  \"chip\": \"910b\",\n",
                    Quoted(request_.source), entry.name);
    if (!request_.includeDirs.empty()) text += fmt::format("  \"include\": {},\n", QuotedList(request_.includeDirs));
    text += Variant(entry) + "  \"blocks\": 1,\n" + Tensors(tensors);
    if (hasWorkspace) text += ",\n  \"workspace\": 0";
    if (hasTiling) text += ",\n" + Tiling();
    return text + "\n}\n";
  }

 private:
  std::string Quoted(const fs::path& path) const {
    return nlohmann::json(fs::proximate(path, fs::absolute(request_.output).parent_path()).string()).dump();
  }

  std::string QuotedList(const std::vector<fs::path>& paths) const {
    std::vector<std::string> quoted;
    for (const fs::path& path : paths) quoted.push_back(Quoted(path));
    return fmt::format("[{}]", fmt::join(quoted, ", "));
  }

  // For a comment, which ends with its line.
  static std::string OnOneLine(TokenSpan tokens) {
    std::string text = TextOf(tokens);
    std::ranges::replace_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    return text;
  }

  std::string Variant(const EntryDeclaration& entry) const {
    std::vector<std::string> keys;
    for (const TokenSpan use : kernel_.UsesOf("TILING_KEY_IS")) {
      for (const TokenSpan key : ItemsOf(use.subspan(1))) keys.push_back(OnOneLine(key));
    }
    std::string text;
    if (!keys.empty()) {
      text = fmt::format("  \"tiling_key\": {},  // The source tests for {}.\n",
                         std::strtoull(keys[0].c_str(), nullptr, 0), fmt::join(keys, ", "));
    }
    if (entry.templateParameters.empty()) return text;
    std::vector<std::string> values;
    std::vector<std::string> parameters;
    for (const TokenSpan parameter : entry.templateParameters) {
      values.emplace_back(parameter[0] == "typename" || parameter[0] == "class" ? "\"float\"" : "0");
      parameters.push_back(OnOneLine(parameter));
    }
    return text + fmt::format("  \"template_arguments\": [{}],  // {}\n", fmt::join(values, ", "),
                              fmt::join(parameters, ", "));
  }

  static std::string Tensors(const std::vector<std::string>& names) {
    std::vector<std::string> inputs;
    std::string output;
    for (const std::string& name : names) {
      const std::string tensor = fmt::format(R"(    {{"name": "{}", "dtype": "float", "shape": [1024])", name);
      if (&name == &names.back()) {
        output = tensor + '}';
      } else {
        inputs.push_back(
            fmt::format(R"({}, "data": {{"seed": {}, "low": -1, "high": 1}}}})", tensor, inputs.size() + 1));
      }
    }
    return fmt::format(
        "  \"inputs\": [\n{}\n  ],\n  // Move any other outputs here, and give each an \"expect\".\n  \"outputs\": "
        "[\n{}\n  ]",
        fmt::join(inputs, ",\n"), output);
  }

  std::string TilingStruct() const {
    for (const char* macro : {"REGISTER_TILING_DEFAULT", "GET_TILING_DATA_WITH_STRUCT", "BEGIN_TILING_DATA_DEF"}) {
      for (const OperatorSource* source : {&kernel_, &host_}) {
        for (const TokenSpan use : source->UsesOf(macro)) {
          const std::vector<TokenSpan> items = ItemsOf(use.subspan(1));
          if (use[0].directive == 0 && !items.empty()) return OnOneLine(items[0]);
        }
      }
    }
    return "NameOfTheTilingStruct";
  }

  // Plain members, or those of TILING_DATA_FIELD_DEF. An empty object or list leaves a member at zero.
  std::vector<std::string> Fields(const std::string& qualified) const {
    const std::string name = qualified.substr(qualified.rfind(':') + 1);
    std::vector<std::string> fields;
    const auto add = [&](const compiler::Token& field, const compiler::Token& type, bool isArray) {
      const bool isNumber = type.text.ends_with("_t") || std::islower(type.text[0]) != 0;
      fields.push_back(fmt::format(R"(      "{}": {})", field.text, !isNumber ? "{}" : isArray ? "[]" : "0"));
    };
    for (const TokenSpan use : kernel_.UsesOf(name)) {
      const TokenSpan body = use[1] == "{" ? Bracketed(use.subspan(1)) : TokenSpan{};
      for (size_t index = 2; index + 1 < body.size(); ++index) {
        const compiler::Token& next = body[index + 1];
        const bool isDeclared =
            body[index].kind == compiler::Token::Kind::Name && body[index - 1].kind == body[index].kind;
        if (body[index] == "{") index += Bracketed(body.subspan(index)).size() - 1;
        if (isDeclared && (next == ";" || next == "=" || next == "[" || next == "{"))
          add(body[index], body[index - 1], next == "[");
      }
      if (!fields.empty()) return fields;
    }
    for (const TokenSpan use : host_.UsesOf("BEGIN_TILING_DATA_DEF")) {
      for (size_t index = 3; use[2] == name && index < use.size() && use[index] != "END_TILING_DATA_DEF"; ++index) {
        if (!use[index].text.starts_with("TILING_DATA_FIELD_DEF")) continue;
        const std::vector<TokenSpan> items = ItemsOf(use.subspan(index + 1));
        if (!items.empty()) add(items.back()[0], items[0].back(), items.size() > 2);
      }
      if (!fields.empty()) break;
    }
    return fields;
  }

  std::string Tiling() const {
    const std::string name = TilingStruct();
    const std::string headers = headers_.empty() ? "" : fmt::format("    \"headers\": {},\n", QuotedList(headers_));
    return fmt::format("  \"tiling\": {{\n    \"struct\": \"{}\",\n{}    \"fields\": {{\n{}\n    }}\n  }}", name,
                       headers, fmt::join(Fields(name), ",\n"));
  }

  const InitRequest& request_;
  OperatorSource kernel_;
  std::vector<fs::path> headers_;
  OperatorSource host_;
};

}  // namespace

std::string InitCommand(const InitRequest& request) {
  if (fs::exists(fs::symlink_status(request.output))) {
    throw std::runtime_error(request.output + " exists; choose another name with -o");
  }
  compiler::WriteFile(request.output, ManifestDraft(request).Text());
  return fmt::format("Wrote {}. Fill in its dtypes, shapes and tiling, and give it to `ascsim run`.\n", request.output);
}

}  // namespace ascsim
