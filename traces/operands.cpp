#include "traces/operands.h"

#include "isa/diagnosis.h"

namespace ascsim {

std::string DescribeAccess(const Access& access) {
  const Shape& shape = access.footprint.shape;
  const std::string address = FormatAddress(access.footprint.address);
  if (shape.IsOneRun()) return fmt::format("{}, {} B", address, shape.bytes);
  return fmt::format("{}, {} x {} B, stride {}", address, shape.Runs(), shape.bytes, shape.inner.stride);
}

std::string DescribeFlag(const InstructionEvent& event) {
  const bool sets = event.category == Category::SetFlag;
  if (!sets && event.category != Category::WaitFlag) return "";
  if (event.crossCore) return fmt::format("cross-core id {}", event.flagId);
  if (event.peer == event.pipe) return fmt::format("id {}", event.flagId);
  return fmt::format("{}_{} {}", NameOf(sets ? event.pipe : event.peer), NameOf(sets ? event.peer : event.pipe),
                     event.automatic ? "by auto-sync" : "id " + std::to_string(event.flagId));
}

}  // namespace ascsim
