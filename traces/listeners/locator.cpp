#include "traces/listeners/locator.h"

#include <algorithm>

#include "traces/buffer_names.h"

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

const std::string& Locator::VariableAt(PlaceId place) {
  const auto [entry, isNew] = variables_.try_emplace(place);
  if (isNew) {
    const Frame frame = places_.Line(place);
    if (const std::string* line = sources_.Line({frame.file, frame.line}))
      entry->second = BufferVariable(*line, frame.column);
  }
  return entry->second;
}

std::string Locator::NameOf(const BufferEvent& buffer) {
  const std::string& variable = VariableAt(buffer.place);
  return variable.empty() ? buffer.label : variable + " (" + buffer.label + ')';
}

FindingRecord Locator::Resolve(const Finding& finding) {
  FindingRecord record{finding.kind, finding.severity, finding.message, finding.fix, finding.count};
  for (const Finding::Location& location : finding.locations) {
    std::vector<StackFrame> stack;
    for (const Frame& frame : places_.Stack(location.place)) {
      stack.push_back({{frame.file, frame.line}, frame.column, frame.function});
    }
    std::string label = location.label;
    if (location.declaresBuffer) {
      const std::string& variable = VariableAt(location.place);
      label.insert(0, variable.empty() ? "the buffer: " : "the buffer " + variable + ": ");
    }
    if (!stack.empty()) record.locations.push_back({stack.front(), label, {stack.begin() + 1, stack.end()}});
  }
  return record;
}

}  // namespace ascsim
