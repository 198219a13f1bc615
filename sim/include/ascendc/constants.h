// Sizes and defaults that kernels refer to by the vendor's names.
#pragma once

#include <cstdint>

namespace AscendC {

inline constexpr uint16_t ONE_BLK_SIZE = 32;
inline constexpr uint32_t ONE_BLOCK_SIZE = 32;
inline constexpr uint16_t ONE_REPEAT_BYTE_SIZE = 256;
inline constexpr uint32_t VECTOR_REG_WIDTH = 256;
inline constexpr uint32_t VECTOR_REG_WIDTH_2XVL = 2 * VECTOR_REG_WIDTH;
inline constexpr uint8_t MAX_REPEAT_TIMES = 255;
inline constexpr int32_t MAX_BLOCK_COUNT = 4095;

inline constexpr int32_t DEFAULT_BLK_NUM = 8;
inline constexpr int32_t DEFAULT_BLK_STRIDE = 1;
inline constexpr int32_t DEFAULT_BLOCK_SIZE = 256;
inline constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8;
inline constexpr uint8_t HALF_DEFAULT_REPEAT_STRIDE = 4;
inline constexpr uint8_t ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2;
inline constexpr uint8_t DEFAULT_DATA_COPY_NBURST = 1;
inline constexpr uint8_t DEFAULT_DATA_COPY_STRIDE = 0;

inline constexpr int32_t B8_BYTE_SIZE = 1;
inline constexpr int32_t B16_BYTE_SIZE = 2;
inline constexpr int32_t B32_BYTE_SIZE = 4;
inline constexpr int32_t B64_BYTE_SIZE = 8;
inline constexpr int32_t ONE_BYTE_BIT_SIZE = 8;
inline constexpr uint32_t ONE_BLK_HALF_NUM = 16;
inline constexpr uint32_t ONE_BLK_FLOAT_NUM = 8;
inline constexpr uint32_t ONE_REPEAT_HALF_SIZE = 128;
inline constexpr uint32_t ONE_REPEAT_FLOAT_SIZE = 64;
inline constexpr int32_t B16_DATA_NUM_PER_BLOCK = 16;
inline constexpr int32_t B32_DATA_NUM_PER_BLOCK = 8;
inline constexpr int32_t B16_DATA_NUM_PER_REPEAT = 128;
inline constexpr int32_t B32_DATA_NUM_PER_REPEAT = 64;

inline constexpr int32_t BLOCK_CUBE = 16;
inline constexpr int32_t CUBE_MAX_SIZE = 256;
inline constexpr int32_t DEFAULT_C0_SIZE = 32;
inline constexpr int32_t BYTE_PER_FRACTAL = 512;
inline constexpr int32_t K_MAX_DIM = 8;

// What the vendor's headers promise for each architecture. Checks use the chip file.
inline constexpr uint32_t TOTAL_UB_SIZE = (ASCSIM_ARCH == 2201 ? 192 : ASCSIM_ARCH == 3510 ? 248 : 256) * 1024;
inline constexpr int32_t TOTAL_VEC_LOCAL_SIZE = (ASCSIM_ARCH == 2201 ? 184 : 248) * 1024;
inline constexpr uint32_t TMP_UB_OFFSET = TOTAL_VEC_LOCAL_SIZE;
inline constexpr uint32_t TMP_UB_SIZE = 8 * 1024;
inline constexpr uint32_t TOTAL_L1_SIZE = (ASCSIM_ARCH == 2002 ? 1024 : 512) * 1024;
inline constexpr uint32_t TOTAL_L0A_SIZE = 64 * 1024;
inline constexpr uint32_t TOTAL_L0B_SIZE = 64 * 1024;
inline constexpr uint32_t TOTAL_L0C_SIZE = (ASCSIM_ARCH == 2201 ? 128 : 256) * 1024;

}  // namespace AscendC

inline constexpr uint64_t ASC_UB_SIZE = AscendC::TOTAL_UB_SIZE - (ASCSIM_ARCH == 2201 ? 256 : 0);
inline constexpr uint64_t ASC_L1_SIZE = AscendC::TOTAL_L1_SIZE - (ASCSIM_ARCH == 2201 ? 256 : 0);
inline constexpr uint64_t ASC_L0A_SIZE = AscendC::TOTAL_L0A_SIZE;
inline constexpr uint64_t ASC_L0B_SIZE = AscendC::TOTAL_L0B_SIZE;
inline constexpr uint64_t ASC_L0C_SIZE = AscendC::TOTAL_L0C_SIZE;
inline constexpr uint64_t ASC_BT_SIZE = ASCSIM_ARCH == 2002 ? 0 : ASCSIM_ARCH == 2201 ? 1024 : 4096;
