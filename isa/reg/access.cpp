#include "isa/reg/access.h"

#include <cstring>
#include <map>
#include <utility>

#include "isa/numbers/words.h"
#include "isa/vector/lane_mask.h"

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
      repeat = {repeat.count + 1, repeat.count == 1 ? distance : repeat.stride};
    } else {
      footprints[++last] = footprints[i];
    }
  }
  footprints.resize(std::min(footprints.size(), last + 1));
}

Interval HullOf(std::span<const Run> runs) {
  uint32_t begin = UINT32_MAX, end = 0;
  for (const Run& run : runs) {
    begin = std::min(begin, run.begin);
    end = std::max(end, run.end);
  }
  return {begin, end};
}

// Collects runs. Marking bytes is quicker than sorting a gather's elements.
class Marks {
 public:
  void Add(std::span<const Run> runs) {
    // One wild address says all that there is to say about a line.
    const Interval hull = HullOf(runs);
    if (hull.end > kWildOffset) {
      const auto wild = std::ranges::find_if(runs, [](const Run& run) { return run.begin > kWildOffset; });
      if (wild != runs.end()) {
        wild_ = {wild->begin, wild->end};
        return;
      }
    }
    hull_ = hull_.Unite(hull);
    if (words_.size() <= hull.end / 64) words_.resize(hull.end / 64 + 1);
    uint64_t* const words = words_.data();
    for (const Run run : runs) {
      for (uint32_t at = run.begin; at < run.end;) {
        const uint32_t count = std::min(run.end - at, 64 - at % 64);
        words[at / 64] |= LowBits(count) << at % 64;
        at += count;
      }
    }
  }

  // Turns what has been added into accesses of this operation's line, and forgets it.
  void MoveTo(std::vector<Access>& accesses, const Operation& operation) {
    footprints_.clear();
    Interval run;
    const auto endRun = [&] {
      if (!run.IsEmpty()) footprints_.emplace_back(LocalAddress(Space::Ub, run.begin)).shape.bytes = run.Size();
    };
    for (Address word = hull_.begin / 64; word * 64 < hull_.end; ++word) {
      ForEachRunOfBits(std::exchange(words_[word], 0), [&](uint32_t first, uint32_t length) {
        if (word * 64 + first != run.end) {
          endRun();
          run.begin = word * 64 + first;
        }
        run.end = word * 64 + first + length;
      });
    }
    if (!wild_.IsEmpty()) {
      footprints_.clear();
      run = wild_;
    }
    endRun();
    hull_ = wild_ = {};

    for (const auto dimension : {&Shape::inner, &Shape::middle, &Shape::outer}) FoldAlong(dimension, footprints_);
    const bool writes = IsStore(operation.form.code);
    for (const Footprint& footprint : footprints_) {
      accesses.push_back({footprint, Operand::kUnbounded, writes ? "dstAddr" : "srcAddr",
                          writes ? AccessMode::Write : AccessMode::Read, operation.place});
    }
  }

 private:
  std::vector<uint64_t> words_;
  Interval hull_;
  Interval wild_;
  std::vector<Footprint> footprints_;
};
thread_local Marks marks;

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
  for (const auto& [line, all] : runsByLine) {
    marks.Add(all);
    marks.MoveTo(accesses, operations[all.front().operation]);
  }
  return accesses;
}

void Accessor::PerformIrregular(const Step& step, const uint64_t& scalar) {
  const Form form = step.form;
  if (form.code != Code::Gather && form.code != Code::Scatter) AwaitScatters({0, capacity_});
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
    const size_t first = runs_.size();
    AppendRuns(operations_[step.position], step.position, bytes, runs_);
    if (!DeclareRunsFrom(first)) return;
  }
  Copy(step, bytes);
}

bool Accessor::DeclareMarked(const Operation& operation) {
  accesses_.clear();
  marks.MoveTo(accesses_, operation);
  return std::ranges::all_of(accesses_, [&](const Access& access) { return machine_.Touch(access); });
}

bool Accessor::DeclareRunsFrom(size_t first) {
  const auto fresh = std::span<const Run>(runs_).subspan(first);
  if (fresh.empty()) return true;
  const Operation& operation = operations_[fresh.front().operation];
  const Interval hull = HullOf(fresh);
  // The gathers or scatters of a loop often add up to a few long runs. The checker can hear of loads until they are
  // overwritten, and scatters are held back until their bytes are needed.
  const bool loads = IsLoad(operation.form.code);
  if (loads) AwaitScatters(hull);
  if ((loads || operation.form.code == Code::Scatter) && hull.end <= capacity_ && !machine_.isTwin) {
    undeclared_.push_back({{!loads, operation.place}, first, fresh.size()});
    Interval& pending = loads ? loaded_ : scattered_;
    pending = pending.Unite(hull);
    return true;
  }
  if (hull.Overlaps(loaded_) || hull.Overlaps(scattered_)) Finish();
  marks.Add(fresh);
  const bool inside = DeclareMarked(operation);
  if (!inside) runs_.resize(first);
  return inside;
}

void Accessor::Finish() {
  std::ranges::sort(undeclared_, {}, &Undeclared::line);
  for (size_t i = 0; i < undeclared_.size(); ++i) {
    const auto [line, first, count] = undeclared_[i];
    marks.Add(std::span(runs_).subspan(first, count));
    if (i + 1 == undeclared_.size() || undeclared_[i + 1].line != line)
      DeclareMarked(operations_[runs_[first].operation]);
  }
  for (const auto& [run, element] : heldElements_) StoreWord(ub_ + run.begin, 0, 8 * (run.end - run.begin), element);
  undeclared_.clear();
  heldElements_.clear();
  loaded_ = scattered_ = {};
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

  const size_t first = runs_.size();
  runs_.resize(first + kLanes);
  Run* next = runs_.data() + first;
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    if (!active[lane * kLaneBytes]) continue;
    const auto index = static_cast<uint32_t>(indices[lane]);
    if (kBlocks && index % kBlockBytes != 0) {
      machine_.Report(FindingKind::Misaligned, "index {} of GatherB is {}, which is not a multiple of {} bytes", lane,
                      index, kBlockBytes);
      machine_.problems.back().place = operations_[step.position].place;
      return runs_.resize(first);
    }
    *next++ = RunAt(step.position, step.offset + uint64_t{index} * (kBlocks ? 1 : kBytes), kBytes);
  }
  runs_.resize(next - runs_.data());
  if (!DeclareRunsFrom(first)) return;

  std::byte* data = registers_[loads ? step.result : step.a].bytes;
  const Run* run = runs_.data() + first;
  for (uint32_t at = 0; at < kVectorBytes; at += kLaneBytes) {
    if (!active[at]) continue;
    if (loads) {
      std::memcpy(data + at, ub_ + run++->begin, kBytes);
    } else {
      heldElements_.emplace_back(*run++, LoadWord(data + at, 0, 8 * kBytes));
    }
  }
  // On the twin, it has been declared already.
  if (!loads && scattered_.IsEmpty()) Finish();
}

void Accessor::StoreSqueezed(const Step& step) {
  uint32_t bytes = 0;
  for (const uint64_t word : MovedBytes(step.form, registers_[step.mask].Mask()).words) bytes += std::popcount(word);
  if (bytes == 0) return;
  uint64_t& written = *machine_.At<uint64_t>(kArRegister);
  runs_.push_back(RunAt(step.position, step.offset + written, bytes));
  if (DeclareRunsFrom(runs_.size() - 1)) std::memcpy(ub_ + runs_.back().begin, &registers_[step.a], bytes);
  if (step.form.mode != 0) written += bytes;
}

}  // namespace ascsim::reg
