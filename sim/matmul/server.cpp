// The cube core's side of REGIST_MATMUL_OBJ.
#include "ascsim/runtime.h"
#include "sim/matmul/channel.h"

namespace ascsim::matmul {
namespace {

class Server {
 public:
  using Task = Request::Task;

  explicit Server(std::span<Object* const> objects) : objects_(objects), clients_(VectorCoresInBlock()) {}

  void Run() {
    Site* const site = ascsimLive.site;
    const PlaceId context = ascsimLive.context;
    while (present_ != 0) {
      const Request request = Next(heldBy_);
      if (request.task == Task::Leave) {
        --present_;
        heldBy_.reset();
      } else if (clients_ == 2 && request.job.kind->isShared) {
        ServePair(request);
      } else {
        Serve(request, {&request.target, 1}, {request.target.subBlock});
        heldBy_ = request.task == Task::Multiply ? std::optional(request.target.subBlock) : std::nullopt;
      }
      ascsimLive.site = site;
      ascsimLive.context = context;
    }
    engine_.Settle(AwaitAndRelease);
  }

 private:
  // Plain instructions are carried out on the way.
  Request Next(std::optional<uint32_t> from) {
    for (;;) {
      Request request = channel_.Receive(from);
      ascsimLive.site = request.site;
      ascsimLive.context = request.context;
      engine_.KeepClearOf(request.l1End);
      if (request.task != Task::Instruction) {
        request.job.kind = objects_[request.object]->job.kind;
        return request;
      }
      engine_.IssueBetweenLoads(*request.family, request.instruction.data());
    }
  }

  // Both vector cores make the same call, and the first one's operands count.
  void ServePair(const Request& early) {
    const bool earlyIsFirst = early.target.subBlock == 0;
    const Request late = present_ == 2 ? Next(earlyIsFirst ? 1 : 0) : Request{Task::Leave};
    if (late.task == Task::Leave || late.object != early.object ||
        (late.task != early.task && late.task != Task::Nothing && early.task != Task::Nothing)) {
      rt::Abort(FindingKind::Deadlock, "Make the same Matmul calls on both vector cores.",
                "A and B are both IBSHARE, but the other vector core does not make this call");
    }
    const bool earlyLeads = late.task == Task::Nothing || (earlyIsFirst && early.task != Task::Nothing);
    const Request& leader = earlyLeads ? early : late;
    const Request& follower = earlyLeads ? late : early;
    const Target targets[] = {leader.target, follower.target};
    Serve(leader, {targets, follower.target.isLocal ? 2U : 1U}, {0, 1});
  }

  void Serve(const Request& request, std::span<const Target> targets, std::initializer_list<uint32_t> askers) {
    const Job& job = request.job;
    const Owner owner = &owners_[request.object][request.target.subBlock];
    const auto answer = [&] {
      for (const uint32_t asker : askers) Channel::Answer(asker);
    };
    if (request.task == Task::EachTile) {
      std::vector<Target> rest(targets.begin(), targets.end());
      for (int64_t index = 0; index < CountTiles(job); ++index) {
        const Tile tile = TileAt(job, index);
        engine_.Multiply(owner, job, tile, request.accumulates);
        for (Target& target : rest) {
          engine_.CopyOut(owner, job, tile, target);
          target.output.data = target.output.data + SequentialBytes(job, tile);
        }
        answer();
      }
    } else if (request.task == Task::Batch) {
      for (int64_t round = 0; round < request.batch.rounds; ++round) {
        for (const Target& target : targets)
          engine_.MultiplyBatch(owner, job, request.batch, round, target, request.accumulates);
        answer();
      }
    } else {
      if (request.task == Task::Multiply) {
        engine_.Multiply(owner, job, request.tile, request.accumulates);
        rt::OrderPipes({Pipe::M, Pipe::Fix});
      } else if (request.task == Task::CopyOut) {
        for (const Target& target : targets) engine_.CopyOut(owner, job, request.tile, target);
      } else if (request.task == Task::All) {
        engine_.MultiplyAll(owner, job, targets);
      }
      answer();
    }
  }

  Channel& channel_ = Channel::OfThisBlock();
  Engine& engine_ = channel_.CurrentEngine();
  const std::span<Object* const> objects_;
  const uint32_t clients_;
  uint32_t present_ = clients_;
  std::optional<uint32_t> heldBy_;
  char owners_[4][2] = {};  // Only their addresses count.
};

}  // namespace
}  // namespace ascsim::matmul

void ascsim::rt::IssueOnCubeWhenAsked(matmul::Object* const* objects, uint32_t count) {
  if (matmul::VectorCoresInBlock() == 0) {
    Abort(FindingKind::Deadlock,
          "Define ASCENDC_CUBE_ONLY before including lib/matmul_intf.h, or declare the kernel __mix__(1, 2).",
          "the cube core waits for Matmul calls from its vector cores, but this kernel starts none");
  }
  matmul::Server({objects, count}).Run();
}
