#include "isa/json_reader.h"

#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

namespace ascsim {

using nlohmann::json;

namespace {

std::string Brief(std::string text, size_t most) { return text.size() > most ? text.substr(0, most) + "..." : text; }

// Refuses what the library's parser would take. Its own callbacks cost time in the square of a list's length.
class JsonInspector final : public nlohmann::json_sax<json> {
 public:
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return Enter(); }
  bool start_array(size_t /*size*/) override { return Enter(); }
  bool end_object() override { return Leave(); }
  bool end_array() override { return Leave(); }

  bool key(string_t& key) override {
    levels_.back().key = key;
    if (levels_.back().keys.insert(key).second) return true;
    std::string path;
    for (const Level& level : levels_) path += level.keys.empty() ? "" : '.' + level.key;
    throw std::runtime_error(fmt::format("the key \"{}\" is given twice", path.substr(1)));
  }

  bool parse_error(size_t /*offset*/, const std::string& /*token*/, const json::exception& error) override {
    throw std::runtime_error("not UTF-8 JSON: " + CauseOf(error));
  }

 private:
  struct Level {
    std::set<std::string> keys;
    std::string key;
  };

  bool Enter() {
    constexpr size_t kDeepest = 64;
    if (levels_.size() == kDeepest) throw std::runtime_error("values are nested deeper than the limit of 64");
    levels_.emplace_back();
    return true;
  }
  bool Leave() {
    levels_.pop_back();
    return true;
  }

  std::vector<Level> levels_;
};

}  // namespace

std::string CauseOf(const std::exception& error) {
  const std::string text = error.what();
  return Brief(text.starts_with("[json.exception") ? text.substr(text.find(']') + 2) : text, 300);
}

json ReadJsonFile(const std::filesystem::path& file) {
  constexpr uintmax_t kMostBytes = 16 << 20;
  try {
    std::error_code error;
    const uintmax_t bytes = std::filesystem::file_size(file, error);
    if (error) throw std::runtime_error(error == std::errc::not_supported ? "not a regular file" : error.message());
    if (bytes > kMostBytes) throw std::runtime_error("the file is larger than the limit of 16 MiB");
    std::string text(bytes, '\0');
    if (!std::ifstream(file, std::ios::binary).read(text.data(), static_cast<std::streamsize>(bytes))) {
      throw std::runtime_error("the file cannot be read");
    }
    JsonInspector inspector;
    json::sax_parse(text, &inspector, json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(file.string() + ": " + error.what());
  }
}

JsonReader::JsonReader(const json& object, std::string file, std::string path)
    : object_(&object), file_(std::move(file)), path_(std::move(path)) {
  if (!object.is_object()) throw std::runtime_error(file_ + ": must hold one JSON object");
}

bool JsonReader::Has(const std::string& key) {
  known_.insert(key);
  return object_->contains(key);
}

std::vector<std::string> JsonReader::Keys() const {
  std::vector<std::string> keys;
  for (const auto& item : object_->items()) keys.push_back(item.key());
  return keys;
}

const json& JsonReader::Value(const std::string& key) {
  if (!Has(key)) Fail(key, "is missing");
  return object_->at(key);
}

JsonReader JsonReader::Object(const std::string& key) {
  if (!Value(key).is_object()) Fail(key, "must be an object");
  return {Value(key), file_, path_ + key + "."};
}

std::string JsonReader::Text(const std::string& key) {
  if (!Value(key).is_string()) Fail(key, "must be a string");
  return Value(key);
}

std::vector<std::string> JsonReader::Texts(const std::string& key) {
  const json& list = Value(key);
  if (!list.is_array() || !std::all_of(list.begin(), list.end(), [](const json& item) { return item.is_string(); })) {
    Fail(key, "must be a list of strings");
  }
  return list;
}

bool JsonReader::Flag(const std::string& key) {
  if (!Value(key).is_boolean()) Fail(key, "must be true or false");
  return Value(key);
}

double JsonReader::Number(const std::string& key, double lowest, double highest) {
  const json& value = Value(key);
  if (!value.is_number() || value.get<double>() < lowest || value.get<double>() > highest) {
    Fail(key, fmt::format("is {}, but must be a number from {} to {}", Brief(value.dump(), 60), lowest, highest));
  }
  return value;
}

uint64_t JsonReader::Whole(const std::string& key, uint64_t lowest, uint64_t highest) {
  const double value = Number(key, static_cast<double>(lowest), static_cast<double>(highest));
  if (value != std::floor(value)) Fail(key, fmt::format("is {}, but must be a whole number", value));
  return Value(key);
}

size_t JsonReader::Choose(const std::string& key, const std::string& text, std::span<const char* const> choices) const {
  const auto found = std::find(choices.begin(), choices.end(), text);
  if (found == choices.end()) Fail(key, fmt::format("has \"{}\", which is none of {}", text, fmt::join(choices, ", ")));
  return static_cast<size_t>(found - choices.begin());
}

void JsonReader::RejectOtherKeys() const {
  for (const std::string& key : Keys()) {
    if (!known_.contains(key)) Fail(key, fmt::format("is unknown; the keys here are {}", fmt::join(known_, ", ")));
  }
}

void JsonReader::Fail(const std::string& key, const std::string& cause) const {
  throw std::runtime_error(fmt::format("{}: \"{}{}\" {}", file_, path_, key, cause));
}

}  // namespace ascsim
