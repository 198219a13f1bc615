#pragma once

namespace ascsim {

struct CubeControl {};

}  // namespace ascsim
