// The host program of an operator: puts a manifest's data in GM, launches, and judges the outputs.
#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <set>

#include "acl/acl.h"
#include "ascsim/control/resources.h"
#include "ascsim/operator_launch.h"
#include "ascsim/runtime.h"
#include "sim/runtime/simulator.h"
#include "tools/operator/verdict.h"
#include "tools/session/outputs.h"

namespace ascsim {
namespace {

bool IsGiven(const TensorContents& contents) { return !std::holds_alternative<std::monostate>(contents); }

// The framework gives a tensor whole blocks, and operators count on that for their last DataCopy.
uint8_t* AllocateOnDevice(uint64_t bytes) {
  void* memory = nullptr;
  if (aclrtMalloc(&memory, RoundUp(std::max<uint64_t>(bytes, 1), kBlockBytes), ACL_MEM_MALLOC_HUGE_FIRST) !=
      ACL_SUCCESS) {
    throw std::runtime_error("the operator's data does not fit the device");
  }
  return static_cast<uint8_t*>(memory);
}

template <class T>
uint8_t* CopyToDevice(const std::vector<T>& elements) {
  const size_t bytes = elements.size() * sizeof(T);
  uint8_t* memory = AllocateOnDevice(bytes);
  aclrtMemcpy(memory, bytes, elements.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE);
  return memory;
}

// As ListTensorDesc reads it.
std::vector<uint64_t> ListDescriptor(const OperatorArgument& list, const std::vector<uint8_t*>& tensors) {
  std::vector<uint64_t> words = {0};
  for (uint64_t index = 0; index < tensors.size(); ++index) {
    const std::vector<size_t>& shape = list.tensors[index].shape;
    words.push_back(index << 32 | shape.size());
    words.insert(words.end(), shape.begin(), shape.end());
    if (shape.empty()) words.push_back(UINT32_MAX);
  }
  words[0] = words.size() * sizeof(uint64_t);
  for (const uint8_t* tensor : tensors) words.push_back(reinterpret_cast<uint64_t>(tensor));
  return words;
}

void RequireNoOverflow(const std::string& name, DataType type, const std::vector<ManifestNumber>& numbers,
                       const TensorBytes& bytes) {
  const TensorSpec values{name, PartTypeOf(type), {numbers.size()}};
  TensorNumbers stored(values, bytes.data());
  for (size_t index = 0; index < numbers.size(); ++index) {
    if (std::isfinite(stored[index]) || !std::isfinite(numbers[index])) continue;
    throw std::runtime_error(
        fmt::format("{} is {}, which cannot hold {}", name, NameOf(type), static_cast<double>(numbers[index])));
  }
}

// `role` starts a field's name in messages.
TensorBytes StructBytes(const std::string& role, const std::vector<FieldValue>& values, const StructLayout& layout) {
  TensorBytes whole(layout.bytes);
  for (size_t index = 0; index < values.size(); ++index) {
    const FieldValue& value = values[index];
    const FieldLayout& field = layout.fields[index];
    const std::string name = role + value.path;
    if (field.arrayLength == 0 && value.isList) throw std::runtime_error(name + " takes one value, not a list");
    if (field.arrayLength != 0 && (!value.isList || value.numbers.size() > field.arrayLength)) {
      throw std::runtime_error(fmt::format("{} takes a list of up to {} values", name, field.arrayLength));
    }
    const TensorBytes bytes = EncodeNumbers(name, field.type, value.numbers);
    RequireNoOverflow(name, field.type, value.numbers, bytes);
    if (field.offset + bytes.size() > whole.size()) throw std::runtime_error(name + " lies past the struct's end");
    std::ranges::copy(bytes, whole.data() + field.offset);
  }
  return whole;
}

// What the kernel's own idea of its tiling is held against.
struct GivenTiling {
  std::string manifest;
  std::string name;
  const void* address = nullptr;
  size_t bytes = 0;
  std::set<std::string> warnedOf;
} givenTiling;

class OperatorRun {
 public:
  OperatorRun(const char* file, const OperatorLayouts& layouts)
      : manifest_(ReadManifest(file)), scalars_(StructBytes("the scalar ", manifest_.scalars, layouts.scalars)) {
    aclrtSetDevice(0);
    for (const OperatorArgument& argument : manifest_.arguments) AddArgument(argument);
    if (manifest_.workspaceBytes) {
      // As in the vendor's framework, the entry gets the part after the library's.
      const uint64_t reserved = SystemWorkspaceBytes(CurrentSimulator().Chip().arch);
      systemWorkspace_ = AllocateOnDevice(reserved + *manifest_.workspaceBytes);
      pointers_.push_back(systemWorkspace_ + reserved);
    }
    if (!manifest_.tilingStruct.empty()) {
      pointers_.push_back(CopyToDevice(StructBytes("the tiling field ", manifest_.tiling, layouts.tiling)));
      givenTiling = {file, manifest_.tilingStruct, pointers_.back(), layouts.tiling.bytes};
    }
  }

  bool Passes(OperatorLauncher launch) {
    CurrentSimulator().AddListener(writers_);
    launch(manifest_.blocks, {pointers_.data(), scalars_.data(), systemWorkspace_});
    bool passes = true;
    for (const Result& result : results_) {
      if (!result.tensor->save.empty()) SaveTensor(*result.tensor, result.memory);
      if (!IsGiven(result.tensor->expected)) continue;
      const OutputVerdict verdict = JudgeOutput(*result.tensor, reinterpret_cast<Address>(result.memory),
                                                result.expected, writers_, CurrentSimulator().AllPlaces());
      std::fputs(verdict.text.c_str(), stdout);
      RecordOutput(verdict.record);
      passes &= verdict.record.wrong == 0;
    }
    if (!judges_) std::puts("No output has an \"expect\", so the results were not checked.");
    return passes;
  }

 private:
  struct Result {
    const TensorSpec* tensor;
    uint8_t* memory;
    TensorBytes expected;
  };

  void AddArgument(const OperatorArgument& argument) {
    std::vector<uint8_t*> tensors;
    for (const TensorSpec& tensor : argument.tensors) {
      uint8_t* memory = argument.sameAs ? tensors_[*argument.sameAs][tensors.size()]
                                        : CopyToDevice(BytesOfTensor(tensor, tensor.data));
      tensors.push_back(memory);
      results_.push_back({&tensor, memory});
      if (!IsGiven(tensor.expected)) continue;
      results_.back().expected = BytesOfTensor(tensor, tensor.expected);
      writers_.Watch(reinterpret_cast<Address>(memory), tensor.type, tensor.Elements());
      judges_ = true;
    }
    pointers_.push_back(argument.isList   ? CopyToDevice(ListDescriptor(argument, tensors))
                        : tensors.empty() ? nullptr
                                          : tensors[0]);
    tensors_.push_back(tensors);
  }

  Manifest manifest_;
  TensorBytes scalars_;
  std::vector<std::vector<uint8_t*>> tensors_;  // Of each argument.
  std::vector<uint8_t*> pointers_;
  uint8_t* systemWorkspace_ = nullptr;
  std::vector<Result> results_;
  LastWriters writers_;
  bool judges_ = false;
};

}  // namespace

void rt::ViewOtherTiling(const void* address, const char* signature, size_t bytes) {
  if (address != givenTiling.address) return;
  std::string name = std::strchr(signature, '=') + std::strlen("= ");
  name.pop_back();
  // Template arguments can describe a whole computation.
  constexpr size_t kLongestName = 100;
  if (name.size() > kLongestName && name.ends_with('>')) name = name.substr(0, name.find('<')) + "<...>";
  const std::string cause = fmt::format(R"(the kernel reads its tiling as {}, but "struct" in {} is {})", name,
                                        givenTiling.manifest, givenTiling.name);
  if (bytes > givenTiling.bytes)
    Unsupported("%s, which has only %zu of those %zu B", cause.c_str(), givenTiling.bytes, bytes);
  // Two structs may well have one layout.
  if (givenTiling.warnedOf.insert(name).second) fmt::print(stderr, "ascsim: warning: {}\n", cause);
}

int RunOperator(const char* manifest, const OperatorLayouts& layouts, OperatorLauncher launch) {
  try {
    return OperatorRun(manifest, layouts).Passes(launch) ? 0 : 1;
  } catch (const std::bad_alloc&) {
    EndProgram({LaunchOutcome::Status::CouldNotRun, fmt::format("{}: its tensors do not fit in memory", manifest)});
  } catch (const std::exception& error) {
    EndProgram({LaunchOutcome::Status::CouldNotRun, fmt::format("{}: {}", manifest, error.what())});
  }
}

}  // namespace ascsim
