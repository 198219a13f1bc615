#include "options.h"

#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace kernels {
namespace {

std::vector<std::string> SplitAtCommas(const std::string& text) {
  std::vector<std::string> words(1);
  for (const char letter : text) {
    if (letter == ',') {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  return words;
}

uint32_t ParseInteger(const char* name, const std::string& word, uint32_t least, uint32_t most) {
  const bool isNumber = !word.empty() && word.find_first_not_of("0123456789") == std::string::npos;
  const uint64_t value = std::strtoull(word.c_str(), nullptr, 10);
  if (!isNumber || value < least || value > most) {
    Fail("--%s needs a whole number from %u to %u, not '%s'", name, least, most, word.c_str());
  }
  return value;
}

uint32_t ParseChoice(const char* name, const std::string& word, const std::vector<const char*>& choices) {
  std::string list;
  for (uint32_t i = 0; i < choices.size(); ++i) {
    if (word == choices[i]) return i;
    list.append(i == 0 ? "" : ", ").append(choices[i]);
  }
  Fail("--%s takes one of %s, not '%s'", name, list.c_str(), word.c_str());
}

}  // namespace

void Fail(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::fputs("error: ", stderr);
  std::vfprintf(stderr, format, arguments);
  std::fputc('\n', stderr);
  va_end(arguments);
  std::exit(2);
}

Options::Options(const char* summary, std::vector<Option> table, int argc, char** argv)
    : table_(std::move(table)), given_(table_.size()) {
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    if (word == "--help" || word == "-h") PrintHelp(summary);
    if (word.rfind("--", 0) != 0) Fail("unexpected argument '%s'; --help lists the options", argv[i]);
    const char* equals = std::strchr(argv[i], '=');
    const size_t index = Find(word.substr(2, word.find('=') - 2));
    const Option& option = table_[index];
    if (option.placeholder == nullptr) {
      if (equals != nullptr) Fail("--%s takes no value", option.name);
      given_[index] = "";
    } else {
      if (equals == nullptr && ++i == argc) Fail("--%s needs a value: %s", option.name, option.placeholder);
      given_[index] = equals != nullptr ? equals + 1 : argv[i];
    }
  }
}

size_t Options::Find(const std::string& name) const {
  for (size_t i = 0; i < table_.size(); ++i) {
    if (name == table_[i].name) return i;
  }
  Fail("unknown option --%s; --help lists the options", name.c_str());
}

void Options::PrintHelp(const char* summary) const {
  std::printf("%s\n\n", summary);
  for (const Option& option : table_) {
    const std::string usage = std::string(option.name) + ' ' + (option.placeholder ? option.placeholder : "");
    std::printf("  --%-20s %s", usage.c_str(), option.help);
    if (option.fallback != nullptr) std::printf(" [%s]", option.fallback);
    std::putchar('\n');
  }
  std::exit(0);
}

bool Options::Has(const char* name) const { return given_[Find(name)] != nullptr; }

std::string Options::Text(const char* name) const {
  const size_t index = Find(name);
  const char* text = given_[index] != nullptr ? given_[index] : table_[index].fallback;
  if (text == nullptr) Fail("--%s is required", name);
  return text;
}

uint32_t Options::Integer(const char* name, uint32_t least, uint32_t most) const {
  return ParseInteger(name, Text(name), least, most);
}

std::vector<uint32_t> Options::Integers(const char* name, uint32_t least, uint32_t most) const {
  std::vector<uint32_t> values;
  for (const std::string& word : SplitAtCommas(Text(name))) values.push_back(ParseInteger(name, word, least, most));
  return values;
}

double Options::Real(const char* name) const {
  const std::string word = Text(name);
  char* end = nullptr;
  const double value = std::strtod(word.c_str(), &end);
  if (word.empty() || *end != '\0' || !std::isfinite(static_cast<float>(value))) {
    Fail("--%s needs a finite number, not '%s'", name, word.c_str());
  }
  return value;
}

uint32_t Options::Choice(const char* name, const std::vector<const char*>& choices) const {
  return ParseChoice(name, Text(name), choices);
}

std::vector<uint32_t> Options::Choices(const char* name, const std::vector<const char*>& choices) const {
  std::vector<uint32_t> positions;
  for (const std::string& word : SplitAtCommas(Text(name))) positions.push_back(ParseChoice(name, word, choices));
  return positions;
}

void Options::Exclude(const char* name, const std::vector<const char*>& others) const {
  for (const char* other : others) {
    if (Has(name) && Has(other)) Fail("--%s cannot be combined with --%s", name, other);
  }
}

}  // namespace kernels
