#include "tools/cli/init_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/cli/operator_definition.h"
#include "tools/cli/operator_kernel.h"
#include "tools/cli/sibling_operators.h"
#include "tools/cli/template_variants.h"
#include "tools/compiler/build.h"
#include "tools/compiler/system.h"
#include "tools/operator/type_spellings.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

bool HasWord(std::string name, std::string_view word) {
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return name.find(word) != std::string::npos;
}

EntryDeclaration FirstEntry(const OperatorSource& source, const fs::path& file) {
  const std::vector<EntryDeclaration> entries = source.Entries();
  if (entries.empty()) throw std::runtime_error(file.string() + " has no __global__ function");
  // Some operators mark their helpers __global__ too.
  const fs::path folder = KernelFolderAround(file);
  const auto named = std::ranges::find(entries, folder.parent_path().filename().string(), &EntryDeclaration::name);
  return named == entries.end() ? entries[0] : *named;
}

// The members without which a Matmul cannot run.
std::vector<StructMember> NeededOfCubeTiling() {
  std::vector<StructMember> members;
  for (const char* name : {"usedCoreNum", "M",      "N",      "Ka",     "Kb",      "singleCoreM", "singleCoreN",
                           "singleCoreK", "baseM",  "baseN",  "baseK",  "depthA1", "depthB1",     "stepM",
                           "stepN",       "stepKa", "stepKb", "isBias", "dbL0A",   "dbL0B",       "dbL0C"}) {
    members.push_back({name, "int32_t"});
  }
  return members;
}

class ManifestDraft {
 public:
  explicit ManifestDraft(const InitRequest& request)
      : request_(request),
        definition_(ReadOperatorDefinition(request.source)),
        manifest_(Surroundings()),
        written_({request.source}, manifest_.includeDirs) {
    // Which code is compiled depends on the dtypes, and which tensors there are on that code.
    if (!written_.Entries().empty()) SortParameters(FirstEntry(written_, request.source));
    try {
      preprocessed_.emplace(PreprocessedOperator(manifest_, {}));
    } catch (const CompileError&) {
      std::fputs("ascsim: warning: the draft is made from the source's text, without its macros\n", stderr);
    }
    if (preprocessed_ && preprocessed_->Entries().empty()) preprocessed_.reset();
    SortParameters(FirstEntry(Kernel(), request.source));
    hostTiling_ = FindHostTiling(manifest_, Kernel());
    host_.emplace(hostTiling_.headers, request.includeDirs);
  }

  std::string Text() {
    std::string text =
        fmt::format("{{\n  \"format\": 1,\n  \"source\": {},\n  \"entry\": \"{}\",\n  \"chip\": {},\n",
                    Quoted(request_.source), entry_.name,
                    manifest_.chip.ends_with(".json") ? Quoted(manifest_.chip) : nlohmann::json(manifest_.chip).dump());
    if (!request_.includeDirs.empty()) text += fmt::format("  \"include\": {},\n", QuotedList(request_.includeDirs));
    text += TilingKey() + TemplateArguments();
    text += "  \"blocks\": 1,\n" + Tensors() + Scalars();
    if (manifest_.workspaceBytes) text += ",\n  \"workspace\": 0";
    if (hasTiling_) text += ",\n" + Tiling();
    return text + "\n}\n";
  }

 private:
  const OperatorSource& Kernel() const { return preprocessed_ ? *preprocessed_ : written_; }

  Manifest Surroundings() const {
    Manifest manifest{
        .source = fs::canonical(request_.source), .chip = request_.chip, .includeDirs = request_.includeDirs};
    const bool isFor950 = definition_.isOnlyFor950 || manifest.source.stem().string().ends_with("_apt") ||
                          manifest.source.parent_path().filename() == "arch35";
    if (manifest.chip.empty()) manifest.chip = isFor950 ? "950" : "910b";
    std::ranges::copy(SiblingIncludeDirs(manifest.source, request_.includeDirs),
                      std::back_inserter(manifest.includeDirs));
    return manifest;
  }

  void SortParameters(const EntryDeclaration& entry) {
    entry_ = entry;
    manifest_.entry = entry.name;
    std::vector<DefinedTensor> tensors;
    for (const EntryParameter& parameter : entry.parameters) {
      if (parameter.isPointer) tensors.push_back({parameter.name, false, false, TypePointedTo(parameter)});
    }
    const bool isDefined = !definition_.tensors.empty() && definition_.tensors.size() + 2 == tensors.size();
    const auto takeLast = [&](std::string_view word) {
      const bool isLast = !tensors.empty() && (isDefined || HasWord(tensors.back().name, word));
      if (isLast) tensors.pop_back();
      return isLast;
    };
    hasTiling_ = takeLast("tiling");
    manifest_.workspaceBytes = takeLast("work") ? std::optional<uint64_t>(0) : std::nullopt;
    if (!tensors.empty()) tensors.back().isOutput = true;
    if (isDefined) tensors = definition_.tensors;

    manifest_.arguments.clear();
    for (const DefinedTensor& tensor : tensors) {
      manifest_.arguments.push_back(
          {.name = tensor.name, .type = tensor.type, .format = tensor.format, .isList = tensor.isList});
    }
    manifest_.inputs = std::ranges::count(tensors, false, &DefinedTensor::isOutput);
    const std::vector<std::optional<uint64_t>> keys = written_.TilingKeys();
    if (!keys.empty()) manifest_.tilingKey = keys[0].value_or(0);
  }

  // GM_ADDR is a pointer to bytes, which says nothing.
  static DataType TypePointedTo(const EntryParameter& parameter) {
    const auto* type = std::ranges::find(kTypeSpellings, parameter.type, &TypeSpelling::kernel);
    const bool isTyped = type != std::end(kTypeSpellings) && parameter.type != "uint8_t";
    return isTyped ? static_cast<DataType>(type - kTypeSpellings) : DataType::F32;
  }

  std::string Quoted(const fs::path& path) const {
    return nlohmann::json(fs::proximate(path, fs::absolute(request_.output).parent_path()).string()).dump();
  }

  std::string QuotedList(const std::vector<fs::path>& paths) const {
    std::vector<std::string> quoted;
    for (const fs::path& path : paths) quoted.push_back(Quoted(path));
    return fmt::format("[{}]", fmt::join(quoted, ", "));
  }

  // For a comment, which ends with its line.
  static std::string OnOneLine(TokenSpan tokens, size_t longest = SIZE_MAX) {
    std::string text;
    for (size_t index = 0; index < tokens.size(); ++index) {
      if (text.size() > longest) return text + " ...";
      if (tokens[index].directive != tokens[0].directive) continue;
      if (index > 0 && !tokens[index - 1].Touches(tokens[index])) text += ' ';
      text += tokens[index].text;
    }
    std::ranges::replace_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    return text;
  }

  std::string TilingKey() const {
    constexpr size_t kLongestBranch = 80;
    if (!manifest_.tilingKey) return "";
    std::string text =
        "  // The source tests for these keys. The dtypes and the tiling struct must suit the one chosen.\n";
    for (const std::optional<uint64_t> key : written_.TilingKeys()) {
      text += key ? fmt::format("  //   {} {}\n", *key, OnOneLine(written_.BranchOfKey(*key), kLongestBranch))
                  : "  //   others\n";
    }
    return text + fmt::format("  \"tiling_key\": {},\n", *manifest_.tilingKey);
  }

  // The first combination that is selected, or the first for the dtype of the first tensor.
  const TemplateSelection* Selection(const TemplateVariants& variants) const {
    const std::vector<TemplateSelection>& all = variants.Selections();
    const auto fitting = std::ranges::find_if(all, [&](const TemplateSelection& selection) {
      const auto typed = std::ranges::find(selection.parameters, "DATATYPE", &TemplateParameter::kind);
      return typed == selection.parameters.end() || typed->Admits(FirstType());
    });
    return all.empty() ? nullptr : fitting == all.end() ? &all.front() : &*fitting;
  }

  TemplateValue FirstType() const {
    return manifest_.arguments.empty() ? TemplateValue{} : SpellingOf(manifest_.arguments[0].type).number;
  }

  std::string TemplateArguments() {
    const TemplateVariants variants(Kernel(), manifest_);
    const TemplateSelection* selection = Selection(variants);
    if (selection != nullptr) selectedStruct_ = selection->tilingStruct;
    std::string text;
    for (size_t index = 0; const TokenSpan parameter : entry_.templateParameters) {
      std::string value = parameter[0] == "typename" || parameter[0] == "class" ? "float" : "0";
      std::string comment = OnOneLine(parameter);
      if (index < variants.Declared().size() && !variants.Declared()[index].values.empty()) {
        const TemplateParameter* choice = &variants.Declared()[index];
        comment += ": " + choice->Choices();
        for (size_t other = 0; selection != nullptr && other < selection->parameters.size(); ++other) {
          const TemplateParameter& selected = selection->parameters[other];
          if (selected.name == choice->name && !selected.values.empty()) choice = &selected;
        }
        const bool takesFirstType = choice->kind == "DATATYPE" && FirstType() && choice->Admits(FirstType());
        value = choice->Spell(takesFirstType ? *FirstType() : choice->values[0].first);
      }
      if (std::isdigit(value[0]) == 0) value = '"' + value + '"';
      text += fmt::format("    {}{}  // {}\n", value, ++index < entry_.templateParameters.size() ? "," : "", comment);
    }
    return text.empty() ? "" : "  \"template_arguments\": [\n" + text + "  ],\n";
  }

  // A line of comment on what else the definition allows, if it does.
  std::string ChoicesFor(const std::string& name) const {
    const auto tensor = std::ranges::find(definition_.tensors, name, &DefinedTensor::name);
    if (tensor == definition_.tensors.end()) return "";
    std::vector<std::string> choices;
    for (const DataType type : tensor->otherTypes) choices.emplace_back(NameOf(type));
    if (tensor->isOptional) choices.emplace_back(R"("absent": true)");
    return choices.empty() ? "" : fmt::format("    // Or {}.\n", fmt::join(choices, ", "));
  }

  std::string Tensors() const {
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    for (const OperatorArgument& argument : manifest_.arguments) {
      const bool isInput = inputs.size() < manifest_.inputs;
      std::string contents = R"("shape": [1024])";
      if (isInput) {
        contents += fmt::format(R"(, "data": {{"seed": {}, "low": {}, "high": 1}})", inputs.size() + 1,
                                IsInteger(argument.type) ? 0 : -1);
      }
      if (argument.isList) contents = R"("list": [{)" + contents + "}]";
      if (argument.format != "ND") contents = fmt::format(R"("layout": "{}", {})", argument.format, contents);
      // The definition marks a tensor that is updated in place by using its name twice.
      const auto first = std::ranges::find(manifest_.arguments, argument.name, &OperatorArgument::name);
      if (!isInput && &*first != &argument) contents += fmt::format(R"(, "same_as": "{}")", argument.name);
      (isInput ? inputs : outputs)
          .push_back(fmt::format(R"({}    {{"name": "{}", "dtype": "{}", {}}})", ChoicesFor(argument.name),
                                 argument.name, NameOf(argument.type), contents));
    }
    return fmt::format(
        "  \"inputs\": [\n{}\n  ],\n  // Move any other outputs here, and give each an \"expect\".\n  \"outputs\": "
        "[\n{}\n  ]",
        fmt::join(inputs, ",\n"), fmt::join(outputs, ",\n"));
  }

  std::string Scalars() const {
    std::vector<std::string> scalars;
    for (const EntryParameter& parameter : entry_.parameters) {
      if (parameter.isPointer) continue;
      const std::string value = MembersOf(parameter.type).empty() ? "0" : Zeros(parameter.type, 4);
      scalars.push_back(fmt::format(R"(    "{}": {})", parameter.name, value));
    }
    return scalars.empty() ? "" : fmt::format(",\n  \"scalars\": {{\n{}\n  }}", fmt::join(scalars, ",\n"));
  }

  std::string TilingStruct() const {
    if (!selectedStruct_.empty()) return selectedStruct_;
    if (const std::string name = StructOfKey(); !name.empty()) return name;
    if (!MembersOf(entry_.parameters.back().type).empty()) return entry_.parameters.back().type;
    for (const std::string& name :
         {FirstArgumentOf(Kernel(), "REGISTER_TILING_DEFAULT"), hostTiling_.registered,
          FirstArgumentOf(Kernel(), "GET_TILING_DATA_WITH_STRUCT"), FirstArgumentOf(*host_, "BEGIN_TILING_DATA_DEF")}) {
      if (!name.empty()) return name;
    }
    return "NameOfTheTilingStruct";
  }

  // The struct that the branch of the chosen key names, if it does.
  std::string StructOfKey() const {
    if (!manifest_.tilingKey) return "";
    const OperatorSource branch(TextOf(written_.BranchOfKey(*manifest_.tilingKey)));
    const std::string name = FirstArgumentOf(branch, "GET_TILING_DATA_WITH_STRUCT");
    return MembersOf(name).empty() ? "" : name;
  }

  static std::string FirstArgumentOf(const OperatorSource& source, const char* macro) {
    for (const TokenSpan use : source.UsesOf(macro)) {
      const std::vector<TokenSpan> items = ItemsOf(use.subspan(1));
      // The arguments of a struct that is a template may be known only where it is used.
      if (use[0].directive == 0 && !items.empty() && items[0].back() != ">") return OnOneLine(items[0]);
    }
    return "";
  }

  std::vector<StructMember> MembersOf(const std::string& qualified) const {
    const std::string name = qualified.substr(qualified.rfind(':') + 1);
    if (name == "TCubeTiling") return NeededOfCubeTiling();
    const std::vector<StructMember> members = Kernel().MembersOf(name);
    return members.empty() ? host_->MembersOf(name) : members;
  }

  // A zero for each member. An empty object or list also leaves a member at zero.
  std::string Zeros(const std::string& type, size_t indent) const {
    constexpr size_t kDeepestIndent = 16;
    std::vector<std::string> lines;
    for (const StructMember& member : MembersOf(type)) {
      const bool isNumber =
          member.type.ends_with("_t") || Kernel().DeclaresEnum(member.type) || IsNumberType(member.type);
      const std::string nested =
          isNumber || member.isArray || indent > kDeepestIndent ? "{}" : Zeros(member.type, indent + 2);
      lines.push_back(fmt::format(R"({:{}}"{}": {})", "", indent + 2, member.name,
                                  !isNumber        ? nested
                                  : member.isArray ? "[]"
                                                   : "0"));
    }
    return lines.empty() ? "{}" : fmt::format("{{\n{}\n{:{}}}}", fmt::join(lines, ",\n"), "", indent);
  }

  std::string Tiling() const {
    const std::string name = Kernel().Qualified(TilingStruct());
    const std::string headers =
        hostTiling_.headers.empty() ? "" : fmt::format("    \"headers\": {},\n", QuotedList(hostTiling_.headers));
    return fmt::format("  \"tiling\": {{\n    \"struct\": \"{}\",\n{}    \"fields\": {}\n  }}", name, headers,
                       Zeros(name, 4));
  }

  const InitRequest& request_;
  OperatorDefinition definition_;
  Manifest manifest_;
  OperatorSource written_;
  std::optional<OperatorSource> preprocessed_;
  EntryDeclaration entry_;
  HostTiling hostTiling_;
  std::optional<OperatorSource> host_;
  bool hasTiling_ = false;
  std::string selectedStruct_;
};

}  // namespace

std::string InitCommand(const InitRequest& request) {
  if (fs::exists(fs::symlink_status(request.output))) {
    throw std::runtime_error(request.output + " exists; choose another name with -o");
  }
  if (!fs::is_regular_file(request.source)) throw std::runtime_error(request.source + " is not a file");
  compiler::WriteFile(request.output, ManifestDraft(request).Text());
  return fmt::format("Wrote {}. Fill in its dtypes, shapes and tiling, and give it to `ascsim run`.\n", request.output);
}

}  // namespace ascsim
