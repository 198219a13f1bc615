#include "isa/reg/access.h"

#include <cstring>
#include <map>

namespace ascsim::reg {
namespace {

// Both are outside any UB, and far from wrapping round.
constexpr uint32_t kWildOffset = 1 << 24;
constexpr uint64_t kFarthestOffset = 0xFFFF'0000;

Run RunAt(uint32_t position, uint64_t offset, uint32_t bytes) {
  const auto begin = static_cast<uint32_t>(std::min(offset, kFarthestOffset));
  return {position, begin, begin + bytes};
}

// Calls `visit(first byte in the register, offset in UB, bytes)`.
template <class Visit>
void ForEachPiece(Form form, uint32_t offset, const Bits& bytes, Visit visit) {
  const bool isStrided = (form.code == Code::LoadBlocks || form.code == Code::StoreBlocks) && form.amount != 1;
  bytes.ForEachRun([&](uint32_t begin, uint32_t end) {
    if (!isStrided) return visit(begin, uint64_t{offset} + begin, end - begin);
    while (begin < end) {
      const uint32_t block = begin / kBlockBytes;
      const uint32_t stop = std::min(end, (block + 1) * kBlockBytes);
      visit(begin, uint64_t{offset} + block * form.amount * kBlockBytes + begin % kBlockBytes, stop - begin);
      begin = stop;
    }
  });
}

// Folds neighbours of the same shape and spacing into one footprint, along a dimension that is still free.
void FoldAlong(Repeat Shape::* dimension, std::vector<Footprint>& footprints) {
  const auto same = [](Repeat x, Repeat y) { return x.count == y.count && x.stride == y.stride; };
  size_t last = 0;
  for (size_t i = 1; i < footprints.size(); ++i) {
    Footprint& folded = footprints[last];
    Repeat& repeat = folded.shape.*dimension;
    Shape next = footprints[i].shape;
    next.*dimension = repeat;
    const auto distance = static_cast<int64_t>(footprints[i].address - folded.address);
    if (next.bytes == folded.shape.bytes && same(next.inner, folded.shape.inner) &&
        same(next.middle, folded.shape.middle) && (repeat.count == 1 || distance == repeat.stride * repeat.count)) {
      repeat = {repeat.count + 1, distance / repeat.count};
    } else {
      footprints[++last] = footprints[i];
    }
  }
  footprints.resize(std::min(footprints.size(), last + 1));
}

Interval HullOf(std::span<const Run> runs) {
  Interval hull;
  for (const Run& run : runs) hull = hull.Unite({run.begin, run.end});
  return hull;
}

// In rising order, with runs that touch or overlap joined. Marking bytes is quicker than sorting a gather's elements.
std::vector<Footprint> Joined(std::span<const Run> runs) {
  const Interval hull = HullOf(runs);
  const auto base = static_cast<uint32_t>(hull.begin);
  std::vector<Bits> marked(CeilDiv(hull.Size(), kVectorBytes));
  for (const Run& run : runs) {
    for (uint32_t at = run.begin - base, end = run.end - base; at < end;) {
      const uint32_t count = std::min(end - at, 64 - at % 64);
      marked[at / kVectorBytes].words[at % kVectorBytes / 64] |= ~uint64_t{0} >> (64 - count) << at % 64;
      at += count;
    }
  }
  std::vector<Footprint> joined;
  for (uint32_t i = 0; i < marked.size(); ++i) {
    marked[i].ForEachRun([&](uint32_t begin, uint32_t end) {
      const Address address = LocalAddress(Space::Ub, base + i * kVectorBytes + begin);
      if (joined.empty() || joined.back().Hull().end != address) joined.push_back({address});
      joined.back().shape.bytes += end - begin;
    });
  }
  return joined;
}

void AppendAccesses(const Operation& operation, std::span<const Run> runs, std::vector<Access>& accesses) {
  // One wild address says all that there is to say about a line.
  const auto wild = std::ranges::find_if(runs, [](const Run& run) { return run.begin > kWildOffset; });
  std::vector<Footprint> footprints = Joined(wild == runs.end() ? runs : std::span(wild, 1));
  for (const auto dimension : {&Shape::inner, &Shape::middle, &Shape::outer}) FoldAlong(dimension, footprints);

  const bool writes = IsStore(operation.form.code);
  for (const Footprint& footprint : footprints) {
    accesses.push_back({footprint, Operand::kUnbounded, writes ? "dstAddr" : "srcAddr",
                        writes ? AccessMode::Write : AccessMode::Read, operation.place});
  }
}

}  // namespace

Bits MovedBytes(Form form, const Bits& mask) {
  const Bits active = mask.ActiveBytes(LaneWidth(form));
  if (form.code == Code::LoadBlocks || form.code == Code::GatherBlocks) return active.WholeLanes(kBlockBytes);
  if (form.code == Code::StoreBlocks || form.code == Code::StoreSqueezed) return active;
  return active & Bits::First(form.amount);
}

void AppendRuns(const Operation& operation, uint32_t position, const Bits& bytes, std::vector<Run>& runs) {
  ForEachPiece(operation.form, operation.offset, bytes,
               [&](uint32_t, uint64_t offset, uint32_t size) { runs.push_back(RunAt(position, offset, size)); });
}

std::vector<Access> AccessesOf(Operations operations, std::span<const Run> runs) {
  std::map<std::pair<PlaceId, bool>, std::vector<Run>> runsByLine;
  std::map<uint32_t, uint32_t> stored;  // Disjoint stretches, from begin to end.
  std::vector<Run>* ofLine = nullptr;
  for (Run run : runs) {
    const Operation& operation = operations[run.operation];
    const bool writes = IsStore(operation.form.code);
    auto after = stored.upper_bound(run.begin);
    auto before = after != stored.begin() && std::prev(after)->second >= run.begin ? std::prev(after) : stored.end();
    // What the function reads back of its own stores cannot be anyone else's data, or never written.
    if (!writes && before != stored.end() && before->second >= run.end) continue;
    if (ofLine == nullptr || ofLine->back().operation != run.operation) ofLine = &runsByLine[{operation.place, writes}];
    ofLine->push_back(run);
    if (!writes) continue;
    if (before == stored.end()) before = stored.emplace_hint(after, run.begin, run.end);
    for (; after != stored.end() && after->first <= run.end; after = stored.erase(after)) {
      run.end = std::max(run.end, after->second);
    }
    before->second = std::max(before->second, run.end);
  }

  std::vector<Access> accesses;
  for (const auto& [line, all] : runsByLine) AppendAccesses(operations[all.front().operation], all, accesses);
  return accesses;
}

void Accessor::PerformIrregular(const Step& step, const uint64_t& scalar) {
  const Form form = step.form;
  switch (form.code) {
    case Code::Gather:
    case Code::Scatter:
      switch (WidthOf(form.type)) {
        case 1: return MoveIndexed<uint16_t, 1>(step);
        case 2: return MoveIndexed<uint16_t, 2>(step);
        case 4: return MoveIndexed<uint32_t, 4>(step);
        default: return form.from == DataType::U64 ? MoveIndexed<uint64_t, 8>(step) : MoveIndexed<uint32_t, 8>(step);
      }
    case Code::GatherBlocks: return MoveIndexed<uint32_t, kBlockBytes>(step);
    case Code::StoreSqueezed: return StoreSqueezed(step);
    case Code::ScalarStore: std::memcpy(ub_ + step.offset, &scalar, form.amount); return;
    case Code::ClearAr: *machine_.At<uint64_t>(kArRegister) = 0; return;
    default: break;
  }

  const Bits bytes = MovedBytes(form, registers_[step.mask].Mask());
  if (IsLoad(form.code)) registers_[step.result] = {};
  if (!step.fixedFootprint) {
    const size_t first = runs.size();
    AppendRuns(operations_[step.position], step.position, bytes, runs);
    if (!DeclareRunsFrom(first)) return;
  }
  Copy(step, bytes);
}

bool Accessor::DeclareRunsFrom(size_t first) {
  const auto fresh = std::span<const Run>(runs).subspan(first);
  if (fresh.empty()) return true;
  const Operation& operation = operations_[fresh.front().operation];
  const Interval hull = HullOf(fresh);
  // The gathers of a loop often add up to a few long runs, and the checker can hear of them until they are overwritten.
  if (IsLoad(operation.form.code) && hull.end <= capacity_ && !machine_.isTwin) {
    undeclared_.insert(undeclared_.end(), fresh.begin(), fresh.end());
    undeclaredHull_ = undeclaredHull_.Unite(hull);
    return true;
  }
  if (hull.Overlaps(undeclaredHull_)) DeclareLoads();

  accesses_.clear();
  AppendAccesses(operation, fresh, accesses_);
  const bool inside = std::ranges::all_of(accesses_, [&](const Access& access) { return machine_.Touch(access); });
  if (!inside) runs.resize(first);
  return inside;
}

void Accessor::DeclareLoads() {
  if (undeclared_.empty()) return;
  for (const Access& access : AccessesOf(operations_, undeclared_)) machine_.Touch(access);
  undeclared_.clear();
  undeclaredHull_ = {};
}

void Accessor::Copy(const Step& step, const Bits& bytes) {
  const bool loads = IsLoad(step.form.code);
  std::byte* data = registers_[loads ? step.result : step.a].bytes;
  ForEachPiece(step.form, step.offset, bytes, [&](uint32_t first, uint64_t offset, uint32_t size) {
    if (offset >= capacity_) return;
    size = std::min(size, capacity_ - static_cast<uint32_t>(offset));
    loads ? std::memcpy(data + first, ub_ + offset, size) : std::memcpy(ub_ + offset, data + first, size);
  });
}

template <class Offset, uint32_t kBytes>
void Accessor::MoveIndexed(const Step& step) {
  constexpr bool kBlocks = kBytes == kBlockBytes;
  constexpr uint32_t kLaneBytes = std::max(kBytes, 2U);
  constexpr uint32_t kLanes = kVectorBytes / kLaneBytes;
  const Form form = step.form;
  const Bits active = kBlocks ? MovedBytes(form, registers_[step.mask].Mask()) : registers_[step.mask].Mask();
  const Offset* indices = registers_[step.b].As<Offset>() + form.mode * kLanes;
  const bool loads = IsLoad(form.code);
  if (loads) registers_[step.result] = {};

  const size_t first = runs.size();
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    if (!active[lane * kLaneBytes]) continue;
    const auto index = static_cast<uint32_t>(indices[lane]);
    if (kBlocks && index % kBlockBytes != 0) {
      machine_.Report(FindingKind::Misaligned, "index {} of GatherB is {}, which is not a multiple of {} bytes", lane,
                      index, kBlockBytes);
      machine_.problems.back().place = operations_[step.position].place;
      return runs.resize(first);
    }
    runs.push_back(RunAt(step.position, step.offset + uint64_t{index} * (kBlocks ? 1 : kBytes), kBytes));
  }
  if (!DeclareRunsFrom(first)) return;

  std::byte* data = registers_[loads ? step.result : step.a].bytes;
  const Run* run = runs.data() + first;
  for (uint32_t at = 0; at < kVectorBytes; at += kLaneBytes) {
    if (!active[at]) continue;
    std::byte* element = ub_ + run++->begin;
    std::memcpy(loads ? data + at : element, loads ? element : data + at, kBytes);
  }
}

void Accessor::StoreSqueezed(const Step& step) {
  uint32_t bytes = 0;
  for (const uint64_t word : MovedBytes(step.form, registers_[step.mask].Mask()).words) bytes += std::popcount(word);
  if (bytes == 0) return;
  uint64_t& written = *machine_.At<uint64_t>(kArRegister);
  runs.push_back(RunAt(step.position, step.offset + written, bytes));
  if (DeclareRunsFrom(runs.size() - 1)) std::memcpy(ub_ + runs.back().begin, &registers_[step.a], bytes);
  if (step.form.mode != 0) written += bytes;
}

}  // namespace ascsim::reg
