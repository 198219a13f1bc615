#include "traces/listeners/locator.h"

#include <algorithm>

namespace ascsim {

const Locator::Place& Locator::operator[](PlaceId place) {
  if (place >= known_.size()) known_.resize(places_.Size());
  if (known_[place] == nullptr) {
    const Frame frame = places_.Line(place);
    known_[place] = std::make_unique<Place>(Place{{frame.file, frame.line}, frame.function, {}});
    std::vector<std::string>& regions = known_[place]->regions;
    for (const std::string& region : places_.Regions(place)) {
      if (std::ranges::find(regions, region) == regions.end()) regions.push_back(region);
    }
  }
  return *known_[place];
}

FindingRecord Locator::Resolve(const Finding& finding) const {
  FindingRecord record{finding.kind, finding.severity, finding.message, finding.fix, finding.count};
  for (const Finding::Location& location : finding.locations) {
    std::vector<StackFrame> stack;
    for (const Frame& frame : places_.Stack(location.place)) {
      stack.push_back({{frame.file, frame.line}, frame.column, frame.function});
    }
    if (!stack.empty()) record.locations.push_back({stack.front(), location.label, {stack.begin() + 1, stack.end()}});
  }
  return record;
}

}  // namespace ascsim
