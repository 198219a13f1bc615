#pragma once

#include <systemc>

#include "isa/events.h"

namespace ascsim {

// One tick of SystemC's time resolution stands for one core cycle.
inline sc_core::sc_time ToTime(Cycle cycles) { return sc_core::sc_time::from_value(cycles); }
inline Cycle SystemcNow() { return sc_core::sc_time_stamp().value(); }

}  // namespace ascsim
