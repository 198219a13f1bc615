#include "sim/matmul/channel.h"

#include "models/message_flags.h"
#include "sim/runtime/message_calls.h"
#include "sim/runtime/simulator.h"

namespace ascsim::matmul {
namespace {

constexpr unsigned kRequestFlag = kFirstMessageFlag;  // These two are followed by the second vector core's.
constexpr unsigned kAnswerFlag = kFirstMessageFlag + 2;
constexpr unsigned kAnyRequestFlag = kFirstMessageFlag + 4;

struct ChannelsOfLaunch {
  double launchedAtUs = -1;
  std::map<uint32_t, Channel> byBlock;
  std::vector<Address> allocations;
};

ChannelsOfLaunch& CurrentChannels() {
  static ChannelsOfLaunch channels;
  Simulator& simulator = CurrentSimulator();
  // The device's clock moves on only between launches.
  if (channels.launchedAtUs != simulator.ElapsedUs()) {
    for (const Address allocation : channels.allocations) simulator.Memory().Free(allocation);
    channels = {simulator.ElapsedUs()};
  }
  return channels;
}

}  // namespace

Operand Staging::Reserve(int64_t bytes) {
  if (memory.address == 0 || memory.address + bytes > memory.limit) {
    memory = Channel::OfThisBlock().Allocate(Padded(2 * bytes + 1, kBlockBytes));
  }
  return memory;
}

Channel& Channel::OfThisBlock() { return CurrentChannels().byBlock[ThisCore().block]; }

void Channel::Send(Request request, int64_t answers) {
  request.target.subBlock = ThisCore().subBlock;
  request.site = ascsimLive.site;
  request.context = ascsimLive.context;
  request.serial = sent_++;
  if (const PipeState* pipe = ThisCore().resources.pipe) request.l1End = pipe->arenas[Index(Space::L1)].next;
  Own().requests.push_back(std::move(request));
  Own().asked += answers;
  SetMessageFlag(Pipe::Mte3, kRequestFlag + ThisCore().subBlock);
  SetMessageFlag(Pipe::Mte3, kAnyRequestFlag);
}

void Channel::AwaitAnswers(int64_t count) {
  for (; Own().heard < count; ++Own().heard) AwaitMessageFlag(kAnswerFlag + ThisCore().subBlock);
}

Operand Channel::Allocate(int64_t bytes) {
  const Address begin = CurrentSimulator().Memory().Allocate(bytes);
  CurrentChannels().allocations.push_back(begin);
  return {begin, begin + bytes};
}

Request Channel::Receive(std::optional<uint32_t> from) {
  AwaitMessageFlag(kAnyRequestFlag);
  if (!from) {
    const auto age = [](const Client& client) {
      return client.requests.empty() ? UINT64_MAX : client.requests.front().serial;
    };
    from = age(clients_[1]) < age(clients_[0]) ? 1 : 0;
  }
  AwaitMessageFlag(kRequestFlag + *from);
  Request request = std::move(clients_[*from].requests.front());
  clients_[*from].requests.pop_front();
  return request;
}

void Channel::Answer(uint32_t subBlock) { SetMessageFlag(Pipe::Fix, kAnswerFlag + subBlock); }

Engine& Channel::CurrentEngine() {
  if (pipe_ != &rt::CurrentPipe()) {
    SettleEngine();
    engine_ = {};
    pipe_ = &rt::CurrentPipe();
  }
  return engine_;
}

}  // namespace ascsim::matmul
