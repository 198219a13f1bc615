// The shape that a kernel may attach to a tensor.
#pragma once

#include <cstdint>

#ifndef K_MAX_SHAPE_DIM
#define K_MAX_SHAPE_DIM 8
#endif

namespace AscendC {

enum class DataFormat : uint8_t { ND = 0, NZ, NCHW, NC1HWC0, NHWC, NCDHW, NDC1HWC0, FRACTAL_Z_3D };

struct ShapeInfo;

}  // namespace AscendC

namespace ascsim::rt {

// A lasting copy, shared by equal shapes. It keeps tensors small.
const AscendC::ShapeInfo* InternShape(const AscendC::ShapeInfo& shape);
void CopyExtents(uint32_t* to, const uint32_t* from, uint32_t rank);

}  // namespace ascsim::rt

namespace AscendC {

struct ShapeInfo {
  static constexpr uint32_t kMaxRank = 8;

  ShapeInfo() = default;
  ShapeInfo(uint8_t rank, const uint32_t extents[], uint8_t originalRank, const uint32_t originalExtents[],
            DataFormat format)
      : shapeDim(rank), originalShapeDim(originalRank), dataFormat(format) {
    ascsim::rt::CopyExtents(shape, extents, rank);
    ascsim::rt::CopyExtents(originalShape, originalExtents, originalRank);
  }
  ShapeInfo(uint8_t rank, const uint32_t extents[], DataFormat format = DataFormat::ND)
      : ShapeInfo(rank, extents, rank, extents, format) {}

  uint8_t shapeDim = 0;
  uint8_t originalShapeDim = 0;
  uint32_t shape[kMaxRank] = {};
  uint32_t originalShape[kMaxRank] = {};
  DataFormat dataFormat = DataFormat::ND;
};

inline uint64_t GetShapeSize(const ShapeInfo& info) {
  uint64_t elements = 1;
  for (uint32_t axis = 0; axis < info.shapeDim; ++axis) elements *= info.shape[axis];
  return elements;
}

}  // namespace AscendC
