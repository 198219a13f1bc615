#include "isa/reg/dataflow.h"

#include "isa/reg/compute.h"
#include "isa/reg/shuffle.h"

namespace ascsim::reg {
namespace {

Bits BitsOfPattern(Value pattern) {
  const uint32_t step = (Index(pattern) & ~kPatternTag) >> 16;
  const uint32_t end = std::min(step * (Index(pattern) & 0xFFFF), kVectorBytes);
  Bits bits;
  for (uint32_t bit = 0; bit < end; bit += step) bits.Set(bit);
  return bits;
}

// Merging into a fresh register is common, and the lanes that it keeps are normally padding.
bool ReadsUnwritten(const Operation& operation, uint32_t position) {
  const auto& [a, b, old, mask] = operation.sources;
  return std::ranges::any_of(std::array{a, b, Accumulates(operation.form) ? old : Value::None, mask},
                             [position](Value value) { return Index(value) > position && Index(value) < kPatternTag; });
}

// The source bytes of the groups whose results are used.
Bits GroupsBehind(Form form, const Bits& used) {
  const uint32_t groupBytes = form.amount * WidthOf(form.from);
  if (groupBytes >= kVectorBytes) return Bits::All();
  const uint32_t width = WidthOf(form.type);
  return used.WholeLanes(width).Compacted(width).Expanded(groupBytes).ActiveBytes(groupBytes);
}

}  // namespace

Dataflow::Dataflow(Operations operations, Value observed) : operations_(operations), facts_(operations.size() + 1) {
  const auto count = static_cast<uint32_t>(operations.size());
  sources_.reserve(count);
  for (uint32_t i = 0; i < count; ++i) {
    const auto& [a, b, old, mask] = operations[i].sources;
    const Value before = ReadsOld(operations[i].form) ? old : Value::None;
    sources_.push_back({Adopt(a, i), Adopt(b, i), Adopt(before, i), Adopt(mask, i)});
    if (MakesMask(operations[i].form.code)) FoldMask(i);
  }
  if (observed != Value::None) Use(Adopt(observed, count), Bits::All());
  for (uint32_t i = count; i-- > 0;) {
    if (!MustRun(i) || SkipsRoundTrip(i)) continue;
    Bits& usedOfNothing = facts_.front().used = {};
    PassUseBack(i);
    if (usedOfNothing.Any() && ReadsUnwritten(operations[i], i)) firstUnwrittenRead_ = i;
  }
}

Value Dataflow::Resolve(Value value) const {
  while (facts_[Index(value)].same != Value::None) value = facts_[Index(value)].same;
  return value;
}

Sources Dataflow::SourcesOf(uint32_t position) const {
  const auto& [a, b, old, mask] = sources_[position];
  return {Resolve(a), Resolve(b), Resolve(old), mask};
}

bool Dataflow::MustRun(uint32_t position) const {
  const Code code = operations_[position].form.code;
  const Facts& result = facts_[position + 1];
  return IsStore(code) || code == Code::ClearAr || (result.used.Any() && result.same == Value::None);
}

Value Dataflow::Constant(const Bits& bits) {
  const auto [entry, isNew] = constants_.try_emplace(bits, static_cast<Value>(facts_.size()));
  if (isNew) facts_.push_back({bits});
  return entry->second;
}

Value Dataflow::Adopt(Value value, uint32_t position) {
  // A register keeps nothing from an earlier vector function.
  if (Index(value) < kPatternTag) return Index(value) <= position ? Resolve(value) : Value::None;
  const auto [entry, isNew] = patterns_.try_emplace(value);
  if (isNew) entry->second = Constant(BitsOfPattern(value));
  return entry->second;
}

void Dataflow::FoldMask(uint32_t position) {
  const Form form = operations_[position].form;
  const auto [a, b, old, mask] = sources_[position];
  if (form.code == Code::Reinterpret) return;
  if (form.code >= Code::MaskLogic && IsConstant(a) && IsConstant(b) && IsConstant(mask)) {
    const Value folded = Constant(CombineMasks(form, Possible(a), Possible(b), Possible(mask)));
    facts_[position + 1].same = folded;
  } else if (form.code == Code::MaskShuffle) {
    facts_[position + 1].possible = ShuffleBits(form, Possible(a), Possible(b));
  } else if (form.code != Code::MaskSelect) {
    facts_[position + 1].possible = Possible(mask);
  }
}

// An unpacking load followed by a widening cast, or a narrowing cast by a packing store, spreads elements out only to
// gather them again.
bool Dataflow::SkipsRoundTrip(uint32_t position) {
  const Form pick = operations_[position].form;
  const uint32_t earlier = Index(sources_[position].a) - 1;
  if (pick.code != Code::Shuffle || pick.mode != Index(Shuffle::Pick) || earlier >= position) return false;
  const Form place = operations_[earlier].form;
  const Bits used = Used(ResultOf(position));
  const bool undoes = place.code == Code::Shuffle && place.mode == Index(Shuffle::Place) && place.type == pick.type &&
                      place.amount == pick.amount && place.part == pick.part;
  const Value original = sources_[earlier].a;
  if (!undoes || original == Value::None || (used & ~Bits::First(kVectorBytes / pick.amount)).Any()) return false;
  facts_[position + 1].same = original;
  Use(original, used);
  return true;
}

void Dataflow::PassUseBack(uint32_t position) {
  const Form form = operations_[position].form;
  const auto [a, b, old, mask] = sources_[position];
  const uint32_t width = LaneWidth(form);
  const Bits used = IsStore(form.code) ? Bits::All() : Used(ResultOf(position));
  const Bits active = Possible(mask).ActiveBytes(width);
  const Bits inactive = IsConstant(mask) ? ~active : Bits::All();
  Bits lanes = used.WholeLanes(width);

  switch (form.code) {
    case Code::Select:
    case Code::MaskSelect:
      Use(a, lanes & active);
      Use(b, lanes & inactive);
      break;
    case Code::Shuffle:
    case Code::MaskShuffle: {
      const auto [ofA, ofB] = reg::SourcesOf(form, used & active);
      Use(a, ofA);
      Use(b, ofB);
      break;
    }
    case Code::Convert: {
      const uint32_t narrow = width / WidthRatio(form.type, form.from);
      if (BitsOf(form.type) < BitsOf(form.from)) {
        lanes = used.WholeLanes(narrow).Compacted(narrow).Expanded(width).ActiveBytes(width);
        Use(a, lanes & active);
      } else {
        Use(a, (lanes & active).Compacted(width).Expanded(narrow).ActiveBytes(narrow));
      }
      break;
    }
    case Code::Reduce:
      lanes = GroupsBehind(form, used);
      for (const Value source : {a, b}) Use(source, form.Has(kPair) ? lanes : lanes & active);
      break;
    case Code::Squeeze:
    case Code::Unsqueeze:
    case Code::Histogram:
      lanes = Bits::All();
      Use(a, active);
      Use(old, used.WholeLanes(sizeof(uint16_t)));
      break;
    case Code::Permute:
      Use(a, Bits::All());
      Use(b, lanes);
      break;
    case Code::Reinterpret:
    case Code::StoreSqueezed: Use(a, Bits::All()); break;
    case Code::LoadBlocks: lanes = used.WholeLanes(kBlockBytes); break;
    case Code::GatherBlocks:
      lanes = Bits::All();
      Use(b, Bits::First(kVectorBytes / kBlockBytes * sizeof(uint32_t)));
      break;
    case Code::Gather:
    case Code::Scatter:
      if (form.code == Code::Gather) lanes = Bits::All();  // A stray index faults even if nothing uses its element.
      Use(a, active);
      Use(b, WidthOf(form.from) == width ? active : Bits::All());
      break;
    case Code::Store: Use(a, active & Bits::First(form.amount)); break;
    default:
      for (const Value source : {a, b}) Use(source, lanes & active);
      if (Accumulates(form)) Use(old, lanes & active);
  }
  if (form.Has(kMerging)) Use(old, lanes & inactive);
  Use(mask, lanes);
}

}  // namespace ascsim::reg
