#include "tools/cli/template_variants.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/operator/type_spellings.h"

namespace ascsim {
namespace {

constexpr std::string_view kTemplatePrefix = "ASCENDC_TPL_";

// By the value of ASCENDC_TPL_AIV_ONLY and its kin.
std::string KernelTypeName(uint64_t value) {
  constexpr const char* kNames[] = {"AIV_ONLY",    "AIC_ONLY",    "",           "", "MIX_AIV_1_0",
                                    "MIX_AIC_1_0", "MIX_AIC_1_1", "MIX_AIC_1_2"};
  return value < std::size(kNames) ? kNames[value] : "";
}

// "UINT" of ASCENDC_TPL_UINT_DECL.
std::string KindOfMacro(std::string_view macro) {
  if (!macro.starts_with(kTemplatePrefix)) return "";
  macro.remove_prefix(kTemplatePrefix.size());
  return std::string(macro.substr(0, macro.rfind('_')));
}

TemplateValue TypeOfTensor(TokenSpan reference, const Manifest& manifest) {
  const TemplateValue position = LiteralValue(reference.subspan(1));
  if (!position || *position >= manifest.arguments.size()) return {};
  const size_t index = *position + (reference[0] == "ASCENDC_TPL_OUTPUT" ? manifest.inputs : 0);
  if (index >= manifest.arguments.size()) return {};
  return SpellingOf(manifest.arguments[index].type).number;
}

// In the modes RANGE and MIX a count of ranges comes first, then the two ends of each, then single values.
std::vector<TemplateParameter::Range> RangesOf(const std::vector<uint64_t>& numbers, bool hasRanges) {
  std::vector<TemplateParameter::Range> ranges;
  size_t next = 0;
  if (hasRanges) {
    if (numbers.empty() || numbers[0] > (numbers.size() - 1) / 2) return {};
    for (next = 1; ranges.size() < numbers[0]; next += 2) ranges.push_back({numbers[next], numbers[next + 1]});
  }
  for (; next < numbers.size(); ++next) ranges.push_back({numbers[next], numbers[next]});
  return ranges;
}

TemplateParameter ReadTemplateParameter(TokenSpan macro, const Manifest& manifest) {
  const std::vector<TokenSpan> items = ItemsOf(macro.subspan(1));
  TemplateParameter parameter{items.empty() ? "" : TextOf(items[0]), KindOfMacro(macro[0].text)};
  size_t next = 1;
  bool hasRanges = false;
  if (parameter.kind == "BOOL") parameter.bits = 1;
  if (parameter.kind == "UINT" && items.size() > 2) {
    if (macro[0].text.ends_with("DECL"))
      parameter.bits = std::min<uint64_t>(LiteralValue(items[next++]).value_or(0), 64);
    hasRanges = items[next++][0] != "ASCENDC_TPL_UI_LIST";
  }
  std::vector<uint64_t> numbers;
  for (; next < items.size(); ++next) {
    const bool isTensor = parameter.kind == "DATATYPE" && items[next][0].text.starts_with(kTemplatePrefix);
    const TemplateValue value = isTensor ? TypeOfTensor(items[next], manifest) : LiteralValue(items[next]);
    if (!value) return parameter;
    numbers.push_back(*value);
    if (isTensor) break;
  }
  parameter.values = RangesOf(numbers, hasRanges);
  return parameter;
}

TemplateSelection ReadTemplateSelection(TokenSpan macro, const Manifest& manifest) {
  TemplateSelection selection;
  for (const TokenSpan item : ItemsOf(macro.subspan(1))) {
    const std::string kind = KindOfMacro(item[0].text);
    const std::vector<TokenSpan> arguments = ItemsOf(item.subspan(1));
    if (arguments.empty() || kind == "DETERMINISTIC") continue;
    if (kind == "KERNEL_TYPE") {
      selection.kernelType = LiteralValue(arguments[0]);
    } else if (kind == "TILING_STRUCT") {
      selection.tilingStruct = TextOf(arguments[0]);
    } else {
      selection.parameters.push_back(ReadTemplateParameter(item, manifest));
    }
  }
  return selection;
}

}  // namespace

TemplateValue TemplateValueOf(TokenSpan tokens) {
  for (const TypeSpelling& type : kTypeSpellings) {
    if (tokens.size() == 1 && tokens[0] == type.kernel) return type.number;
  }
  return LiteralValue(tokens);
}

bool TemplateParameter::Admits(TemplateValue value) const {
  return !value || values.empty() ||
         std::ranges::any_of(values, [&](Range range) { return range.first <= *value && *value <= range.last; });
}

std::string TemplateParameter::Spell(uint64_t value) const {
  for (const TypeSpelling& type : kTypeSpellings) {
    if (kind == "DATATYPE" && type.number == value) return type.kernel;
  }
  return std::to_string(value);
}

std::string TemplateParameter::Choices() const {
  std::vector<std::string> choices;
  for (const auto [first, last] : values) {
    // ASCENDC_TPL_INPUT may repeat a type that is also listed.
    const std::string choice = Spell(first) + (last == first ? "" : " to " + Spell(last));
    if (std::ranges::count(choices, choice) == 0) choices.push_back(choice);
  }
  return fmt::to_string(fmt::join(choices, ", "));
}

TemplateVariants::TemplateVariants(const OperatorSource& source, const Manifest& tensors) {
  const std::vector<TokenSpan> declarations = source.UsesOf("ASCENDC_TPL_ARGS_DECL");
  if (declarations.size() != 1) return;
  for (const TokenSpan item : ItemsOf(declarations[0].subspan(1))) {
    if (item[0].text.starts_with(kTemplatePrefix)) declared_.push_back(ReadTemplateParameter(item, tensors));
  }
  for (const TokenSpan use : source.UsesOf("ASCENDC_TPL_ARGS_SEL")) {
    selections_.push_back(ReadTemplateSelection(use, tensors));
  }
}

TemplateValue TemplateVariants::ValueFor(const TemplateParameter& parameter,
                                         const std::vector<TemplateValue>& values) const {
  const size_t index = std::ranges::find(declared_, parameter.name, &TemplateParameter::name) - declared_.begin();
  return index < std::min(values.size(), declared_.size()) ? values[index] : TemplateValue{};
}

size_t TemplateVariants::Objections(const TemplateSelection& selection,
                                    const std::vector<TemplateValue>& values) const {
  return std::ranges::count_if(selection.parameters, [&](const TemplateParameter& parameter) {
    return !parameter.Admits(ValueFor(parameter, values));
  });
}

void TemplateVariants::Check(const std::vector<TemplateValue>& values) const {
  const auto refuseAny = [&](const std::vector<TemplateParameter>& parameters, const char* authority) {
    for (const TemplateParameter& parameter : parameters) {
      const TemplateValue value = ValueFor(parameter, values);
      if (parameter.Admits(value)) continue;
      throw std::runtime_error(fmt::format("makes {} {}, but {} {}", parameter.name, parameter.Spell(*value), authority,
                                           parameter.Choices()));
    }
  };
  refuseAny(declared_, "ASCENDC_TPL_ARGS_DECL allows only");
  if (selections_.empty()) return;
  const auto objections = [&](const TemplateSelection& selection) { return Objections(selection, values); };
  refuseAny(std::ranges::min_element(selections_, {}, objections)->parameters,
            "ASCENDC_TPL_SEL has no such combination for these dtypes and this chip; the nearest has");
}

// The first parameter has the lowest bits. A UINT is stored as its position among the declared values.
std::vector<TemplateValue> TemplateVariants::ValuesOfKey(uint64_t key) const {
  std::vector<TemplateValue> values;
  for (const TemplateParameter& parameter : declared_) {
    const uint64_t rest = parameter.bits < 64 ? key >> parameter.bits : 0;
    uint64_t field = parameter.bits < 64 ? key - (rest << parameter.bits) : key;
    key = rest;
    if (parameter.kind != "UINT") {
      values.emplace_back(field);
      continue;
    }
    auto range = parameter.values.begin();
    for (; range != parameter.values.end() && field > range->last - range->first; ++range) {
      field -= range->last - range->first + 1;
    }
    if (range == parameter.values.end()) {
      throw std::runtime_error(fmt::format("selects none of the values that are declared for {}", parameter.name));
    }
    values.emplace_back(range->first + field);
  }
  if (key != 0) throw std::runtime_error("has more bits than ASCENDC_TPL_ARGS_DECL declares");
  return values;
}

std::vector<std::string> TemplateVariants::Spell(const std::vector<TemplateValue>& values) const {
  std::vector<std::string> texts;
  for (const TemplateValue& value : values) texts.push_back(declared_[texts.size()].Spell(value.value_or(0)));
  return texts;
}

std::set<std::string> TemplateVariants::KernelTypes(const std::vector<TemplateValue>& values) const {
  std::set<std::string> types;
  for (const TemplateSelection& selection : selections_) {
    if (Objections(selection, values) > 0) continue;
    if (selection.kernelType) types.insert(KernelTypeName(*selection.kernelType));
    for (const TemplateParameter& parameter : selection.parameters) {
      if (parameter.kind != "SHARED_KERNEL_TYPE") continue;
      const TemplateValue value = ValueFor(parameter, values);
      for (const auto [type, last] : parameter.values) {
        if (!value || value == type) types.insert(KernelTypeName(type));
      }
    }
  }
  return types;
}

}  // namespace ascsim
