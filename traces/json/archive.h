// Lets one function, `Fields(archive, record)`, say both how a record is written as JSON and how it is read back.
#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "isa/hardware.h"
#include "isa/json_reader.h"

namespace ascsim {

using Json = nlohmann::ordered_json;

template <class T>
concept JsonScalar = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

// Text that is not UTF-8, such as a path in GBK, gets replacement characters.
inline std::string Dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

class JsonWriter {
 public:
  static constexpr bool kWrites = true;

  template <class T>
  static Json Encode(const T& value) {
    if constexpr (JsonScalar<T>) {
      return value;
    } else if constexpr (std::is_enum_v<T>) {
      return Index(value);
    } else if constexpr (requires { value.capacity(); }) {
      Json list = Json::array();
      for (const auto& item : value) list.push_back(Encode(item));
      return list;
    } else {
      JsonWriter writer;
      Fields(writer, const_cast<T&>(value));  // A writer changes nothing.
      return std::move(writer.json);
    }
  }

  template <class T>
  void operator()(const char* key, const T& value) {
    json[key] = Encode(value);
  }

  // Left out if it is zero or empty.
  template <class T>
  void Optional(const char* key, const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      if (value != 0) json[key] = value;
    } else if (!value.empty()) {
      json[key] = Encode(value);
    }
  }

  // An object that `describe` fills. It is left out if it stays empty.
  template <class Describe>
  void Group(const char* key, Describe describe) {
    JsonWriter inner;
    describe(inner);
    if (!inner.json.empty()) json[key] = std::move(inner.json);
  }

  template <class Enum, class NameOf>
  void Named(const char* key, Enum value, unsigned /*count*/, NameOf nameOf) {
    json[key] = nameOf(value);
  }

  Json json = Json::object();
};

// Throws if a field that is not optional is missing, or has the wrong type.
class JsonLoader {
 public:
  static constexpr bool kWrites = false;

  explicit JsonLoader(const Json& json) : json_(json) {}

  template <class T>
  static void Decode(const Json& json, T& value) {
    if constexpr (JsonScalar<T>) {
      if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
        if (json.is_number() && !Holds<T>(json)) throw std::runtime_error("it is not a whole number in range");
      }
      json.get_to(value);
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(json.get<unsigned>());
    } else if constexpr (requires { value.emplace_back(); }) {
      if (!json.is_array()) throw std::runtime_error("it is not a list");
      for (const Json& item : json) Decode(item, value.emplace_back());
    } else {
      JsonLoader loader(json);
      Fields(loader, value);
    }
  }

  template <class T>
  void operator()(const char* key, T& value) {
    if (!json_.contains(key)) throw std::runtime_error(std::string("\"") + key + "\" is missing");
    Optional(key, value);
  }

  template <class T>
  void Optional(const char* key, T& value) {
    const auto found = json_.find(key);
    if (found == json_.end()) return;
    try {
      Decode(*found, value);
    } catch (const std::exception& error) {
      throw std::runtime_error(std::string("in \"") + key + "\": " + CauseOf(error));
    }
  }

  template <class Describe>
  void Group(const char* key, Describe describe) {
    if (const auto found = json_.find(key); found != json_.end()) {
      JsonLoader inner(*found);
      describe(inner);
    }
  }

  template <class Enum, class NameOf>
  void Named(const char* key, Enum& value, unsigned count, NameOf nameOf) {
    std::string name;
    (*this)(key, name);
    for (unsigned i = 0; i < count; ++i) {
      value = static_cast<Enum>(i);
      if (name == nameOf(value)) return;
    }
    throw std::runtime_error(std::string("in \"") + key + "\": \"" + name + "\" is unknown");
  }

 private:
  // Some tools write every number with a point.
  template <class Integer>
  static bool Holds(const Json& json) {
    const auto number = json.get<double>();
    if (json.is_number_float() && std::abs(number) > 0x1p53) return false;
    using Limits = std::numeric_limits<Integer>;
    return number == std::floor(number) && number >= static_cast<double>(Limits::min()) &&
           number <= static_cast<double>(Limits::max());
  }

  const Json& json_;
};

}  // namespace ascsim
