// The progress of one Matmul object, on the core that calls it.
#pragma once

#include <deque>

#include "sim/matmul/channel.h"

namespace ascsim::matmul {

class Driver {
 public:
  // Refuses a command that the job cannot carry out.
  static Driver& For(Object& object, const Command& command);

  uint64_t RunOnCube(Object& object, const Command& command);
  uint64_t RunFromVector(Object& object, const Command& command);
  bool HasRunOnCube() const { return hasRunOnCube_; }

 private:
  // Results that the cube core leaves in GM one after another, with an answer for each.
  struct PendingResults {
    Operand next;
    int64_t answer = 0;
    int64_t taken = 0;
    int64_t count = 0;
    bool isOfBatch = false;
  };

  // Moves on to the next tile, if there is one.
  bool Advance(Object& object);
  const Tile& CurrentTile() const;
  void MultiplyBesideVectors(Engine& engine, const Job& job, const Command& command, const Target& own);

  Request RequestFor(Object& object, Request::Task task, const Command& command);
  void StageInputs(Job& job);
  void Ask(Request request, const Command& command, const Lines& result, int64_t answers = 1);
  uint64_t IterateFromVector(Object& object, const Command& command);
  void AskForResult(Object& object, Request::Task task, const Command& command, const Tile& tile);
  void AskForBatch(Object& object, const Command& command);
  uint64_t TakePendingResult(const Job& job, const Command& command);
  void CopyToUb(Operand dst, Operand src, const Lines& lines, bool isSync);
  void OrderAfterCopies();

  int64_t nextTile_ = 0;
  std::optional<Tile> tile_;
  bool hasRunOnCube_ = false;

  Staging stagedInputs_[kRoleCount];
  uint32_t stagedVersions_[kRoleCount] = {};
  Staging stagedResult_;
  PendingResults pending_;
  std::deque<int64_t> awaited_;  // The answers that WaitIterateAll and WaitIterateBatch will wait for.
  bool holdsServer_ = false;
  bool isCopying_ = false;
};

}  // namespace ascsim::matmul
