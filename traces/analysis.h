// Figures that follow from a launch's record.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "traces/record.h"

namespace ascsim {

// 0 if `whole` is.
double Ratio(double part, double whole);

// The share of the launch in which the cube cores that it used were multiplying.
double CubeUtilisation(const LaunchRecord& launch);
// The mean core's running time over the slowest core's: 1 if all end together.
double Balance(const CoreRow& side);

// Against the whole chip: the launch could be no shorter than any of these floors, which are in cycles.
struct Roofline {
  double operationsPerByte;
  double computeFloor;  // With every core and lane at work.
  double l2Floor;       // For all that it copies to and from GM,
  double hbmFloor;      // and for what L2 does not absorb.
  double attained;      // The highest floor over the launch's cycles.

  const char* Roof() const {
    return computeFloor > std::max(l2Floor, hbmFloor) ? "compute" : l2Floor > hbmFloor ? "L2" : "HBM";
  }
};
// Needs the accounting by source line, and is empty without it or if the launch did nothing.
std::optional<Roofline> RooflineOf(const LaunchRecord& launch, const ChipFacts& chip);

// Under the names of the vendor's profiler. Times are in microseconds, as a mean over the cores of one kind.
struct ProfilerFigure {
  std::string name;
  double value;
};
std::vector<ProfilerFigure> ProfilerFigures(const LaunchRecord& launch, const ChipFacts& chip, CoreKind kind);

// One sentence on what bounds the launch.
std::string Verdict(const LaunchRecord& launch, const ChipFacts& chip);

}  // namespace ascsim
