#include "ascsim/core_state.h"
#include "sim/runtime/current_place.h"

namespace ascsim::rt {

void EnterCounterMode() {
  ThisCore().vector.counterMode = true;
  ThisCore().vector.counterModeSince = CurrentPlace();
}

}  // namespace ascsim::rt
