#pragma once

namespace ascsim {

struct ResourceControl {};

}  // namespace ascsim
