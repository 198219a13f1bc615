// The end of a source generated from a manifest: the kernel that calls the operator's entry, and the host's main.
// That source defines ASCSIM_WRAPPER (the kernel's name), ASCSIM_CORES (its qualifier) and ASCSIM_CALL_ENTRY.
#pragma once

#ifdef __NPU_DEVICE__

using AscsimGivenTiling = ASCSIM_TILING_STRUCT;

template <class Tiling>
Tiling* ascsim::ViewTiling(const void* tiling, size_t bytes) {
  if constexpr (!kStartsWith<AscsimGivenTiling, Tiling>) rt::ViewOtherTiling(tiling, __PRETTY_FUNCTION__, bytes);
  return static_cast<Tiling*>(const_cast<void*>(tiling));
}

// Before the kernel, which has the entry's name and would hide an entry in an unnamed namespace.
[[gnu::always_inline]] inline void AscsimCallEntry(const ascsim::OperatorPointers& pointers) {
  ASCSIM_CALL_ENTRY(pointers.arguments, static_cast<AscsimScalars*>(pointers.scalars));
}

__global__ ASCSIM_CORES void ASCSIM_WRAPPER(ascsim::OperatorPointers pointers) {
  // A device pass keeps only what its kernels reach.
  asm volatile("" ::"r"(&ascsimLayouts));
  SetSysWorkSpacePtr(pointers.systemWorkspace);
  AscsimCallEntry(pointers);
}

#else

__global__ ASCSIM_CORES void ASCSIM_WRAPPER(ascsim::OperatorPointers /*pointers*/) {}

int main(int /*argc*/, char** argv) {
  return ascsim::RunOperator(argv[1], ascsimLayouts, [](uint32_t blocks, ascsim::OperatorPointers pointers) {
    ascsim::ConfigureLaunch(blocks);
    ASCSIM_WRAPPER(pointers);
  });
}

#endif
