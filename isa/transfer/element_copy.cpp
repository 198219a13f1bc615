#include "isa/transfer/element_copy.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "isa/machine.h"
#include "isa/numbers/words.h"
#include "isa/plan.h"

namespace ascsim {
namespace {

const Opcode kElementCopy("DataCopy", "dma.nddma");

constexpr uint64_t kMaxElements = 1 << 20;

// One side of the copy: a run of bytes, and the repeats around it.
struct Pattern {
  uint64_t bytes;
  std::vector<Repeat> repeats;

  // Takes the repeats in order of stride, and joins to the run those that continue it.
  void Simplify() {
    std::erase_if(repeats, [](Repeat repeat) { return repeat.count == 1 || repeat.stride == 0; });
    std::ranges::sort(repeats, {}, &Repeat::stride);
    while (!repeats.empty() && static_cast<uint64_t>(repeats.front().stride) == bytes) {
      bytes *= repeats.front().count;
      repeats.erase(repeats.begin());
    }
    repeats.resize(std::max<size_t>(repeats.size(), 3));
  }
};

// A shape holds three repeats. Any further ones are unrolled.
void AddAccesses(Plan& plan, const char* role, Operand operand, uint64_t bytes, std::span<const Repeat> repeats,
                 AccessMode mode) {
  if (repeats.size() == 3) return plan.Add(role, operand, {bytes, repeats[0], repeats[1], repeats[2]}, mode);
  for (int64_t i = 0; i < repeats.back().count; ++i) {
    AddAccesses(plan, role, operand + i * repeats.back().stride, bytes, repeats.first(repeats.size() - 1), mode);
  }
}

// `src` is null inside padding of an outer dimension.
template <class Word, int kAxis>
void CopyDimension(const ElementCopy& copy, std::byte* dst, const std::byte* src) {
  if constexpr (kAxis < 0) {
    std::memcpy(dst, src ? static_cast<const void*>(src) : &copy.padValue, sizeof(Word));
  } else {
    const ElementCopy::Dimension dimension = copy.dimensions[kAxis];
    for (uint64_t position = 0; position < dimension.PaddedSize(); ++position) {
      const int64_t index = static_cast<int64_t>(position) - dimension.left;
      const int64_t nearest = std::clamp<int64_t>(index, 0, dimension.size - 1);
      const bool hasSource = src && (index == nearest || copy.padsWithEdge);
      CopyDimension<Word, kAxis - 1>(copy, dst + position * dimension.dstStride * sizeof(Word),
                                     hasSource ? src + nearest * dimension.srcStride * sizeof(Word) : nullptr);
    }
  }
}

bool IsEmpty(const ElementCopy& copy) {
  return std::ranges::any_of(copy.dimensions, [](const auto& dimension) { return dimension.size == 0; });
}

}  // namespace

void ElementCopy::Describe(Plan& plan) const {
  plan.Transfer(kElementCopy, type, Space::Gm, Space::Ub, 0, 0);
  plan.work.bypassesL2 = bypassesL2;
  if (plan.arch != Arch::V3510) return plan.Unsupported("this chip has no multi-dimensional DataCopy");
  plan.RequireSpace("dst", dst, Space::Ub);
  plan.RequireAligned("dst", dst, kBlockBytes);

  const uint64_t bytes = BytesOf(type);
  Pattern read{bytes};
  Pattern written{bytes};
  double elements = 1;
  for (const Dimension& dimension : dimensions) {
    plan.RequireRange("loopSize", dimension.size, 0, kMaxElements - 1);
    plan.RequireRange("loopSrcStride", static_cast<int64_t>(dimension.srcStride), 0, (int64_t{1} << 40) - 1);
    plan.RequireRange("loopDstStride", dimension.dstStride, 0, kMaxElements - 1);
    plan.RequireRange("the padding", std::max(dimension.left, dimension.right), 0, UINT8_MAX);
    read.repeats.push_back({dimension.size, static_cast<int64_t>(dimension.srcStride * bytes)});
    written.repeats.push_back(
        {static_cast<uint32_t>(dimension.PaddedSize()), static_cast<int64_t>(dimension.dstStride * bytes)});
    elements *= static_cast<double>(dimension.PaddedSize());
  }
  if (IsEmpty(*this)) return;
  if (elements > kMaxElements) {
    plan.Report(FindingKind::BadParameter, "the copy writes {} elements, which is more than UB holds", elements);
  }
  if (plan.HasError()) return;

  read.Simplify();
  written.Simplify();
  AddAccesses(plan, "src", src, read.bytes, read.repeats, AccessMode::Read);
  for (const Access& access : plan.accesses) plan.work.units += access.footprint.shape.Runs();
  plan.work.bytes = static_cast<uint64_t>(elements) * bytes;
  AddAccesses(plan, "dst", dst, written.bytes, written.repeats, AccessMode::Write);
}

void ElementCopy::Execute(Machine& machine) const {
  if (IsEmpty(*this)) return;
  WithWordType(std::max(BitsOf(type), 8U),
               [&]<class Word>(Word) { CopyDimension<Word, kRank - 1>(*this, machine.At(dst), machine.At(src)); });
}

const Family ElementCopy::kFamily = SelfContainedFamilyOf<ElementCopy>();

}  // namespace ascsim
