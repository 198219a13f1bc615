// The Matmul object. It only records what the kernel sets: the library issues the instructions.
#pragma once

#include "ascendc/matmul/internals.h"
#include "ascendc/matmul/types.h"

namespace ascsim::matmul {

#ifdef ASCSIM_HAS_CUBE
constexpr bool kHasCube = true;
#else
constexpr bool kHasCube = false;
#endif

// A served object takes its calls on the vector cores, and any other on the cube core. The other core skips them.
template <bool kServed, class A, class B, class C, class Bias, const auto& kConfig, class Callbacks, Policy kPolicy>
class BasicMatmul {
  template <class T>
  using Global = AscendC::GlobalTensor<T>;
  template <class T>
  using Local = AscendC::LocalTensor<T>;
  using Result = typename C::T;

 public:
  using AType = A;
  using BType = B;
  using CType = C;
  using BiasType = Bias;
  using CallBack = Callbacks;

  BasicMatmul() = default;
  BasicMatmul(const BasicMatmul&) = delete;
  BasicMatmul& operator=(const BasicMatmul&) = delete;
  ~BasicMatmul() {
    if (object_.driver) rt::DestroyMatmul(object_);
  }

  Object* Register() {
    // Not a constant of the class: only the cube core's has the callbacks.
    kind_ = KindOf<A, B, C, Bias, Callbacks>(kConfig, kPolicy);
    kind_.isServed = kIsServed;
    kind_.isDualMaster = kIsDualMaster;
    object_.job.kind = &kind_;
    return &object_;
  }

  // The buffers come from the core's TPipe, of which there is only one.
  void Init(const TCubeTiling* tiling, AscendC::TPipe* /*pipe*/ = nullptr) {
    Register();
    if constexpr (kIsActive) {
      const TCubeTiling copy = tiling ? *tiling : TCubeTiling();
      rt::InitMatmul(object_, tiling ? &copy : nullptr);
    }
  }

  void SetOrgShape(int m, int n, int k) { SetOrgShape(m, n, k, k); }
  void SetOrgShape(int m, int n, int ka, int kb, int kc = 0) {
    Job& job = object_.job;
    const bool isSame = job.orgM == m && job.orgN == n && job.orgKa == ka && job.orgKb == kb && (kc == 0 || kc == n);
    if (!isSame) job.changedBy |= kSetOrgShape;
    job.orgM = m;
    job.orgN = n;
    job.orgKa = ka;
    job.orgKb = kb;
    job.orgKc = kc;
    Forget();
  }
  void SetTail(int m = -1, int n = -1, int k = -1) {
    const Extents before = object_.job.single, &after = object_.job.single;
    SetSingleShape(m, n, k);
    if (after.m != before.m || after.n != before.n || after.k != before.k) object_.job.changedBy |= kSetTail;
  }
  void SetSingleShape(int m, int n, int k) {
    Extents& single = object_.job.single;
    single = {m == -1 ? single.m : m, n == -1 ? single.n : n, k == -1 ? single.k : k};
    Forget();
  }

  void SetTensorA(const Global<typename A::T>& a, bool transposed = false) { Set(kA, a, transposed); }
  void SetTensorA(const Local<typename A::T>& a, bool transposed = false) { Set(kA, a, transposed); }
  void SetTensorB(const Global<typename B::T>& b, bool transposed = false) { Set(kB, b, transposed); }
  void SetTensorB(const Local<typename B::T>& b, bool transposed = false) { Set(kB, b, transposed); }
  void SetTensorA(typename A::T value) { SetScalar(kA, ToWord(value)); }
  void SetTensorB(typename B::T value) { SetScalar(kB, ToWord(value)); }
  template <class Tensor>
  void SetTensorScaleA(const Tensor& scales, bool transposed = false) {
    static_assert(kHasScales<A>, "SetTensorScaleA needs a MatmulTypeWithScale");
    Set(kScaleA, scales, transposed);
  }
  template <class Tensor>
  void SetTensorScaleB(const Tensor& scales, bool transposed = true) {
    static_assert(kHasScales<B>, "SetTensorScaleB needs a MatmulTypeWithScale");
    Set(kScaleB, scales, transposed);
  }
  void SetSparseIndex(const Global<uint8_t>& index) { Set(kSparseIndex, index, true); }

  void SetBias(const Global<typename Bias::T>& bias) {
    if (ConfigIn(kConfig).enableSetBias) Set(kBias, bias);
  }
  void SetBias(const Local<typename Bias::T>& bias) {
    if (ConfigIn(kConfig).enableSetBias) Set(kBias, bias);
  }
  void DisableBias() { object_.job.inputs[kBias].data = {}; }
  void ClearBias() { DisableBias(); }

  void SetQuantScalar(uint64_t parameter) {
    object_.job.quantScalar = parameter;
    object_.job.hasQuantScalar = true;
    object_.job.inputs[kQuantVector].data = {};
  }
  void SetQuantVector(const Global<uint64_t>& parameters) { Set(kQuantVector, parameters); }
  void SetQuantVector(const Local<uint64_t>& parameters) { Set(kQuantVector, parameters); }

  template <class Parameter>
  void SetAntiQuantScalar(const Parameter& /*offset*/, const Parameter& /*scale*/) {
    rt::Unsupported("SetAntiQuantScalar is for the 310P, whose Matmul is not simulated");
  }
  template <class Tensor>
  void SetAntiQuantVector(const Tensor& /*offsets*/, const Tensor& /*scales*/) {
    rt::Unsupported("SetAntiQuantVector is for the 310P, whose Matmul is not simulated");
  }
  AscendC::MatrixOffset GetOffsetC() { rt::Unsupported("GetOffsetC is reserved, and no chip has it"); }

  void SetHF32(bool enabled = false, int32_t transMode = 0) {
    object_.job.hf32 = enabled;
    object_.job.hf32TransMode = transMode == 1;
  }
  void SetBatchNum(int32_t batchA, int32_t batchB) { batch_ = {uint32_t(batchA), uint32_t(batchB)}; }
  void SetSubBlockIdx(uint8_t subBlock) { object_.job.subBlock = subBlock; }
  uint8_t GetSubBlockIdx() const { return kServed ? ThisCore().subBlock : object_.job.subBlock; }
  void SetUserDefInfo(uint64_t info) { object_.job.userInfo = info; }
  void SetSelfDefineData(uint64_t data) {
    object_.job.userData = data;
    object_.job.changedBy |= kSetSelfDefineData;
  }

  template <class T>
  void SetWorkspace(const Global<T>& workspace) {
    object_.job.workspace = OperandOf(workspace);
  }
  template <class T>
  void SetWorkspace(const T* workspace, int elements) {
    const auto begin = reinterpret_cast<Address>(workspace);
    object_.job.workspace = {begin, begin + BytesOfElements<T>(elements)};
  }
  // The sequences here need no room in UB.
  void SetLocalWorkspace(const Local<uint8_t>& /*workspace*/) {}

  template <bool kSync = true>
  bool Iterate(bool accumulates = false) {
    return Run({Call::Iterate, kSync, {}, accumulates}) != 0;
  }
  template <bool kSync = true, class T>
  bool Iterate(bool accumulates, const Local<T>& sums) {
    return Run({Call::Iterate, kSync, OutputTo(sums), accumulates}) != 0;
  }

  template <bool kSync = true>
  void GetTensorC(const Global<Result>& c, uint8_t atomic = 0, bool sequential = false) {
    Run({Call::GetTensorC, kSync, OutputTo(c, atomic, sequential)});
  }
  template <bool kSync = true, bool kPads = false>
  void GetTensorC(const Local<Result>& c, uint8_t atomic = 0, bool sequential = false, uint32_t /*height*/ = 0,
                  uint32_t /*width*/ = 0, uint32_t /*srcGap*/ = 0, uint32_t /*dstGap*/ = 0) {
    if (kPads) rt::Unsupported("the deprecated doPad of GetTensorC is not simulated");
    Run({Call::GetTensorC, kSync, OutputTo(c, atomic, sequential)});
  }
  template <bool kSync = true>
  void GetTensorC(const Global<Result>& c, const Local<Result>& local, uint8_t atomic = 0, bool sequential = false) {
    GetTensorC<kSync>(c, atomic, sequential);
    GetTensorC<kSync>(local, 0, sequential);
  }
  // The next block of an asynchronous Iterate, where it lies in the workspace.
  template <bool kSync = true>
  Global<Result> GetTensorC(uint8_t atomic = 0, bool sequential = false) {
    return TensorAt(Run({Call::GetTensorC, kSync, {{}, atomic, sequential}}));
  }
  void AsyncGetTensorC(const Local<Result>& c) { GetTensorC<false>(c); }
  void WaitGetTensorC() { Run({Call::WaitGetTensorC}); }

  template <bool kSync = true>
  void IterateAll(const Global<Result>& c, uint8_t atomic = 0, bool sequential = false, bool willWait = false,
                  bool isFake = false) {
    Run({Call::IterateAll, kSync, OutputTo(c, atomic, sequential), false, willWait, isFake});
  }
  template <bool kSync = true>
  void IterateAll(const Local<Result>& c, uint8_t atomic = 0) {
    Run({Call::IterateAll, kSync, OutputTo(c, atomic)});
  }
  void WaitIterateAll() { Run({Call::Wait}); }

  // The vector cores' form.
  template <bool kSync = true, bool kWillWait = false, class Tensor, bool kOn = kServed, std::enable_if_t<kOn, int> = 0>
  void IterateBatch(const Tensor& c, uint32_t batchA, uint32_t batchB, bool sequential, uint32_t strideA = 0,
                    uint32_t strideB = 0, uint32_t strideC = 0, bool accumulates = false, uint8_t atomic = 0) {
    Run({Call::IterateBatch,
         kSync,
         OutputTo(c, atomic, sequential),
         accumulates,
         kWillWait,
         false,
         {batchA, batchB, 1, strideA, strideB, strideC}});
  }
  // The cube core's form.
  template <class Tensor, bool kOn = !kServed, std::enable_if_t<kOn, int> = 0>
  void IterateBatch(const Tensor& c, bool accumulates, uint8_t atomic, bool sequential, uint32_t strideA = 0,
                    uint32_t strideB = 0, uint32_t strideC = 0) {
    Run({Call::IterateBatch,
         true,
         OutputTo(c, atomic, sequential),
         accumulates,
         false,
         false,
         {batch_.a, batch_.b, 1, strideA, strideB, strideC}});
  }
  template <bool kSync = true, bool kWillWait = false>
  void IterateNBatch(uint32_t rounds, uint32_t batchA, uint32_t batchB, bool sequential, uint32_t strideA = 0,
                     uint32_t strideB = 0, uint32_t strideC = 0) {
    Run({Call::IterateBatch,
         kSync,
         {object_.job.workspace, 0, sequential},
         false,
         kWillWait,
         false,
         {batchA, batchB, rounds, strideA, strideB, strideC, true}});
  }
  template <bool kSync = true>
  Global<Result> GetBatchTensorC(uint32_t batchA, uint32_t batchB, bool /*reserved*/ = false) {
    return TensorAt(Run({Call::GetBatchTensorC, kSync, {}, false, false, false, {batchA, batchB}}));
  }
  template <bool kSync = true>
  void GetBatchTensorC(const Local<Result>& c, uint32_t batchA, uint32_t batchB, bool /*reserved*/ = false) {
    Run({Call::GetBatchTensorC, kSync, OutputTo(c), false, false, false, {batchA, batchB}});
  }
  template <bool kSync = true, class... Arguments>
  auto GetBatchC(const Arguments&... arguments) {
    return GetBatchTensorC<kSync>(arguments...);
  }
  void WaitIterateBatch() { Run({Call::Wait}); }

  void End() {
    Run({Call::End});
    Forget();
  }

  static constexpr bool kIsServed = kServed && ASCSIM_ARCH != 2002;
  static constexpr bool kIsDualMaster = kIsServed && ConfigIn(kConfig).enableMixDualMaster;

 private:
  static constexpr bool kIsActive = kHasCube != kIsServed || kIsDualMaster;

  template <class T>
  static bool BypassesL2(const Global<T>& tensor) {
    return tensor.BypassesL2();
  }
  template <class T>
  static bool BypassesL2(const Local<T>& /*tensor*/) {
    return false;
  }

  template <class Tensor>
  static Output OutputTo(const Tensor& tensor, uint8_t atomic = 0, bool sequential = false) {
    return {OperandOf(tensor), atomic, sequential, BypassesL2(tensor)};
  }

  static Global<Result> TensorAt(Address address) {
    Global<Result> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<Result*>(address));
    return tensor;
  }

  template <class Tensor>
  void Set(Role role, const Tensor& tensor, bool transposed = false) {
    Input& input = object_.job.inputs[role];
    input = {OperandOf(tensor), transposed, BypassesL2(tensor), false, 0, input.version + 1};
    if (role == kA || role == kB) object_.restarts = true;
  }

  void SetScalar(Role role, uint64_t bits) {
    Input& input = object_.job.inputs[role];
    input = {{}, false, false, false, 0, input.version + 1, true, bits};
    object_.restarts = true;
  }

  void Forget() {
    for (Input& input : object_.job.inputs) ++input.version;
    object_.restarts = true;
  }

  uint64_t Run([[maybe_unused]] const Command& command) {
    if constexpr (!kIsActive) {
      return 0;
    } else if constexpr (!kHasCube) {
      return rt::CrossCoreRequest(object_, command);
    } else {
      return rt::IssueOnCube(object_, command);
    }
  }

  Kind kind_;
  Object object_;
  Batch batch_;
};

// What REGIST_MATMUL_OBJ leaves in its scope. On a vector core, its end tells the cube core that no more will be asked.
class Registration {
 public:
  template <class... Arguments>
  Registration(AscendC::TPipe* /*pipe*/, const void* /*systemWorkspace*/, Arguments&&... objectsAndTilings) {
    Add(objectsAndTilings...);
  }
  Registration(const Registration&) = delete;
  Registration& operator=(const Registration&) = delete;
  ~Registration() {
    if (!kHasCube && isServed_) rt::CrossCoreLeave();
  }

  // The cube core has done all that its vector cores asked for, and skips the rest of the function.
  bool HasServed() const { return kHasCube && isServed_; }

 private:
  static constexpr uint32_t kMaxObjects = 4;

  // The tiling may come as a void pointer.
  template <class Matmul, class Pointer, class... Rest>
  void Add(Matmul& matmul, const Pointer& tiling, Rest&... rest) {
    static_assert(sizeof...(Rest) < 2 * kMaxObjects, "REGIST_MATMUL_OBJ takes at most four Matmul objects");
    matmul.Init(static_cast<const TCubeTiling*>(tiling));
    if constexpr (sizeof...(Rest) == 0) {
      Add(matmul);
    } else {
      objects_[count_++] = matmul.Register();
      Add(rest...);
    }
  }

  // The last one.
  template <class Matmul>
  void Add(Matmul& matmul) {
    objects_[count_++] = matmul.Register();
    isServed_ = Matmul::kIsServed && !(kHasCube && Matmul::kIsDualMaster);
    if constexpr (Matmul::kIsServed && kHasCube) {
      if (isServed_) rt::IssueOnCubeWhenAsked(objects_, count_);
    } else if constexpr (Matmul::kIsServed) {
      rt::CrossCoreJoin(objects_, count_);
    }
  }

  Object* objects_[kMaxObjects] = {};
  uint32_t count_ = 0;
  bool isServed_ = false;
};

#ifdef ASCENDC_CUBE_ONLY
constexpr bool kServesByDefault = false;
#else
constexpr bool kServesByDefault = true;
#endif

}  // namespace ascsim::matmul

namespace AscendC {

template <class A, class B, class C, class Bias = C, const auto& kConfig = CFG_NORM,
          class Callbacks = MatmulCallBackFunc<>,
          template <const auto&, class...> class Policy = Impl::Detail::MatmulPolicy>
using MatmulImpl =
    ascsim::matmul::BasicMatmul<false, A, B, C, Bias, kConfig, Callbacks,
                                ascsim::matmul::PolicyCheck<Policy<kConfig, void, A, B, C, Bias>>::kValue>;

template <class A, class B, class C, class Bias = C, const auto& kConfig = CFG_NORM,
          class Callbacks = MatmulCallBackFunc<>,
          template <const auto&, class...> class Policy = Impl::Detail::MatmulPolicy>
using Matmul = ascsim::matmul::BasicMatmul<ascsim::matmul::kServesByDefault, A, B, C, Bias, kConfig, Callbacks,
                                           ascsim::matmul::PolicyCheck<Policy<kConfig, void, A, B, C, Bias>>::kValue>;

}  // namespace AscendC

namespace matmul = AscendC;

#define REGIST_MATMUL_OBJ(...)                                          \
  const ::ascsim::matmul::Registration ascsimRegistration(__VA_ARGS__); \
  if (ascsimRegistration.HasServed()) return
#define MATMUL_POLICY_DEFAULT_OF(Default)   \
  template <const auto& = MM_CFG, class...> \
  class MATMUL_POLICY = AscendC::Impl::Detail::Default
#define REGIST_MATMUL_OBJ_STATIC REGIST_MATMUL_OBJ
#define REGIST_CUBE_OBJ REGIST_MATMUL_OBJ
