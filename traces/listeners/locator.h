// Turns the small ids of events into names and source positions, once each.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "isa/places.h"
#include "traces/record.h"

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
  FindingRecord Resolve(const Finding& finding) const;

 private:
  const Places& places_;
  std::vector<std::unique_ptr<Place>> known_;
};

}  // namespace ascsim
