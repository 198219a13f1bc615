#pragma once

#include <CLI/CLI.hpp>

namespace ascsim {

// Adds options under one heading of the help text.
struct OptionGroup {
  CLI::App& command;
  const char* heading;

  // `use` gets each value in turn, so for most options the last one wins.
  void Value(const std::string& name, const char* form, const char* help,
             const std::function<void(const std::string&)>& use) const {
    const auto useAll = [name, use](const CLI::results_t& values) {
      try {
        std::ranges::for_each(values, use);
      } catch (const std::runtime_error& error) {
        throw CLI::ValidationError(name, error.what());
      }
      return true;
    };
    command.add_option(name, useAll, help)->type_name(form)->take_all()->group(heading);
  }

  void Flag(const std::string& name, const char* help, bool& flag, bool value = true) const {
    command.add_flag_callback(name, [&flag, value] { flag = value; }, help)->group(heading);
  }
};

}  // namespace ascsim
