// The end of a source generated from a manifest: the kernel that calls the operator's entry, and the host's main.
// That source defines ASCSIM_WRAPPER (the kernel's name), ASCSIM_CORES (its qualifier) and ASCSIM_CALL_ENTRY.
#pragma once

#ifdef __NPU_DEVICE__

__global__ ASCSIM_CORES void ASCSIM_WRAPPER(ascsim::OperatorPointers pointers) {
  // A device pass keeps only what its kernels reach.
  asm volatile("" ::"r"(&ascsimLayouts));
  SetSysWorkSpacePtr(pointers.systemWorkspace);
  ASCSIM_CALL_ENTRY(pointers.arguments, static_cast<AscsimScalars*>(pointers.scalars));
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
