#pragma once

#include "traces/output_record.h"

namespace ascsim {

// Passes the verdict on an operator's output to the ascsim command, for its reports.
void RecordOutput(const OutputRecord& output);

}  // namespace ascsim
