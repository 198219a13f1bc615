// Command-line options of a built-in kernel.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kernels {

// Prints the message and exits with status 2.
[[noreturn, gnu::format(printf, 1, 2)]] void Fail(const char* format, ...);

struct Option {
  const char* name;         // Without its dashes.
  const char* placeholder;  // Null for a switch.
  const char* fallback;     // Null if it has no default value.
  const char* help;
};

class Options {
 public:
  // Answers --help, and refuses what is not in the table.
  Options(const char* summary, std::vector<Option> table, int argc, char** argv);

  bool Has(const char* name) const;
  std::string Text(const char* name) const;
  uint32_t Integer(const char* name, uint32_t least, uint32_t most) const;
  std::vector<uint32_t> Integers(const char* name, uint32_t least, uint32_t most) const;
  double Real(const char* name) const;
  // These give positions in `choices`.
  uint32_t Choice(const char* name, const std::vector<const char*>& choices) const;
  std::vector<uint32_t> Choices(const char* name, const std::vector<const char*>& choices) const;
  // Fails if `name` is given together with one of `others`.
  void Exclude(const char* name, const std::vector<const char*>& others) const;

 private:
  size_t Find(const std::string& name) const;
  [[noreturn]] void PrintHelp(const char* summary) const;

  std::vector<Option> table_;
  std::vector<const char*> given_;
};

}  // namespace kernels
