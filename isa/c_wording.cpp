#include "isa/c_wording.h"

#include <algorithm>
#include <string_view>

namespace ascsim {
namespace {

// Each `*` on the right is what the next `*` on the left stood for. It never ends a line.
constexpr std::pair<std::string_view, std::string_view> kCWordings[] = {
    {"CrossCoreSetFlag<2, *>(id)", "asc_sync_block_arrive(*, id)"},
    {"CrossCoreWaitFlag<2, *>(id)", "asc_sync_block_wait(*, id)"},
    {"CrossCoreWaitFlag(id)", "asc_sync_block_wait(PIPE_S, id)"},
    {"SetFlag<HardEvent::*_*>(*)", "asc_sync_notify(PIPE_*, PIPE_*, *)"},
    {"WaitFlag<HardEvent::*_*>(*)", "asc_sync_wait(PIPE_*, PIPE_*, *)"},
    {"PipeBarrier<*>()", "asc_sync_pipe(*)"},
    {"SyncAll();", "asc_sync_inter_arrive and asc_sync_inter_wait"},
    {"GetBlockIdx", "asc_get_block_idx"},
    {"GetSubBlockIdx", "asc_get_sub_block_id"},
    {"DataCacheCleanAndInvalid<*>(tensor[index])", "asc_dcci_single(pointer)"},
    {"DisableDmaAtomic", "asc_set_atomic_none"},
    {"SetMaskNorm", "asc_set_mask_norm"},
    {"ResetMask()", "asc_set_vector_mask(-1, -1)"},
    {"DataCopyPad", "the _align form"},
};

std::string_view TakeUpToStar(std::string_view& pattern) {
  const std::string_view part = pattern.substr(0, pattern.find('*'));
  pattern.remove_prefix(std::min(part.size() + 1, pattern.size()));
  return part;
}

// Returns whether `text` had the pattern.
bool RewordOnce(std::string& text, std::string_view pattern, std::string_view wording) {
  const std::string_view head = TakeUpToStar(pattern);
  const size_t start = text.find(head);
  if (start == text.npos) return false;
  size_t end = start + head.size();
  std::string reworded(TakeUpToStar(wording));
  while (!pattern.empty()) {
    const std::string_view next = TakeUpToStar(pattern);
    const size_t found = text.find(next, end);
    if (found == text.npos) return false;
    if (!wording.empty()) reworded += text.substr(end, found - end);
    reworded += TakeUpToStar(wording);
    end = found + next.size();
  }
  text.replace(start, end - start, reworded);
  return true;
}

}  // namespace

void WordFixForCApi(const Places& places, Finding& finding) {
  // Kernels on AscendC::Te synchronise through the C++ API.
  const auto isWrittenInC = [&](const auto& location) {
    return places.InCApi(location.place) && !places.InTensorApi(location.place);
  };
  if (std::ranges::none_of(finding.locations, isWrittenInC)) return;
  for (const auto& [pattern, wording] : kCWordings) {
    while (RewordOnce(finding.fix, pattern, wording)) continue;
  }
}

}  // namespace ascsim
