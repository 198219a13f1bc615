// Cross-core flags for the messages between a cube core and the vector cores that it serves. On the chip, messages pass
// through memory that both sides poll, so these flags are apart from the kernel's, and count without limit.
#pragma once

namespace ascsim {

// They have mode 4 and ids from here on. A cube core's set goes to the vector core that the id's lowest bit names.
inline constexpr unsigned kFirstMessageFlag = 64;

}  // namespace ascsim
