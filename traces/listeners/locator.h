// Turns the small ids of events into names and source positions, once each.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "isa/places.h"
#include "traces/record.h"
#include "traces/sources.h"

namespace ascsim {

class Locator {
 public:
  struct Place {
    Position position;
    std::string function;
    std::vector<std::string> regions;  // Outermost first, each name once.
  };

  explicit Locator(const Places& places) : places_(places) {}

  const Place& operator[](PlaceId place);
  // "inQueueX (VECIN queue)", or the kind alone if the source does not show a name.
  std::string NameOf(const BufferEvent& buffer);
  FindingRecord Resolve(const Finding& finding);

 private:
  const std::string& VariableAt(PlaceId place);

  const Places& places_;
  Sources sources_;
  std::map<PlaceId, std::string> variables_;
  std::vector<std::unique_ptr<Place>> known_;
};

}  // namespace ascsim
