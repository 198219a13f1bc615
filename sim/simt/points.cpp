#include "sim/simt/points.h"

#include <stdexcept>

namespace ascsim::simt {

Points& Points::All() {
  static Points points;
  return points;
}

void Points::Add(Point& point, bool inCallee) {
  std::vector<const Point*>& group = groups_[inCallee ? 0 : 1];
  if (group.size() == kGroupSize) throw std::length_error("the program has too much SIMT code");
  point.tag = ((inCallee ? 0 : kGroupSize) + group.size()) << kTagShift;
  group.push_back(&point);
  haveDeviceFence_ |= point.action == Action::DeviceFence;
}

}  // namespace ascsim::simt

void ascsimSimtRegister(ascsim::simt::Point* points, uint32_t count, uint32_t inCallees) {
  for (uint32_t index = 0; index < count; ++index) ascsim::simt::Points::All().Add(points[index], index < inCallees);
}
