// The path to GM, which all cores share. Transfers in flight flow at rates that divide its bandwidth fairly.
// They meet here in SystemC time, so their durations do not depend on how far any core has run ahead.
#pragma once

#include <queue>
#include <vector>

#include "models/environment.h"
#include "models/systemc_time.h"

namespace ascsim {

class MemorySystem : public sc_core::sc_module {
 public:
  class Client {
   public:
    virtual ~Client() = default;
    virtual void OnTransferred(Cycle cycles, uint64_t movedBytes) = 0;
  };

  SC_HAS_PROCESS(MemorySystem);
  MemorySystem(const sc_core::sc_module_name& name, Environment& environment);

  // `alone` is how long the transfer would take with no other traffic.
  void Submit(Client& client, const Plan& plan, Cycle start, Cycle alone);

 private:
  struct Flow {
    Client* client;
    Cycle start;
    uint64_t order;  // Breaks ties, to keep runs repeatable.
    uint64_t bytes;
    double remaining;
    double demand;  // Bytes per cycle.
    double rate = 0;

    bool operator>(const Flow& other) const { return std::tie(start, order) > std::tie(other.start, other.order); }
  };

  void Update();
  void ShareBandwidth();
  void ScheduleUpdate();
  uint64_t RequestedBytes(const Plan& plan) const;

  Environment& environment_;
  sc_core::sc_event changed_;
  std::priority_queue<Flow, std::vector<Flow>, std::greater<>> waiting_;
  std::vector<Flow> flowing_;  // By rising demand.
  std::vector<Flow> finished_;
  Cycle updatedAt_ = 0;
  uint64_t submitted_ = 0;
  bool updating_ = false;
};

}  // namespace ascsim
