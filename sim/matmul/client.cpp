// A vector core's side of REGIST_MATMUL_OBJ.
#include <algorithm>
#include <utility>

#include "ascsim/copy_request.h"
#include "ascsim/runtime.h"
#include "sim/matmul/driver.h"
#include "sim/matmul/rules.h"
#include "sim/runtime/cube_forwarding.h"

namespace ascsim::matmul {
namespace {

using Task = Request::Task;

bool IsInUb(Operand operand) { return SpaceOf(operand.address) == Space::Ub; }

// Copies between UB and GM that has the same layout.
void MirrorLines(Operand dst, Operand src, Lines lines) {
  if (lines.count <= 0 || lines.bytes <= 0) return;
  if (lines.bytes == lines.stride) lines = {lines.offset, 1, lines.count * lines.bytes, 0};
  if (lines.count == 1) lines.stride = Padded(lines.bytes, kBlockBytes);
  if (lines.stride % kBlockBytes != 0) {
    return rt::Report(FindingKind::Misaligned, "Pad them, or for C use the format ND_ALIGN.",
                      "these rows are %ld B apart in UB, which is not a multiple of 32", lines.stride);
  }
  Issue(BlockCopy{.dst = dst + lines.offset,
                  .src = src + lines.offset,
                  .blockBytes = static_cast<uint64_t>(lines.bytes),
                  .blocks = {static_cast<uint32_t>(lines.count), lines.stride, lines.stride},
                  .form = CopyForm::Padded});
}

Lines LinesOfRound(const Job& job, const Batch& batch) {
  const Lines one = Placement(job, {.isLocal = true}, WholeOf(job)).lines;
  return {0, 1, ProductsPerRound(batch) * one.count * one.stride, 0};
}

template <class Copy>
bool SendThroughGm(Copy copy, std::span<const Lines> source) {
  Channel::Client& client = Channel::OfThisBlock().Own();
  if (ChipArch() != Arch::V2201 || !IsInUb(copy.src) || SpaceOf(copy.dst.address) != Space::L1 ||
      client.objects.empty()) {
    return false;
  }
  if (source.empty()) return true;
  const Operand staged = client.stagedTscm[copy.dst.address].Reserve(source.back().End());
  rt::OrderPipes({Pipe::V, Pipe::Mte3});
  for (const Lines& lines : source) MirrorLines(staged, copy.src, lines);
  copy.src = staged;
  ForwardToCube(Copy::kFamily, &copy);
  return true;
}

}  // namespace

// The cube core cannot read UB, so inputs there go through GM.
void Driver::StageInputs(Job& job) {
  for (int role = 0; role < kRoleCount; ++role) {
    Input& input = job.inputs[role];
    if (!IsInUb(input.data)) continue;
    input.isPacked = true;
    const Lines lines = LinesOfPacked(job, static_cast<Role>(role));
    const Operand staged = stagedInputs_[role].Reserve(lines.End());
    if (std::exchange(stagedVersions_[role], input.version) != input.version) {
      Channel& channel = Channel::OfThisBlock();
      channel.AwaitAnswers(channel.Asked());
      MirrorLines(staged, input.data, lines);
    }
    input.data = staged;
  }
}

Request Driver::RequestFor(Object& object, Task task, const Command& command) {
  const std::vector<Object*>& objects = Channel::OfThisBlock().Own().objects;
  const auto found = std::ranges::find(objects, &object);
  if (found == objects.end()) {
    rt::Abort(FindingKind::Deadlock, "Pass it to REGIST_MATMUL_OBJ, in a scope that lasts as long as it is used.",
              "no cube core serves this Matmul object");
  }
  Request request = {.task = task,
                     .object = static_cast<uint32_t>(found - objects.begin()),
                     .job = object.job,
                     .target = {command.output, SpaceOf(command.output.data.address) != Space::Gm},
                     .accumulates = command.accumulates,
                     .batch = command.batch};
  if (task != Task::Nothing) StageInputs(request.job);
  holdsServer_ = task == Task::Multiply;
  return request;
}

void Driver::OrderAfterCopies() {
  if (std::exchange(isCopying_, false)) rt::OrderPipes({Pipe::Mte2, Pipe::Mte3});
}

void Driver::CopyToUb(Operand dst, Operand src, const Lines& lines, bool isSync) {
  MirrorLines(dst, src, lines);
  isCopying_ = true;
  if (isSync) rt::OrderPipes({Pipe::Mte2, Pipe::V});
}

// `result` says where in the target the cube core writes. The 910B's cannot write UB, so there it goes through GM.
void Driver::Ask(Request request, const Command& command, const Lines& result, int64_t answers) {
  Channel& channel = Channel::OfThisBlock();
  const Operand dst = request.target.output.data;
  const bool isStaged = IsInUb(dst) && ChipArch() != Arch::V3510;
  if (isStaged) {
    request.target.output.data = stagedResult_.Reserve(result.End());
  } else if (IsInUb(dst)) {
    // A queue hands the buffer to MTE2, and a kernel without one may still compute on it.
    rt::OrderPipes({Pipe::V, Pipe::Mte3});
    isCopying_ = true;
  }
  OrderAfterCopies();
  channel.Send(std::move(request), answers);
  if (command.isSync || IsInUb(dst)) channel.AwaitAnswers(channel.Asked());
  if (!command.isSync && command.willWait) awaited_.push_back(channel.Asked());
  if (isStaged) CopyToUb(dst, stagedResult_.memory, result, command.isSync);
}

uint64_t Driver::IterateFromVector(Object& object, const Command& command) {
  const Job& job = object.job;
  if (command.output.data.address != 0) rt::Unsupported("Iterate into the kernel's own CO1 needs ASCENDC_CUBE_ONLY");
  if (!Advance(object)) return 0;
  if (command.isSync || job.kind->cIsInGm) {
    Request request = RequestFor(object, Task::Multiply, command);
    request.tile = *tile_;
    pending_ = {};
    Ask(std::move(request), command, {});
  } else if (nextTile_ == 1) {
    // The first call starts every tile, and later ones only count them.
    int64_t bytes = 0;
    for (int64_t index = 0; index < CountTiles(job); ++index) bytes += SequentialBytes(job, TileAt(job, index));
    Request request = RequestFor(object, Task::EachTile, command);
    const Operand workspace = job.workspace.address != 0 ? job.workspace : stagedResult_.Reserve(bytes);
    request.target = {{.data = workspace, .isSequential = true}, true};
    pending_ = {workspace, Channel::OfThisBlock().Asked(), 0, CountTiles(job)};
    Ask(std::move(request), command, {}, pending_.count);
  }
  return 1;
}

void Driver::AskForResult(Object& object, Task task, const Command& command, const Tile& tile) {
  const Job& job = object.job;
  Request request = RequestFor(object, task, command);
  request.tile = tile;
  if (job.kind->policy == Policy::SplitM || job.kind->policy == Policy::SplitN) {
    if (!request.target.isLocal || (task == Task::All && CountTiles(job) > 1)) {
      rt::Unsupported("a Matmul policy that splits results is simulated only for single blocks that go to UB");
    }
    request.target.output.isSequential = true;
  }
  const Lines result = Placement(job, request.target, ShareOf(job, tile, ThisCore().subBlock)).lines;
  Ask(std::move(request), command, result);
}

void Driver::AskForBatch(Object& object, const Command& command) {
  const int64_t rounds = command.batch.rounds;
  pending_ = {command.output.data, Channel::OfThisBlock().Asked(), 0, rounds, true};
  Ask(RequestFor(object, Task::Batch, command), command, LinesOfRound(object.job, command.batch), rounds);
}

uint64_t Driver::TakePendingResult(const Job& job, const Command& command) {
  if (pending_.taken == pending_.count) {
    rt::Abort(FindingKind::Deadlock, "Take each result once, after Iterate<false> or IterateNBatch<false>.",
              "this waits for a result, but all %ld have been taken", pending_.count);
  }
  Lines lines;
  int64_t bytes = 0;
  if (pending_.isOfBatch) {
    lines = LinesOfRound(job, command.batch);
    bytes = lines.bytes;
  } else {
    const Tile tile = TileAt(job, pending_.taken);
    lines = Placement(job, {{.isSequential = true}, true}, ShareOf(job, tile, ThisCore().subBlock)).lines;
    bytes = SequentialBytes(job, tile);
  }
  const Operand result = std::exchange(pending_.next, pending_.next + bytes);
  Channel::OfThisBlock().AwaitAnswers(pending_.answer + ++pending_.taken);
  if (IsInUb(command.output.data)) {
    CopyToUb(command.output.data, result, lines, command.isSync);
  } else if (command.output.data.address != 0) {
    rt::Unsupported("after Iterate<false> with C in VECIN, GetTensorC cannot write to GM");
  }
  return result.address;
}

uint64_t Driver::RunFromVector(Object& object, const Command& command) {
  switch (command.call) {
    case Call::Iterate: return IterateFromVector(object, command);
    case Call::GetTensorC:
      if (command.output.data.address == 0 || (pending_.count != 0 && !pending_.isOfBatch))
        return TakePendingResult(object.job, command);
      AskForResult(object, Task::CopyOut, command, CurrentTile());
      break;
    case Call::GetBatchTensorC: return TakePendingResult(object.job, command);
    case Call::WaitGetTensorC: rt::OrderPipes({Pipe::Mte2, Pipe::V}); break;
    case Call::IterateAll:
      AskForResult(object, command.isFake ? Task::Nothing : Task::All, command, WholeOf(object.job));
      break;
    case Call::IterateBatch: AskForBatch(object, command); break;
    case Call::Wait:
      if (awaited_.empty()) {
        rt::Abort(FindingKind::Deadlock, "Set waitIterateAll or waitIterateBatch in the asynchronous call.",
                  "this waits for an answer that no call has asked for");
      }
      Channel::OfThisBlock().AwaitAnswers(awaited_.front());
      awaited_.pop_front();
      break;
    case Call::End:
      if (holdsServer_) Channel::OfThisBlock().Send(RequestFor(object, Task::Nothing, command), 1);
      break;
  }
  return 0;
}

void ForwardToCube(const Family& family, const void* instruction) {
  Channel& channel = Channel::OfThisBlock();
  if (channel.Own().objects.empty() || channel.Own().isDualMaster) return;
  const auto* bytes = static_cast<const std::byte*>(instruction);
  channel.Send({.task = Task::Instruction, .family = &family, .instruction = {bytes, bytes + family.size}}, 0);
}

bool ForwardThroughGm(const BlockCopy& copy) {
  const Lines lines = {0, copy.blocks.count, static_cast<int64_t>(copy.blockBytes), copy.blocks.srcPitch};
  return SendThroughGm(copy, {&lines, 1});
}

bool ForwardThroughGm(const cube::NdToNz& copy) {
  const auto bytes = [&](uint64_t elements) { return static_cast<int64_t>(elements * BytesOf(copy.type)); };
  std::vector<Lines> matrices;
  for (uint32_t i = 0; i < copy.matrices; ++i)
    matrices.push_back({bytes(i * copy.srcMatrixStride), copy.rows, bytes(copy.columns), bytes(copy.srcStride)});
  return SendThroughGm(copy, matrices);
}

void NoteTscmQueue(uint64_t bytes) {
  Channel& channel = Channel::OfThisBlock();
  std::vector<uint64_t>& own = channel.Own().tscmBytes;
  const std::vector<uint64_t>& other = channel.Other().tscmBytes;
  if (own.size() < other.size() && other[own.size()] != bytes) {
    rt::Abort(FindingKind::QueueMisuse, "Give both the larger size.",
              "this TSCM queue has %lu B here and %lu B on the other vector core, so their places in L1 do not match",
              bytes, other[own.size()]);
  }
  own.push_back(bytes);
}

}  // namespace ascsim::matmul

namespace ascsim::rt {

uint64_t CrossCoreRequest(matmul::Object& object, const matmul::Command& command) {
  return matmul::Driver::For(object, command).RunFromVector(object, command);
}

void CrossCoreJoin(matmul::Object* const* objects, uint32_t count) {
  if (matmul::VectorCoresInBlock() == 0) return;
  matmul::CheckTogether({objects, count});
  matmul::Channel::Client& client = matmul::Channel::OfThisBlock().Own();
  client.objects.assign(objects, objects + count);
  client.isDualMaster = objects[0]->job.kind->isDualMaster;
}

Address StagingForTscm(Operand dst, uint64_t bytes) {
  matmul::Channel::Client& client = matmul::Channel::OfThisBlock().Own();
  if (client.objects.empty() || client.isDualMaster)
    Unsupported("DataCopyPad from UB to L1 needs a cube core that serves a Matmul object");
  OrderPipes({Pipe::V, Pipe::Mte3});
  return client.stagedTscm[dst.address].Reserve(static_cast<int64_t>(bytes)).address;
}

void CopyWithinCore(const cube::NdToNz& copy) {
  if (!matmul::ForwardThroughGm(copy)) ascsim::Issue(copy);
}

void CrossCoreLeave() {
  matmul::Channel& channel = matmul::Channel::OfThisBlock();
  if (channel.Own().objects.empty()) return;
  if (!channel.Own().isDualMaster) channel.Send({matmul::Task::Leave}, 0);
  channel.AwaitAnswers(channel.Asked());
  channel.Own().objects.clear();
}

}  // namespace ascsim::rt
