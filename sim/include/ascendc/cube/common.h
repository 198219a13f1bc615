#pragma once

#include <type_traits>

#include "ascendc/tensor.h"
#include "ascsim/field.h"
#include "ascsim/runtime.h"
#include "isa/cube/fractal.h"

namespace ascsim::cube {

template <class T>
inline constexpr DataType kTypeOf = kDataTypeOf<AscendC::PrimT<T>>;

// The 950 has wider fields for some parameters.
template <class Wide>
using Field16Or = std::conditional_t<ASCSIM_ARCH == 3510, Wide, Field16>;

template <class T, class U>
using IfElementIs = std::enable_if_t<std::is_same_v<AscendC::PrimT<T>, U>, bool>;

}  // namespace ascsim::cube
