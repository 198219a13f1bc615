// The shape that the host's tiling helpers take.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "graph/types.h"

namespace ge {

class Shape {
 public:
  Shape() = default;
  explicit Shape(std::vector<int64_t> extents) : extents_(std::move(extents)) {}

  size_t GetDimNum() const { return extents_.size(); }
  // 0 for an axis that the shape lacks.
  int64_t GetDim(size_t axis) const { return axis < extents_.size() ? extents_[axis] : 0; }
  void SetDim(size_t axis, int64_t extent) { extents_.at(axis) = extent; }
  std::vector<int64_t> GetDims() const { return extents_; }

  // 0 for a shape with no axes.
  int64_t GetShapeSize() const {
    int64_t size = extents_.empty() ? 0 : 1;
    for (const int64_t extent : extents_) size *= extent;
    return size;
  }

 private:
  std::vector<int64_t> extents_;
};

}  // namespace ge
