// The tree of calling contexts. Events carry a small id, which listeners expand only when they report.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "isa/site.h"

namespace ascsim {

class Places {
 public:
  PlaceId Enter(PlaceId context, Site& site) {
    if (site.cachedContext != context) [[unlikely]] {
      site.cachedPlace = Child(context, &site, "");
      site.cachedContext = context;
    }
    return site.cachedPlace;
  }
  PlaceId EnterRegion(PlaceId context, const char* name) { return Child(context, nullptr, name); }

  size_t Size() const { return nodes_.size(); }
  PlaceId Parent(PlaceId place) const { return nodes_[place].parent; }

  // The user's call stack, innermost first, without the frames of AscendC::Te. Empty for place 0.
  std::vector<Frame> Stack(PlaceId place) const;
  // The innermost frame, or one with an empty file and line 0.
  Frame Line(PlaceId place) const;
  // The API function that this frame called, or "".
  std::string Api(PlaceId place) const;
  // Whether that function is one of the C API's, be it called by the user or by AscendC::Te.
  bool InCApi(PlaceId place) const { return nodes_[place].inCApi; }
  bool InTensorApi(PlaceId place) const;
  // Whether this site or one of its callers is in a polling loop.
  bool Polls(PlaceId place) const;
  // The name of a place that EnterRegion returned.
  const char* RegionName(PlaceId region) const { return nodes_[region].region.c_str(); }
  // The enclosing regions, outermost first.
  std::vector<std::string> Regions(PlaceId place) const;

 private:
  struct Node {
    PlaceId parent = 0;
    const Site* site = nullptr;
    std::string region;
    bool inCApi = false;
    auto operator<=>(const Node&) const = default;
  };
  [[gnu::cold]] PlaceId Child(PlaceId parent, const Site* site, const char* region);

  std::deque<Node> nodes_ = {Node{}};
  std::map<Node, PlaceId> ids_;
};

}  // namespace ascsim
