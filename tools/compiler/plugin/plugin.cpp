#include "tools/compiler/plugin/plugin.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>

#include "tools/compiler/plugin/simt_threads.h"

namespace ascsim::plugin {
namespace {

using namespace llvm;

cl::opt<std::string> pass("ascsim-pass");
cl::opt<std::string> unit("ascsim-unit");
cl::list<std::string> libraryFolders("ascsim-library");
cl::opt<std::string> neededPassesFile("ascsim-needed-passes");
cl::opt<unsigned> arch("ascsim-arch");
cl::opt<unsigned> kernelFlags("ascsim-kernel-flags");
cl::opt<bool> relocatable("ascsim-relocatable");
cl::opt<bool> simtKernels("ascsim-simt-kernels");

Settings CurrentSettings() {
  return {pass,        unit,       {libraryFolders.begin(), libraryFolders.end()}, neededPassesFile, arch, kernelFlags,
          relocatable, simtKernels};
}

struct Separate : PassInfoMixin<Separate> {
  static PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
    Qualifiers qualifiers = TakeQualifiers(module);
    for (Function* kernel : qualifiers.kernels) {
      if (simtKernels) qualifiers.types[kernel] = KernelType::Vector;
    }
    (pass == "host" ? MakeLaunchStubs : ExtractDeviceCode)(module, qualifiers, CurrentSettings());
    return PreservedAnalyses::none();
  }
};

struct FinishDeviceCode : PassInfoMixin<FinishDeviceCode> {
  static PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
    const Settings settings = CurrentSettings();
    GatherCoreData(module);
    InstrumentThreads(module, settings);
    Instrument(module, settings);
    CompleteKernelCode(module, settings);
    return PreservedAnalyses::none();
  }
};

void RegisterPasses(PassBuilder& builder) {
  builder.registerPipelineStartEPCallback([](ModulePassManager& passes, OptimizationLevel) {
    passes.addPass(Separate());
    passes.addPass(GlobalDCEPass());
  });
  builder.registerOptimizerLastEPCallback([](ModulePassManager& passes, OptimizationLevel) {
    if (pass == "host") return;
    passes.addPass(GlobalDCEPass());
    passes.addPass(FinishDeviceCode());
  });
}

}  // namespace
}  // namespace ascsim::plugin

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "ascsim", "1", ascsim::plugin::RegisterPasses};
}
