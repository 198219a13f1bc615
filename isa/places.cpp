#include "isa/places.h"

#include <algorithm>
#include <string_view>

namespace ascsim {
namespace {

// Users bring that library, so the compiler takes it for theirs.
bool IsOfTensorApi(const Frame& frame) {
  const std::string_view file = frame.file;
  return std::string_view(frame.function).starts_with("AscendC::Te::") && file.find("/tensor_api/") != file.npos;
}

bool IsOfCApi(const char* function) {
  // The C++ API and SIMT code have these too.
  constexpr std::string_view kShared[] = {"asc_vf_call", "asc_atomic_", "asc_dump",       "asc_ldc",
                                          "asc_stcg",    "asc_stwt",    "asc_syncthreads"};
  const std::string_view name = function != nullptr ? function : "";
  return name.starts_with("asc_") && std::ranges::none_of(kShared, [&](auto start) { return name.starts_with(start); });
}

}  // namespace

PlaceId Places::Child(PlaceId parent, const Site* site, const char* region) {
  const bool inCApi = site != nullptr && site->depth > 0 ? IsOfCApi(site->api) : InCApi(parent);
  const auto [entry, isNew] = ids_.try_emplace({parent, site, region, inCApi}, static_cast<PlaceId>(nodes_.size()));
  if (isNew) nodes_.push_back(entry->first);
  return entry->second;
}

std::vector<Frame> Places::Stack(PlaceId place) const {
  std::vector<Frame> stack;
  for (; place != 0; place = Parent(place)) {
    if (const Site* site = nodes_[place].site) stack.insert(stack.end(), site->frames, site->frames + site->depth);
  }
  std::erase_if(stack, IsOfTensorApi);
  return stack;
}

Frame Places::Line(PlaceId place) const {
  const std::vector<Frame> stack = Stack(place);
  return stack.empty() ? Frame{"", "", 0, 0} : stack.front();
}

std::string Places::Api(PlaceId place) const {
  for (; place != 0; place = Parent(place)) {
    const Site* site = nodes_[place].site;
    if (site != nullptr && site->depth > 0) return site->api != nullptr ? site->api : "";
  }
  return "";
}

bool Places::InTensorApi(PlaceId place) const {
  for (; place != 0; place = Parent(place)) {
    const Site* site = nodes_[place].site;
    if (site != nullptr && site->depth > 0) return IsOfTensorApi(site->frames[0]);
  }
  return false;
}

bool Places::Polls(PlaceId place) const {
  for (; place != 0; place = Parent(place)) {
    if (nodes_[place].site != nullptr && nodes_[place].site->polls != 0) return true;
  }
  return false;
}

std::vector<std::string> Places::Regions(PlaceId place) const {
  std::vector<std::string> regions;
  for (; place != 0; place = Parent(place)) {
    if (nodes_[place].site == nullptr) regions.push_back(nodes_[place].region);
  }
  std::ranges::reverse(regions);
  return regions;
}

}  // namespace ascsim
