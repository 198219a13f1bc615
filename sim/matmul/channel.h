// The requests that vector cores send to their cube core. Flags order them; their contents travel in host memory.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "ascsim/core_state.h"
#include "sim/api/buffer_sync.h"
#include "sim/matmul/engine.h"

namespace ascsim::matmul {

struct Request {
  enum class Task : uint8_t {
    Multiply,  // The cube core then serves only this vector core, until it has taken the sums.
    CopyOut,
    All,
    EachTile,  // With an answer for each tile.
    Batch,     // With an answer for each round.
    Nothing,
    Instruction,  // These two have no answer.
    Leave,
  };

  Task task;
  uint32_t object = 0;  // In the order of REGIST_MATMUL_OBJ.
  Job job = {};
  Tile tile = {};
  Target target = {};
  bool accumulates = false;
  Batch batch = {};
  const Family* family = nullptr;
  std::vector<std::byte> instruction = {};
  // The cube core's instructions belong to the line that asked for them.
  Site* site = nullptr;
  PlaceId context = 0;
  uint64_t serial = 0;
  uint32_t l1End = 0;  // Of the vector core's buffers.
};

// GM that is used again and again.
struct Staging {
  Operand Reserve(int64_t bytes);
  Operand memory;
};

// What the cores of one block share.
class Channel {
 public:
  // Each block starts with a fresh one.
  static Channel& OfThisBlock();

  // For a vector core. A request follows all that the core has written so far.
  void Send(Request request, int64_t answers);
  int64_t Asked() const { return Own().asked; }
  void AwaitAnswers(int64_t count);
  // GM for data on its way between UB and the cube core. It stays valid until the launch ends.
  Operand Allocate(int64_t bytes);

  struct Client {
    std::deque<Request> requests;
    std::vector<Object*> objects;  // Empty unless it has joined.
    bool isDualMaster = false;
    std::vector<uint64_t> tscmBytes;        // Of each queue so far.
    std::map<Address, Staging> stagedTscm;  // By the place that the data goes to.
    int64_t asked = 0;
    int64_t heard = 0;
  };
  Client& Own() { return clients_[ThisCore().subBlock]; }
  const Client& Other() const { return clients_[1 - ThisCore().subBlock]; }
  const Client& Own() const { return clients_[ThisCore().subBlock]; }

  // For the cube core. Without `from`, it takes the oldest request of either vector core.
  Request Receive(std::optional<uint32_t> from);
  static void Answer(uint32_t subBlock);
  // The TPipe's flag ids are the engine's, so a new TPipe brings a new engine.
  Engine& CurrentEngine();
  void SettleEngine() { engine_.Settle(Await); }

 private:
  Client clients_[2];
  uint64_t sent_ = 0;
  Engine engine_;
  const PipeState* pipe_ = nullptr;
};

}  // namespace ascsim::matmul
