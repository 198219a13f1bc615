#include "ascsim/field.h"

#include <cinttypes>

#include "ascsim/runtime.h"

namespace ascsim::rt {

void ReportNarrowing(int64_t value, int64_t stored, uint32_t bits) {
  Report(FindingKind::BadParameter,
         "Split the work into several calls, or use a form with wider fields, such as DataCopyPad with "
         "DataCopyExtParams. If the field goes unused here, set it to 0.",
         "%" PRId64 " does not fit this %u-bit parameter, and becomes %" PRId64, value, bits, stored);
}

}  // namespace ascsim::rt
