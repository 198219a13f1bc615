#include "isa/reg/access.h"

#include <cstring>
#include <map>

namespace ascsim::reg {
namespace {

// Far outside UB, and far from wrapping round.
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

void AppendAccesses(const Operation& operation, std::span<Run> runs, std::vector<Access>& accesses) {
  if (!std::ranges::is_sorted(runs, {}, &Run::begin)) std::ranges::sort(runs, {}, &Run::begin);
  std::vector<Footprint> footprints;
  for (size_t i = 0; i < runs.size();) {
    const uint32_t begin = runs[i].begin;
    uint32_t end = begin;
    for (; i < runs.size() && runs[i].begin <= end; ++i) end = std::max(end, runs[i].end);
    footprints.push_back({LocalAddress(Space::Ub, begin), {end - begin}});
  }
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
  for (Run run : runs) {
    const Operation& operation = operations[run.operation];
    const bool writes = IsStore(operation.form.code);
    auto after = stored.upper_bound(run.begin);
    auto before = after != stored.begin() && std::prev(after)->second >= run.begin ? std::prev(after) : stored.end();
    // What the function reads back of its own stores cannot be anyone else's data, or never written.
    if (!writes && before != stored.end() && before->second >= run.end) continue;
    runsByLine[{operation.place, writes}].push_back(run);
    if (!writes) continue;
    if (before == stored.end()) before = stored.emplace_hint(after, run.begin, run.end);
    for (; after != stored.end() && after->first <= run.end; after = stored.erase(after)) {
      run.end = std::max(run.end, after->second);
    }
    before->second = std::max(before->second, run.end);
  }

  std::vector<Access> accesses;
  for (auto& [line, ofLine] : runsByLine) AppendAccesses(operations[ofLine.front().operation], ofLine, accesses);
  return accesses;
}

void Accessor::PerformIrregular(const Step& step, const uint64_t& scalar) {
  const Form form = step.form;
  switch (form.code) {
    case Code::Gather:
    case Code::GatherBlocks:
    case Code::Scatter: return MoveIndexed(step);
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
  if (first == runs.size()) return true;
  accesses_.clear();
  AppendAccesses(operations_[runs[first].operation], std::span(runs).subspan(first), accesses_);
  const bool inside = std::ranges::all_of(accesses_, [&](const Access& access) { return machine_.Touch(access); });
  if (!inside) runs.resize(first);
  return inside;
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

void Accessor::MoveIndexed(const Step& step) {
  const Form form = step.form;
  const bool blocks = form.code == Code::GatherBlocks;
  const uint32_t laneBytes = blocks ? kBlockBytes : LaneWidth(form);
  const uint32_t size = blocks ? kBlockBytes : WidthOf(form.type);
  const uint32_t lanes = kVectorBytes / laneBytes;
  const Bits& mask = registers_[step.mask].Mask();
  const Bits active = blocks ? MovedBytes(form, mask) : mask;
  if (IsLoad(form.code)) registers_[step.result] = {};

  const size_t first = runs.size();
  const uint32_t indexBytes = WidthOf(form.from);
  const std::byte* indices = registers_[step.b].bytes + form.mode * lanes * indexBytes;
  uint8_t positions[kVectorBytes];
  uint32_t offsets[kVectorBytes];
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    if (!active[lane * laneBytes]) continue;
    uint32_t index = 0;
    std::memcpy(&index, indices + lane * indexBytes, std::min<size_t>(indexBytes, sizeof index));
    if (blocks && index % kBlockBytes != 0) {
      machine_.Report(FindingKind::Misaligned, "index {} of GatherB is {}, which is not a multiple of {} bytes", lane,
                      index, kBlockBytes);
      machine_.problems.back().place = operations_[step.position].place;
      return runs.resize(first);
    }
    positions[runs.size() - first] = static_cast<uint8_t>(lane * laneBytes);
    runs.push_back(RunAt(step.position, step.offset + uint64_t{index} * (blocks ? 1 : size), size));
    offsets[runs.size() - first - 1] = runs.back().begin;
  }
  if (!DeclareRunsFrom(first)) return;

  for (size_t i = 0; i < runs.size() - first; ++i) {
    if (IsLoad(form.code)) {
      std::memcpy(registers_[step.result].bytes + positions[i], ub_ + offsets[i], size);
    } else {
      std::memcpy(ub_ + offsets[i], registers_[step.a].bytes + positions[i], size);
    }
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
