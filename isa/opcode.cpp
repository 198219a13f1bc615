#include "isa/opcode.h"

#include <algorithm>
#include <string>
#include <vector>

#include "isa/data_type.h"

namespace ascsim {
namespace {

std::vector<const char*>& CostNames() {
  static std::vector<const char*> names;
  return names;
}

}  // namespace

Opcode::Opcode(const char* name, const char* cost) : name(name), cost(cost), id(CostNames().size()) {
  CostNames().push_back(cost);
}

bool Opcode::IsCostKey(std::string_view key) {
  for (const DataTypeInfo& type : kDataTypes) {
    const std::string suffix = std::string(".") + type.name;
    if (key.ends_with(suffix)) key.remove_suffix(suffix.size());
  }
  return std::ranges::any_of(CostNames(), [&](std::string_view cost) {
    return cost.starts_with(key) && (cost.size() == key.size() || cost[key.size()] == '.');
  });
}

}  // namespace ascsim
