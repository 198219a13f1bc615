#include "tools/cli/builtin_kernels.h"

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

#include "isa/json_reader.h"
#include "tools/session/installation.h"
#include "traces/text/tables.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifest = "kernel.json";

void Override(BuiltinKernel& kernel, JsonReader& reader, const fs::path& folder) {
  if (reader.Has("description")) kernel.description = reader.Text("description");
  if (reader.Has("chip")) kernel.chip = reader.Text("chip");
  if (reader.Has("auto_sync")) kernel.autoSync = reader.Flag("auto_sync");
  if (reader.Has("by")) kernel.by = kGroupingNames[reader.Choose("by", reader.Text("by"), kGroupingNames)];
  if (reader.Has("arguments")) kernel.arguments = reader.Texts("arguments");
  if (reader.Has("defines")) kernel.defines = reader.Texts("defines");
  if (reader.Has("sources")) {
    kernel.sources.clear();
    for (const std::string& source : reader.Texts("sources"))
      kernel.sources.push_back(fs::weakly_canonical(folder / source));
  }
  reader.RejectOtherKeys();
}

std::vector<BuiltinKernel> ReadFolder(const fs::path& relative) {
  const fs::path folder = ThisInstallation().Kernels() / relative;
  const nlohmann::json json = ReadJsonFile(folder / kManifest);
  JsonReader reader(json, folder / kManifest);
  const bool hasVariants = reader.Has("variants");
  BuiltinKernel base{.name = relative};
  Override(base, reader, folder);
  if (!hasVariants) return {base};

  std::vector<BuiltinKernel> kernels;
  JsonReader variants = reader.Object("variants");
  for (const std::string& name : variants.Keys()) {
    JsonReader overrides = variants.Object(name);
    kernels.push_back(base);
    kernels.back().name = relative / name;
    Override(kernels.back(), overrides, folder);
  }
  return kernels;
}

}  // namespace

std::vector<BuiltinKernel> AllBuiltinKernels() {
  const fs::path root = ThisInstallation().Kernels();
  std::vector<BuiltinKernel> kernels;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
    if (entry.path().filename() != kManifest) continue;
    std::ranges::move(ReadFolder(entry.path().parent_path().lexically_relative(root)), std::back_inserter(kernels));
  }
  // As people would: r2 before r10.
  std::ranges::sort(kernels, [](const BuiltinKernel& a, const BuiltinKernel& b) {
    return strverscmp(a.name.c_str(), b.name.c_str()) < 0;
  });
  return kernels;
}

std::optional<BuiltinKernel> FindBuiltinKernel(const std::string& name) {
  if (name.starts_with('/') || name.starts_with('.')) return std::nullopt;
  for (fs::path folder = name; !folder.empty(); folder = folder.parent_path()) {
    std::error_code ignored;
    if (!fs::exists(ThisInstallation().Kernels() / folder / kManifest, ignored)) continue;
    for (const BuiltinKernel& kernel : ReadFolder(folder)) {
      if (kernel.name == name) return kernel;
    }
  }
  return std::nullopt;
}

}  // namespace ascsim
