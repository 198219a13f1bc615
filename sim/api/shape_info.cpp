#include "ascendc/shape_info.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "ascsim/runtime.h"

namespace ascsim::rt {

using AscendC::ShapeInfo;

const ShapeInfo* InternShape(const ShapeInfo& shape) {
  const std::tuple key{shape.shapeDim, shape.originalShapeDim, shape.dataFormat, std::to_array(shape.shape),
                       std::to_array(shape.originalShape)};
  static std::map<std::remove_const_t<decltype(key)>, ShapeInfo> shapes;
  return &shapes.try_emplace(key, shape).first->second;
}

void CopyExtents(uint32_t* to, const uint32_t* from, uint32_t rank) {
  if (rank > ShapeInfo::kMaxRank) {
    Abort(FindingKind::BadParameter, nullptr, "a ShapeInfo holds %u dimensions, not %u", ShapeInfo::kMaxRank, rank);
  }
  std::copy_n(from, rank, to);
}

}  // namespace ascsim::rt
