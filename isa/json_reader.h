// Reads JSON files that users type. Every error names the file, the key and the cause.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace ascsim {

// Allows a BOM and comments. Refuses files above 16 MiB, nesting above 64 and a key given twice.
nlohmann::json ReadJsonFile(const std::filesystem::path& file);

// The message of an exception, without the code that the JSON library puts first, and cut if it quotes much text.
std::string CauseOf(const std::exception& error);

// One object, which remembers the keys that were asked for so that a misspelt one cannot go unnoticed.
class JsonReader {
 public:
  JsonReader(const nlohmann::json& object, std::string file, std::string path = "");

  bool Has(const std::string& key);
  std::vector<std::string> Keys() const;

  const nlohmann::json& Value(const std::string& key);
  JsonReader Object(const std::string& key);
  std::string Text(const std::string& key);
  std::vector<std::string> Texts(const std::string& key);
  bool Flag(const std::string& key);
  double Number(const std::string& key, double lowest, double highest);
  uint64_t Whole(const std::string& key, uint64_t lowest, uint64_t highest);
  // The position of `text`, which was found under `key`, among the choices.
  size_t Choose(const std::string& key, const std::string& text, std::span<const char* const> choices) const;

  // Call last: fails on any key that nothing asked for.
  void RejectOtherKeys() const;
  [[noreturn]] void Fail(const std::string& key, const std::string& cause) const;

 private:
  const nlohmann::json* object_;
  std::string file_;
  std::string path_;
  std::set<std::string> known_;
};

}  // namespace ascsim
