// The variants of an entry that is a template, as ASCENDC_TPL_ARGS_DECL and ASCENDC_TPL_SEL declare them.
#pragma once

#include "tools/cli/operator_source.h"
#include "tools/operator/manifest.h"

namespace ascsim {

// A type stands as its DT_ number. It is empty if the text is no literal, and then nothing is known of it.
using TemplateValue = std::optional<uint64_t>;

// One ASCENDC_TPL_*_DECL or _SEL.
struct TemplateParameter {
  struct Range {
    uint64_t first;
    uint64_t last;
  };

  std::string name;
  std::string kind;  // "UINT", "BOOL", "DATATYPE" ...
  unsigned bits = 8;
  std::vector<Range> values;  // None if one of them is no literal.

  bool Admits(TemplateValue value) const;
  // As a template argument in C++.
  std::string Spell(uint64_t value) const;
  std::string Choices() const;
};

struct TemplateSelection {
  std::vector<TemplateParameter> parameters;
  TemplateValue kernelType;
  std::string tilingStruct;
};

// The methods throw std::runtime_error, with a message that goes after the manifest's key.
class TemplateVariants {
 public:
  // `source` is preprocessed. `tensors` gives the types that ASCENDC_TPL_INPUT and ASCENDC_TPL_OUTPUT refer to.
  TemplateVariants(const OperatorSource& source, const Manifest& tensors);

  const std::vector<TemplateParameter>& Declared() const { return declared_; }
  const std::vector<TemplateSelection>& Selections() const { return selections_; }

  // Refuses a value that is not declared, and a combination that is not selected.
  void Check(const std::vector<TemplateValue>& values) const;
  std::vector<TemplateValue> ValuesOfKey(uint64_t key) const;
  std::vector<std::string> Spell(const std::vector<TemplateValue>& values) const;
  // Those that the selections with these values name, such as "AIV_ONLY".
  std::set<std::string> KernelTypes(const std::vector<TemplateValue>& values) const;

 private:
  TemplateValue ValueFor(const TemplateParameter& parameter, const std::vector<TemplateValue>& values) const;
  size_t Objections(const TemplateSelection& selection, const std::vector<TemplateValue>& values) const;

  std::vector<TemplateParameter> declared_;
  std::vector<TemplateSelection> selections_;
};

// Of a literal, or of the name of a type.
TemplateValue TemplateValueOf(TokenSpan tokens);

}  // namespace ascsim
