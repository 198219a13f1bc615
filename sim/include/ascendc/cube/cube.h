// The matrix side of Ascend C: loads into L1, L0A and L0B, Mmad, and the ways out of L0C.
#pragma once

#include "ascendc/cube/bit_mode.h"
#include "ascendc/cube/copy_in.h"
#include "ascendc/cube/copy_out.h"
#include "ascendc/cube/fixpipe.h"
#include "ascendc/cube/intrinsics.h"
#include "ascendc/cube/load_2d.h"
#include "ascendc/cube/load_3d.h"
#include "ascendc/cube/load_image.h"
#include "ascendc/cube/mmad.h"
#include "ascendc/cube/older_fixpipe.h"
#include "ascendc/cube/product_intrinsics.h"
