#include "isa/reg/compute.h"

#include <cstring>
#include <map>
#include <numeric>
#include <utility>

#include "isa/numbers/convert.h"
#include "isa/numbers/float_format.h"
#include "isa/numbers/reduce.h"
#include "isa/reg/shuffle.h"
#include "isa/vector/operands.h"

namespace ascsim::reg {
namespace {

constexpr Register kZeroRegister = {};

uint32_t LanesOf(uint32_t width) { return kVectorBytes >> std::countr_zero(width); }
uint32_t LanesOf(DataType type) { return LanesOf(WidthOf(type)); }

void Blend(Register& result, const Bits& mask, uint32_t width, const Register& active, const Register& inactive) {
  SelectElements(&result, mask.Compacted(width).Bytes(), &active, &inactive, LanesOf(width), width);
}

void ConvertLanes(const Step& step, Register& result, const Register& source) {
  const Form form = step.form;
  const size_t count = kVectorBytes * 8 / std::max(BitsOf(form.type), BitsOf(form.from));
  Convert({form.type, form.from, static_cast<Rounding>(form.mode), form.Has(kSaturates)}, &result, &source, count);
  if (!step.keepsNan) return;
  const auto nan = static_cast<uint8_t>(Encode(form.type, {.kind = ExactNumber::Kind::Nan}));
  for (size_t i = 0; i < count; ++i) {
    if (__builtin_isnan(source.As<float>()[i])) result.As<uint8_t>()[i] = nan;
  }
}

void Reduce(const Step& step, Register* registers) {
  const Form form = step.form;
  const auto op = static_cast<ElementOp>(form.mode);
  const uint32_t width = WidthOf(form.from);
  const uint32_t count = LanesOf(LaneWidth(form));
  Register elements[2];
  const void* source = &registers[step.a];
  if (form.Has(kPair)) {
    elements[0] = registers[step.a];
    elements[1] = registers[step.b];
    source = elements;
  }
  Bits active = Bits::All();
  if (step.masked) {
    const uint64_t identity = ReduceIdentity(op, form.from);
    active = registers[step.mask].Mask().Compacted(LaneWidth(form));
    SelectElements(elements, active.Bytes(), source, &identity, count, width, kScalarB);
    source = elements;
  }
  Register widened[2];
  if (form.type != form.from) {
    Convert({form.type, form.from}, widened, source, count);
    source = widened;
  }

  Register& result = registers[step.result] = {};
  ReduceGroups(op, form.type, &result, source, count, form.amount, form.Has(kSaturates));
  if (op == ElementOp::Add || form.amount != count) return;
  const uint64_t position = FindElement(form.type, source, count, &result, active.Bytes()) % count;
  std::memcpy(result.bytes + width, &position, width);
}

void Arange(const Step& step, Register& result, const uint64_t& start) {
  const Form form = step.form;
  const uint32_t lanes = LanesOf(form.type);
  thread_local std::map<uint64_t, Register> ramps;
  const auto [ramp, isNew] = ramps.try_emplace(std::bit_cast<uint64_t>(form));
  if (isNew) {
    std::vector<int32_t> steps(lanes);
    std::iota(steps.begin(), steps.end(), form.amount);
    if (form.mode != 0) std::ranges::reverse(steps);
    Convert({form.type, DataType::I32}, &ramp->second, steps.data(), lanes);
  }
  step.kernel(&result, &ramp->second, &start, nullptr, lanes, kScalarB);
}

void Squeeze(Register& result, const Register& source, const Bits& bytes) {
  result = {};
  std::byte* next = result.bytes;
  bytes.ForEachRun(
      [&](uint32_t begin, uint32_t end) { next = std::copy(source.bytes + begin, source.bytes + end, next); });
}

template <class T>
void Unsqueeze(T* result, const Bits& mask) {
  T count = 0;
  for (uint32_t i = 0; i < kVectorBytes / sizeof(T); ++i) {
    result[i] = count;
    count += mask[i * sizeof(T)];
  }
}

template <class T>
void Permute(T* result, const T* source, const T* indices) {
  constexpr uint32_t kLanes = kVectorBytes / sizeof(T);
  for (uint32_t i = 0; i < kLanes; ++i) result[i] = source[indices[i] % kLanes];
}

void Histogram(Form form, uint16_t* result, const uint8_t* source, const uint16_t* old, const Bits& mask) {
  constexpr uint32_t kBins = kVectorBytes / sizeof(uint16_t);
  uint16_t counts[2 * kBins] = {};
  for (uint32_t i = 0; i < kVectorBytes; ++i) counts[source[i]] += mask[i];
  if (form.mode != 0) std::partial_sum(std::begin(counts), std::end(counts), counts);
  for (uint32_t i = 0; i < kBins; ++i) result[i] = old[i] + counts[form.part * kBins + i];
}

// Returns the carries.
Bits AddWithCarry(Form form, uint32_t* sums, const uint32_t* a, const uint32_t* b, const Bits& carryIn) {
  Bits carryOut;
  for (uint32_t i = 0; i < kVectorBytes / sizeof(uint32_t); ++i) {
    const uint32_t bit = i * sizeof(uint32_t);
    const uint64_t sum = uint64_t{a[i]} + (form.mode != 0 ? ~b[i] : b[i]) + carryIn[bit];
    sums[i] = static_cast<uint32_t>(sum);
    carryOut.Set(bit, sum >> 32 != 0);
  }
  return carryOut;
}

Bits Compare(Form form, const Register& a, const void* b) {
  Bits holds;
  FindCompareKernel(form.type)(holds.Bytes(), &a, b, LanesOf(form.type), static_cast<Comparison>(form.mode),
                               form.Has(kScalar) ? kScalarB : kNoScalars);
  return holds.Expanded(WidthOf(form.type));
}

bool Saturates(Form cast, uint64_t control) {
  const bool narrows = BitsOf(cast.type) < BitsOf(cast.from);
  if (IsInteger(cast.from) && !narrows) return true;
  if (IsFloat(cast.type) && !narrows && cast.from != DataType::Bf16) return false;
  if (cast.type == DataType::F32) return false;
  if ((control & ctrl::kOverridesCasts) == 0) return cast.Has(kSaturates);
  return (control & (IsFloat(cast.type) ? ctrl::kKeepInfinity : ctrl::kWrapCasts)) == 0;
}

bool CanOverflow(ElementOp op) {
  using enum ElementOp;
  return CanFlush(op) || op == Add || op == Sub || op == Mul || op == AbsSub || op == LeakyRelu || op == MulAdd;
}

void PrepareKernel(Step& step) {
  const Form form = step.form;
  const auto op = static_cast<ElementOp>(form.mode);
  step.lanes = static_cast<uint16_t>(LanesOf(form.type));
  if (form.Has(kScalar)) step.options = SourceCount(op) == 1 ? kScalarA : kScalarB;
  if (CanFlush(op) && IsFloat(form.type) && form.part == 0) step.options |= kFlushSubnormals;
  step.c = step.old;
  if (form.Has(kScalesOld)) std::swap(step.b, step.c);
  step.kernelSuffices = !step.masked && !form.Has(kSaturates);
}

}  // namespace

void PrepareCompute(Step& step, uint64_t control, Diagnosis& diagnosis) {
  Form& form = step.form;
  const auto op = form.code == Code::Arange ? ElementOp::Add : static_cast<ElementOp>(form.mode);
  bool isDefined = true;
  switch (form.code) {
    case Code::Element:
    case Code::Arange:
    case Code::Reduce:
      step.kernel = FindKernel(op, form.type);
      isDefined = step.kernel != nullptr && (form.code != Code::Reduce || !IsComplex(form.type));
      if (form.type == DataType::F16 && CanOverflow(op) && ctrl::SaturatesFloats(control, Arch::V3510)) {
        form = form.With(kSaturates);
      }
      break;
    case Code::Convert:
      isDefined = !IsComplex(form.type) && !IsComplex(form.from) && WidthRatio(form.type, form.from) <= 4;
      form.flags = (form.flags & ~kSaturates) | (Saturates(form, control) ? kSaturates : kNoFlags);
      step.keepsNan = (control & ctrl::kKeepFp8Nan) != 0 && form.from == DataType::F32 &&
                      (form.type == DataType::F8E4M3 || form.type == DataType::F8E5M2);
      break;
    case Code::Truncate: isDefined = form.type >= DataType::F16 && form.type <= DataType::F32; break;
    case Code::Compare: isDefined = FindCompareKernel(form.type) != nullptr; break;
    default: break;
  }
  if (form.code == Code::Element) PrepareKernel(step);
  if (!isDefined) diagnosis.Unsupported("this register operation does not exist for {}", NameOf(form.type));
}

Bits CombineMasks(Form form, const Bits& a, const Bits& b, const Bits& mask) {
  if (form.code == Code::MaskShuffle) return ShuffleBits(form, a, b);
  if (form.code == Code::MaskSelect) return (a & mask) | (b & ~mask);
  Bits result;
  FindKernel(static_cast<ElementOp>(form.mode), DataType::U8)(&result, &a, &b, nullptr, kMaskBytes, kNoScalars);
  return result & mask;
}

void Compute(const Step& step, Register* registers, const uint64_t& scalar) {
  const Form form = step.form;
  Register& result = registers[step.result];
  const Register& a = registers[step.a];
  const Register& b = registers[step.b];
  const Register& old = registers[step.old];
  const Bits& mask = registers[step.mask].Mask();
  const auto byWidth = [&](auto run) {
    const uint32_t width = WidthOf(form.type);
    width == 1 ? run(uint8_t{}) : width == 2 ? run(uint16_t{}) : run(uint32_t{});
  };

  switch (form.code) {
    case Code::Element:
      ApplyKernel(step, registers, scalar);
      if (form.Has(kSaturates))
        FindKernel(ElementOp::Saturate, form.type)(&result, &result, nullptr, nullptr, step.lanes, kNoScalars);
      break;
    case Code::Shuffle: ShuffleBytes(form, result, a, b); break;
    case Code::Truncate:
      RoundToIntegral(form.type, static_cast<Rounding>(form.mode), &result, &a, LanesOf(form.type));
      break;
    case Code::Convert:
      if (step.masked && BitsOf(form.type) < BitsOf(form.from)) {
        Register active;
        Blend(active, mask, LaneWidth(form), a, kZeroRegister);
        return ConvertLanes(step, result, active);
      }
      ConvertLanes(step, result, a);
      break;
    case Code::AddCarry:
      AddWithCarry(form, result.As<uint32_t>(), a.As<uint32_t>(), b.As<uint32_t>(), old.Mask());
      break;

    // The rest deal with the mask themselves.
    case Code::Select: return Blend(result, mask, LaneWidth(form), a, b);
    case Code::Reduce: return Reduce(step, registers);
    case Code::Arange: return Arange(step, result, scalar);
    case Code::Squeeze: return Squeeze(result, a, mask.ActiveBytes(LaneWidth(form)));
    case Code::Unsqueeze: return byWidth([&]<class T>(T) { Unsqueeze(result.As<T>(), mask); });
    case Code::Permute: return byWidth([&]<class T>(T) { Permute(result.As<T>(), a.As<T>(), b.As<T>()); });
    case Code::Histogram: return Histogram(form, result.As<uint16_t>(), a.As<uint8_t>(), old.As<uint16_t>(), mask);
    case Code::CarryOut:
      result.Mask() = AddWithCarry(form, result.As<uint32_t>(), a.As<uint32_t>(), b.As<uint32_t>(), old.Mask()) & mask;
      return;
    case Code::Compare:
      result.Mask() = Compare(form, a, form.Has(kScalar) ? static_cast<const void*>(&scalar) : &b) & mask;
      return;
    case Code::Reinterpret: result.Mask() = a.Mask(); return;
    default: result.Mask() = CombineMasks(form, a.Mask(), b.Mask(), mask); return;
  }
  if (step.masked) Blend(result, mask, LaneWidth(form), result, form.Has(kMerging) ? old : kZeroRegister);
}

}  // namespace ascsim::reg
