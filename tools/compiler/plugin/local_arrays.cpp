// Puts arrays such as `__ubuf__ float x[256]` at the start of their memory, and `extern __ubuf__` ones after those.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include <array>

#include "tools/compiler/plugin/plugin.h"

namespace ascsim::plugin {
namespace {

using namespace llvm;

struct Layout {
  Function* kernel;
  SetVector<GlobalValue*> reachable;
  std::array<uint64_t, kLocalSpaceCount> ends = {};
};

uint64_t BytesOf(Value& array, const DataLayout& sizes) {
  if (auto* slot = dyn_cast<AllocaInst>(&array)) return *slot->getAllocationSize(sizes);
  auto* variable = cast<GlobalVariable>(&array);
  return variable->isDeclaration() ? 0 : sizes.getTypeAllocSize(variable->getValueType());
}

// The array starts where it is free in every kernel that can use it.
uint64_t Allocate(Value& array, Space space, uint64_t bytes, std::vector<Layout>& layouts) {
  auto* slot = dyn_cast<AllocaInst>(&array);
  GlobalValue* owner = slot ? slot->getFunction() : cast<GlobalValue>(&array);
  uint64_t offset = 0;
  for (const Layout& layout : layouts) {
    if (layout.reachable.contains(owner)) offset = std::max(offset, layout.ends[Index(space)]);
  }
  offset = alignTo(offset, slot ? slot->getAlign() : cast<GlobalVariable>(array).getAlign().valueOrOne());
  for (Layout& layout : layouts) {
    if (layout.reachable.contains(owner)) layout.ends[Index(space)] = offset + RoundUp(bytes, kBlockBytes);
  }
  return offset;
}

void Reserve(const Layout& layout) {
  IRBuilder<> builder(layout.kernel->getContext());
  MoveToStart(builder, *layout.kernel);
  const FunctionCallee reserve = layout.kernel->getParent()->getOrInsertFunction(
      kReserveArrays, builder.getVoidTy(), builder.getInt32Ty(), builder.getInt64Ty());
  for (unsigned space = 0; space < kLocalSpaceCount; ++space) {
    const uint64_t bytes = layout.ends[space];
    if (bytes != 0) builder.CreateCall(reserve, {builder.getInt32(space), builder.getInt64(bytes)});
  }
}

}  // namespace

void PlaceLocalArrays(Module& module, const Qualifiers& qualifiers) {
  if (qualifiers.localArrays.empty()) return;
  std::vector<Layout> layouts;
  for (Function* kernel : qualifiers.kernels) layouts.push_back({kernel, ReachableFrom({kernel})});

  const auto isSized = [&](const auto& array) { return BytesOf(*array.first, module.getDataLayout()) != 0; };
  auto arrays = to_vector(make_filter_range(qualifiers.localArrays, isSized));
  append_range(arrays, make_filter_range(qualifiers.localArrays, std::not_fn(isSized)));
  for (const auto& [array, space] : arrays) {
    const uint64_t offset = Allocate(*array, space, BytesOf(*array, module.getDataLayout()), layouts);
    for (User* user : make_early_inc_range(array->users())) {
      if (auto* marker = dyn_cast<LifetimeIntrinsic>(user)) marker->eraseFromParent();
    }
    Constant* address = ConstantInt::get(Type::getInt64Ty(module.getContext()), LocalAddress(space, offset));
    array->replaceAllUsesWith(ConstantExpr::getIntToPtr(address, array->getType()));
  }
  for_each(layouts, Reserve);
}

}  // namespace ascsim::plugin
