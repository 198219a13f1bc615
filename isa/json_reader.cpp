#include "isa/json_reader.h"

#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

namespace ascsim {

using nlohmann::json;

json ReadJsonFile(const std::filesystem::path& file) {
  constexpr uintmax_t kMostBytes = 16 << 20;
  constexpr int kDeepest = 64;
  const auto fail = [&](const std::string& cause) { throw std::runtime_error(file.string() + ": " + cause); };

  std::error_code error;
  const uintmax_t bytes = std::filesystem::file_size(file, error);
  if (error) fail(error.message());
  if (bytes > kMostBytes) fail("the file is larger than the limit of 16 MiB");
  std::ifstream stream(file, std::ios::binary);
  if (!stream) fail("the file cannot be read");

  std::vector<std::set<std::string>> keys;
  const auto watch = [&](int depth, json::parse_event_t event, json& parsed) {
    if (depth > kDeepest) fail("values are nested deeper than the limit of 64");
    if (event == json::parse_event_t::object_start) keys.emplace_back();
    if (event == json::parse_event_t::object_end) keys.pop_back();
    if (event == json::parse_event_t::key && !keys.back().insert(parsed.get<std::string>()).second) {
      fail("the key " + parsed.dump() + " is given twice");
    }
    return true;
  };
  try {
    return json::parse(stream, watch, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const json::exception& exception) {
    const std::string text = exception.what();
    throw std::runtime_error(file.string() + ": not UTF-8 JSON:" + text.substr(text.find(']') + 1));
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
    Fail(key, fmt::format("is {}, but must be a number from {} to {}", value.dump(), lowest, highest));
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
