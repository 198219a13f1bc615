#pragma once

#include <cstdint>

#include "isa/cube/fixpipe.h"
#include "isa/cube/load_3d.h"
#include "isa/cube/load_image.h"

namespace ascsim {

struct CubeControl {
  bool hf32 = false;
  bool hf32TiesToZero = false;

  cube::FeatureMap featureMaps[2];  // Left and right.
  cube::LoadRepeat loadRepeat;
  uint64_t padValue = 0;
  uint32_t boundary = 0;
  cube::ImageSource image = {};

  cube::FixpipeBatch batch;
  uint64_t quantParameter = 0;
  Operand quantParameters = {};
  // Registers that only intrinsics use, packed as the chip has them.
  uint64_t nzLayout = 0;
  uint64_t resultChannels = 0;
  uint64_t resultTables = 0;
};

}  // namespace ascsim
