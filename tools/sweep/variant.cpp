#include "tools/sweep/variant.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "isa/json_reader.h"
#include "tools/cli/builtin_kernels.h"
#include "tools/compiler/system.h"
#include "tools/session/chips.h"

namespace ascsim::sweep {
namespace {

namespace fs = std::filesystem;
using Kind = Axis::Kind;

bool Varies(const Request& request, Kind kind) { return std::ranges::count(request.axes, kind, &Axis::kind) > 0; }

bool ReplaceAll(std::string& text, const std::string& from, const std::string& to) {
  const size_t first = text.find(from);
  for (size_t at = first; at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return first != std::string::npos;
}

std::string AsOption(const std::string& name) { return name.starts_with('-') ? name : "--" + name; }

TargetRequest TargetAt(const Request& request, const Point& point) {
  TargetRequest target = request.target;
  for (size_t i = 0; i < point.size(); ++i) {
    const Axis& axis = request.axes[i];
    if (axis.kind == Kind::Chip) target.chip = point[i];
    if (axis.kind == Kind::Macro) target.defines.push_back(axis.name + '=' + point[i]);
    if (axis.kind == Kind::Switch && point[i] == "on") target.arguments.push_back(AsOption(axis.name));
    if (axis.kind != Kind::Argument) continue;
    bool isPlaced = false;
    for (std::string& argument : target.arguments) isPlaced |= ReplaceAll(argument, '{' + axis.name + '}', point[i]);
    if (!isPlaced) compiler::Append(target.arguments, {AsOption(axis.name), point[i]});
  }
  return target;
}

Words Spell(const Request& request, const Point& point, const TargetRequest& target) {
  Words words = target.targets;
  if (!target.chip.empty()) compiler::Append(words, {"--chip", target.chip});
  for (const std::string& define : target.defines) compiler::Append(words, {"-D", define});
  for (const std::string& folder : target.includeDirs) compiler::Append(words, {"-I", folder});
  if (target.autoSync) words.push_back(*target.autoSync ? "--cce-auto-sync=on" : "--cce-auto-sync=off");
  compiler::Append(words, target.compilerFlags);
  for (size_t i = 0; i < point.size(); ++i) {
    if (request.axes[i].kind == Kind::Schedule) compiler::Append(words, {"--schedule", point[i]});
  }
  compiler::Append(words, request.runOptions);
  if (!target.arguments.empty()) words.emplace_back("--");
  compiler::Append(words, target.arguments);
  return words;
}

// A key is a.b.0, or a JSON pointer such as /costs/vector.exp/latency. A value is JSON if it reads as that, unless it
// replaces a string.
void SetValue(nlohmann::json& document, const std::string& key, const std::string& value) {
  std::string path = key;
  if (!key.starts_with('/')) ReplaceAll(path.insert(0, "."), ".", "/");
  try {
    const nlohmann::json::json_pointer pointer(path);
    for (auto part = pointer; !part.empty(); part = part.parent_pointer()) {
      const auto parent = part.parent_pointer();
      if (document.contains(parent) && document[parent].is_array() && !document.contains(part)) {
        throw std::runtime_error(fmt::format("cannot set {}: the list has no item {}", key, part.back()));
      }
    }
    nlohmann::json& slot = document[pointer];
    slot = slot.is_string() || !nlohmann::json::accept(value) ? nlohmann::json(value) : nlohmann::json::parse(value);
  } catch (const nlohmann::json::exception& error) {
    throw std::runtime_error(fmt::format("cannot set {}: {}", key, error.what()));
  }
}

void WriteChanged(const fs::path& file, nlohmann::json document, const Request& request, const Point& point,
                  Kind kind) {
  for (size_t i = 0; i < point.size(); ++i) {
    if (request.axes[i].kind != kind) continue;
    for (const std::string& key : SplitList(request.axes[i].name)) SetValue(document, key, point[i]);
  }
  compiler::WriteFile(file, document.dump(2) + '\n');
}

// The chip that `ascsim run` would take, in a form that a file in another folder can extend.
std::string BaseChip(const TargetRequest& target) {
  const std::string& first = target.targets[0];
  std::string chip = target.chip;
  if (chip.empty() && !fs::is_regular_file(first)) chip = FindBuiltinKernel(first).value_or(BuiltinKernel{}).chip;
  if (chip.empty() && first.ends_with(".json")) {
    chip = ReadJsonFile(first).value("chip", "");
    if (chip.ends_with(".json")) chip = fs::path(first).parent_path() / chip;
  }
  return fs::is_regular_file(chip) ? fs::absolute(chip).string() : ChooseChip(chip, 0).name;
}

}  // namespace

Words RunArguments(const Request& request, const Point& point, const fs::path& chipFile) {
  TargetRequest target = TargetAt(request, point);
  if (Varies(request, Kind::ChipValue)) target.chip = chipFile;
  return Spell(request, point, target);
}

Variant::Variant(const Request& request, const Point& point, const fs::path& chipFile)
    : target_(TargetAt(request, point)), original_(target_.targets[0]) {
  if (Varies(request, Kind::ChipValue)) {
    WriteChanged(chipFile, {{"extends", BaseChip(target_)}, {"name", "swept"}}, request, point, Kind::ChipValue);
    target_.chip = chipFile;
  }
  if (Varies(request, Kind::Field)) {
    if (original_.extension() != ".json") throw std::runtime_error("--field needs a .json manifest as the target");
    const nlohmann::json manifest = ReadJsonFile(original_);
    manifest_.emplace(fs::absolute(original_).parent_path(), fs::perms::owner_read | fs::perms::owner_write, ".json");
    WriteChanged(manifest_->Path(), manifest, request, point, Kind::Field);
    target_.targets[0] = manifest_->Path();
  }
  arguments_ = Spell(request, point, target_);
}

std::string Variant::WithOwnNames(std::string text) const {
  if (manifest_) ReplaceAll(text, manifest_->Path(), original_);
  return text;
}

}  // namespace ascsim::sweep
