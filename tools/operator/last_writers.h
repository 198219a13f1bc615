// Remembers which instruction last wrote each element of the tensors that it is told to watch.
#pragma once

#include <map>

#include "isa/data_type.h"
#include "isa/events.h"
#include "isa/plan.h"

namespace ascsim {

class LastWriters : public Listener {
 public:
  struct Writer {
    std::string instruction;
    PlaceId place = 0;
    CoreId core = 0;
    Cycle done = 0;

    bool operator==(const Writer&) const = default;
  };

  void Watch(Address begin, DataType type, uint64_t elements) {
    const uint64_t elementBytes = BytesOf(type);
    const uint64_t bytes = BytesOf(type, elements);
    watched_[begin] = {{begin, begin + bytes}, elementBytes, std::vector<uint32_t>(bytes / elementBytes)};
  }

  // Null if nothing wrote that byte of the tensor at `begin`.
  const Writer* Find(Address begin, uint64_t offset) const {
    const Watched& tensor = watched_.at(begin);
    const uint32_t writer = tensor.writers[offset / tensor.elementBytes];
    return writer == 0 ? nullptr : &writers_[writer];
  }
  const std::string& CoreName(CoreId core) const { return cores_[core].name; }

  void OnLaunchBegin(const LaunchInfo& launch) override { cores_ = launch.cores; }

  void OnInstruction(const InstructionEvent& event) override {
    if (event.plan == nullptr) return;
    for (const Access& access : event.plan->accesses) {
      if (access.Writes() && access.Where() == Space::Gm)
        Add({event.name, event.place, event.core, event.done}, access.footprint);
    }
  }

  void OnThreadStore(const ThreadStoreEvent& event) override {
    Add({"a thread", event.place, event.core, event.time}, {event.bytes.begin, {event.bytes.Size()}});
  }

 private:
  struct Watched {
    Interval bytes;
    uint64_t elementBytes = 1;
    std::vector<uint32_t> writers;
  };

  void Add(const Writer& writer, const Footprint& footprint) {
    const auto above = watched_.upper_bound(footprint.address);
    if (above == watched_.begin() || footprint.address >= std::prev(above)->second.bytes.end) return;
    if (writers_.back() != writer) writers_.push_back(writer);
    footprint.ForEachRun([&](Interval run) { Note(std::prev(above)->second, run); });
  }

  // The events of different cores do not come in order of time.
  void Note(Watched& tensor, Interval run) const {
    run = run.Intersect(tensor.bytes);
    for (Address address = run.begin; address < run.end; address += tensor.elementBytes) {
      uint32_t& writer = tensor.writers[(address - tensor.bytes.begin) / tensor.elementBytes];
      if (writers_[writer].done <= writers_.back().done) writer = static_cast<uint32_t>(writers_.size() - 1);
    }
  }

  std::map<Address, Watched> watched_;
  std::vector<Writer> writers_ = {Writer{}};
  std::vector<CoreInfo> cores_;
};

}  // namespace ascsim
