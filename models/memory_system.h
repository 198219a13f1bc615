// The path to GM, which all cores share. Transfers in flight flow at speeds that divide the bandwidth of L2 and of HBM
// fairly. They meet here in SystemC time, so their durations do not depend on how far any core has run ahead.
#pragma once

#include <queue>
#include <vector>

#include "models/bandwidth.h"
#include "models/environment.h"
#include "models/l2_cache.h"
#include "models/sliced_work.h"
#include "models/systemc_time.h"

namespace ascsim {

class MemorySystem : public sc_core::sc_module {
 public:
  class Client {
   public:
    virtual ~Client() = default;
    virtual void OnTransferred(const Duration& duration, uint64_t movedBytes, uint64_t hbmBytes) = 0;

   private:
    friend MemorySystem;
    Cycle fillingUntil_ = 0;  // The lines that its latest transfer missed are on their way until then.
  };

  SC_HAS_PROCESS(MemorySystem);
  MemorySystem(const sc_core::sc_module_name& name, Environment& environment);

  // The plan must live until the client is called.
  void Submit(Client& client, const Plan& plan, const Cost& cost, Cycle start);
  // The same for work that has looked up its lines itself.
  void Submit(Client& client, const Slice& slice, Cycle start);
  L2Cache& L2() { return l2_; }

 private:
  struct Submission {
    Cycle start;
    uint64_t order;  // Breaks ties, to keep runs repeatable.
    Client* client;
    const Plan* plan;
    const Cost* cost;
    const Slice* slice = nullptr;  // In place of those two.

    bool operator>(const Submission& other) const {
      return std::tie(start, order) > std::tie(other.start, other.order);
    }
  };

  // A transfer as the memory sees it.
  struct Requests {
    Address first = 0;
    uint64_t count = 0;
    uint64_t unalignedBursts = 0;
    L2Traffic traffic;
  };

  struct Flow {
    Demand demand;
    double missedShare;
    double length;  // Cycles, at full speed.
    Address first;
    Client* client;
    Cycle start;
    Duration alone;
    uint64_t movedBytes;
  };

  void Enqueue(Submission submission);
  void Update();
  Requests LookUp(const Plan& plan);
  Flow Admit(const Submission& submission);
  static Flow AdmitSlice(const Submission& submission);

  Environment& environment_;
  const MemorySpec& spec_;
  L2Cache l2_;
  sc_core::sc_event changed_;
  std::priority_queue<Submission, std::vector<Submission>, std::greater<>> waiting_;
  Bandwidth bandwidth_;
  std::vector<Flow> flowing_;  // As numbered there.
  std::vector<size_t> ended_;
  std::vector<Flow> finished_;
  double hbmLoad_ = 0;  // The share of its bandwidth that is in use.
  Cycle updatedAt_ = 0;
  uint64_t submitted_ = 0;
  bool updating_ = false;
};

}  // namespace ascsim
