#include "sim/simt/requests.h"

#include <algorithm>

namespace ascsim::simt {
namespace {

bool IsOneRun(const Step& step) {
  const uint64_t bytes = step.point->bytes;
  uint64_t differences = 0;
  uint64_t expected = step.entries[0];
  for (uint32_t lane = 0; lane < kLanes; ++lane, expected += bytes) differences |= step.entries[lane] ^ expected;
  return (differences % kNoMemory | (step.entries[0] & kNoMemory) | (differences & kNoMemory)) == 0;
}

template <class Visit>
void ForEachLineOf(Address begin, Address end, Visit visit) {
  for (Address line = begin / kLineBytes * kLineBytes; line < end; line += kLineBytes) {
    visit(line, static_cast<uint32_t>(std::max(begin, line) - line),
          static_cast<uint32_t>(std::min(end, line + kLineBytes) - line));
  }
}

}  // namespace

void Coalesce(const Step& step, std::vector<Request>& requests) {
  requests.clear();
  const uint32_t bytes = step.point->bytes;
  if (step.lanes == ~0U && IsOneRun(step)) {
    const Address first = AddressOf(step.entries[0]);
    return ForEachLineOf(first, first + uint64_t{kLanes} * bytes, [&](Address line, uint32_t begin, uint32_t end) {
      const uint32_t lowest = static_cast<uint32_t>(line + begin - first) / bytes;
      const uint32_t highest = static_cast<uint32_t>(line + end - 1 - first) / bytes;
      requests.push_back({BytesBetween(begin, end), line, ~0U >> (kLanes - 1 - highest) & ~0U << lowest});
    });
  }

  uint64_t seen = 0;  // A bit for each line, by a hash, which spares most searches.
  ForEachLane(step.lanes, [&](uint32_t lane) {
    if ((step.entries[lane] & kNoMemory) != 0) return;
    const Address address = AddressOf(step.entries[lane]);
    ForEachLineOf(address, address + bytes, [&](Address line, uint32_t begin, uint32_t end) {
      const uint64_t bit = uint64_t{1} << (line * kMixer >> 58);
      const auto found = (seen & bit) == 0
                             ? requests.rend()
                             : std::ranges::find(requests.rbegin(), requests.rend(), line, &Request::line);
      seen |= bit;
      Request& request = found != requests.rend() ? *found : requests.emplace_back(Request{0, line, 0});
      request.bytes |= BytesBetween(begin, end);
      request.lanes |= 1U << lane;
    });
  });
}

}  // namespace ascsim::simt
