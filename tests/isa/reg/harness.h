// Runs a vector function on seeded inputs, and compares the registers that it shows with plain C++.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>

#include "acl/acl.h"
#include "kernel_operator.h"

using namespace AscendC;
using namespace AscendC::Reg;

struct Inputs {
  float x[128], y[128], positive[128];
  half h[256], g[256];
  alignas(32) uint8_t a[2048], b[2048];
  alignas(32) uint8_t mask[64];
};

constexpr uint32_t kSlots = 96;
constexpr uint8_t kUntouched = 0x5A;

// Hands out one slot of 256 bytes after another.
struct Outputs {
  template <class T>
  __simd_callee__ T* Slots(uint32_t count = 1) {
    next += count * 256;
    return reinterpret_cast<T*>(next - count * 256);
  }
  template <class T, const RegTrait& kTrait>
  __simd_callee__ void Show(RegTensor<T, kTrait>& value) {
    StoreAlign(Slots<T>(kTrait.REG_NUM), value, CreateMask<T, MaskPattern::ALL, kTrait>());
  }
  __simd_callee__ void Show(MaskReg& mask) { StoreAlign(Slots<uint8_t>(), mask); }

  __ubuf__ uint8_t* next;
};

template <class T, const RegTrait& kTrait = RegTraitNumOne>
__simd_callee__ RegTensor<T, kTrait> Loaded(void* address) {
  RegTensor<T, kTrait> value;
  LoadAlign(value, static_cast<T*>(address));
  return value;
}

// Its bits are known only when the function runs.
__simd_callee__ inline MaskReg RandomMask(Inputs* in) {
  MaskReg mask;
  LoadAlign(mask, in->mask);
  return mask;
}

template <auto kFunction>
__global__ __vector__ void RunOnCore(GM_ADDR inputs, GM_ADDR outputs) {
  GlobalTensor<uint8_t> inGm, outGm;
  inGm.SetGlobalBuffer(inputs);
  outGm.SetGlobalBuffer(outputs);
  LocalTensor<uint8_t> in(TPosition::VECIN, 0, sizeof(Inputs)), out(TPosition::VECOUT, 0x8000, kSlots * 256);
  DataCopy(in, inGm, sizeof(Inputs));
  DataCopy(out, outGm, kSlots * 256);
  SetFlag<HardEvent::MTE2_V>(0);
  WaitFlag<HardEvent::MTE2_V>(0);
  SetCtrlSpr<60, 60>(0);
  SetVectorMask<half>(0x0123456789ABCDEF, 0xF0E1D2C3B4A59687);
  asc_vf_call<kFunction>((Inputs*)in.GetPhyAddr(), Outputs{(uint8_t*)out.GetPhyAddr()});
  ResetMask();
  SetFlag<HardEvent::V_MTE3>(0);
  WaitFlag<HardEvent::V_MTE3>(0);
  DataCopy(outGm, out, kSlots * 256);
}

class Check {
 public:
  explicit Check(uint32_t seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<float> real(-8, 8);
    for (int i = 0; i < 128; ++i) in.x[i] = real(random), in.y[i] = real(random), in.positive[i] = 8.5F + real(random);
    for (int i = 0; i < 256; ++i) in.h[i] = real(random), in.g[i] = real(random);
    for (int i = 0; i < 2048; ++i) in.a[i] = random(), in.b[i] = random();
    for (uint8_t& byte : in.mask) byte = random();
    aclrtSetDevice(0);
    aclrtMalloc(&inGm_, sizeof in, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMalloc(&outGm_, sizeof out_, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(inGm_, sizeof in, &in, sizeof in, ACL_MEMCPY_HOST_TO_DEVICE);
  }

  template <auto kFunction>
  void Run() {
    aclrtMemset(outGm_, sizeof out_, kUntouched, sizeof out_);
    RunOnCore<kFunction><<<1, nullptr, nullptr>>>(static_cast<uint8_t*>(inGm_), static_cast<uint8_t*>(outGm_));
    aclrtSynchronizeStream(nullptr);
    aclrtMemcpy(out_, sizeof out_, outGm_, sizeof out_, ACL_MEMCPY_DEVICE_TO_HOST);
    next_ = out_;
  }

  template <class T>
  T A(int i) const {
    return Element<T>(in.a, i);
  }
  template <class T>
  T B(int i) const {
    return Element<T>(in.b, i);
  }
  bool Bit(int i) const { return in.mask[i / 8] >> (i % 8) & 1; }
  template <class T>
  static T Untouched() {
    return ascsim::FromWord<T>(kUntouched * 0x0101010101010101ULL);
  }

  template <class T, class Reference>
  void Exactly(const char* name, Reference reference, int slots = 1) {
    Compare(name, slots, slots * 256 / sizeof(T), [&](int i) {
      const T expected = static_cast<T>(reference(i));
      return std::memcmp(&expected, next_ + i * sizeof(T), sizeof(T)) == 0;
    });
  }
  template <class T, class Reference>
  void Nearly(const char* name, Reference reference, int slots = 1) {
    Compare(name, slots, slots * 256 / sizeof(T), [&](int i) {
      const double expected = reference(i);
      return std::abs(float(Element<T>(next_, i)) - expected) <= (sizeof(T) == 2 ? 2e-3 : 4e-7) * std::abs(expected);
    });
  }
  template <class Reference>
  void Mask(const char* name, Reference reference) {
    Compare(name, 1, 256, [&](int i) { return (next_[i / 8] >> (i % 8) & 1) == bool(reference(i)); });
  }

  int Finish() const {
    std::printf("%d checked, %d wrong\n", checked_, wrong_);
    return wrong_ != 0;
  }

  Inputs in;

 private:
  template <class T>
  static T Element(const uint8_t* bytes, int i) {
    T value;
    std::memcpy(static_cast<void*>(&value), bytes + i * sizeof(T), sizeof(T));
    return value;
  }

  template <class IsRight>
  void Compare(const char* name, int slots, int count, IsRight isRight) {
    int i = 0;
    while (i < count && isRight(i)) ++i;
    if (i < count) std::printf("%s is wrong at %d\n", name, i);
    wrong_ += i < count;
    ++checked_;
    next_ += slots * 256;
  }

  void* inGm_ = nullptr;
  void* outGm_ = nullptr;
  uint8_t out_[kSlots * 256];
  const uint8_t* next_ = out_;
  int checked_ = 0;
  int wrong_ = 0;
};
