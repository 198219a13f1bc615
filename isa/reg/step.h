#pragma once

#include "isa/reg/bits.h"
#include "isa/reg/recording.h"

namespace ascsim::reg {

// An operation that is ready to run. Its registers are positions in the program's register file.
struct Step {
  Form form;
  uint32_t result = 0;
  uint32_t a = 0;
  uint32_t b = 0;
  uint32_t old = 0;
  uint32_t mask = 0;
  uint32_t position = 0;  // In the recording.
  uint32_t offset = 0;
  bool masked = false;          // The mask may make a difference to what is used.
  bool fixedFootprint = false;  // The plan declares its bytes of UB.
  bool keepsNan = false;        // Even when it saturates.
  bool kernelSuffices = false;  // There is nothing to do but call it.

  ElementKernel kernel = nullptr;
  uint32_t c = 0;
  uint16_t lanes = 0;
  uint8_t options = 0;
  uint8_t together = 1;  // It and the next steps are one operation on registers that lie side by side, scalars apart.
};

}  // namespace ascsim::reg
