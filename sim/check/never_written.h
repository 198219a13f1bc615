// Follows never-written data through computation, and reports it where it reaches GM or the scalar unit.
//
// No instruction needs a rule of its own for this. One that reads such bytes runs a second time on a twin memory in
// which they hold other garbage; the result bytes that differ are those that depend on them.
#pragma once

#include <unordered_map>

#include "isa/machine.h"
#include "sim/check/shadow.h"

namespace ascsim {

class NeverWrittenCheck {
 public:
  NeverWrittenCheck(Environment& environment, Shadows& shadows);

  void BeginLaunch() {
    origins_.clear();
    maskBytes_.clear();
  }

  static bool IsTracked(const Access& access) { return access.Where() < Space::Mailbox; }
  [[gnu::always_inline]] bool IsWritten(const Core& core, const Access& access) {
    const ByteSet& written = shadows_.Of(core, access.Where()).written;
    if (access.footprint.shape.IsOneRun()) [[likely]]
      return written.HasAll(OffsetsOf(access.footprint.Hull()));
    if (written.HasHullOf(access.footprint)) return true;
    bool all = true;
    access.footprint.ForEachOfManyRuns([&](Interval run) { all = all && written.HasAll(OffsetsOf(run)); });
    return all;
  }
  void MarkWritten(const Core& core, const Access& access) {
    ByteSet& written = shadows_.Of(core, access.Where()).written;
    if (!access.footprint.shape.IsOneRun() && written.HasHullOf(access.footprint)) return;
    access.footprint.ForEachRun([&](Interval run) { written.Add(OffsetsOf(run)); });
  }

  // For an instruction that reads never-written bytes, or might: Begin, Observe before each access that its plan lacks,
  // and End.
  void Begin(const Execution& execution);
  void Observe(const Access& access);
  void End();

  void ReportScalarLoad(const Core& core, const Access& access, PlaceId place);
  void ReportThreadLoad(const Core& core, const Access& access);

 private:
  enum class Reader : uint8_t { CopyToGm, Scalar, Threads };
  struct Origin {
    PlaceId place = 0;  // The instruction that read bytes which nothing had written.
    Interval bytes;
  };
  struct Taint {
    Origin origin;
    Interval bytes;
    uint64_t count = 0;
  };
  class Twin final : public Machine {
   public:
    explicit Twin(NeverWrittenCheck& check) : check_(check) {}
    bool Touch(const Access& access) override;
    const Cost& CostOf(const Opcode& /*opcode*/, DataType /*type*/) override { return free_; }

   private:
    NeverWrittenCheck& check_;
    Cost free_;
  };
  static constexpr uint32_t kCopyUnit = 256;
  struct TwinMemory {
    explicit TwinMemory(uint32_t size) : bytes(size), copiedFor(size / kCopyUnit + 1) {}
    Mapping<std::byte> bytes;
    Mapping<uint64_t> copiedFor;  // For each unit, the number of the latest instruction that needed it.
  };
  // A byte of a comparison's result serves eight lanes, and only some of them may be garbage.
  struct MaskByte {
    std::byte real, twin;
  };

  Taint Trace(const Core& core, const Access& access, PlaceId place);
  void CopyToTwin(const Access& access);
  void CopyToTwin(Space space, Interval offsets);
  void CompareWithTwin(const Access& access);
  void Report(const Core& core, const Taint& taint, PlaceId place, Reader reader);

  Environment& environment_;
  Shadows& shadows_;
  std::array<std::unique_ptr<TwinMemory>, kLocalSpaceCount> twinMemories_;
  Twin twin_{*this};
  std::unordered_map<PlaceId, Origin> origins_;  // By the instruction that passed the garbage on.

  std::unordered_map<const std::byte*, MaskByte> maskBytes_;  // By where the real one lies.

  const Execution* execution_ = nullptr;
  uint64_t instructions_ = 0;
  std::vector<Access> writes_;
  Taint taint_;
  bool writesGm_ = false;
};

}  // namespace ascsim
