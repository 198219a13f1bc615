// Brings one input of a product into L1, ahead of its use if it has two buffers there.
#pragma once

#include <vector>

#include "ascsim/buffers.h"
#include "sim/matmul/geometry.h"

namespace ascsim::matmul {

// A part of an input in L1.
struct View {
  Operand data;
  int64_t rows = 0;  // In each column of blocks.
};

// AwaitAndRelease, or Await where the TPipe that gave out the ids may be gone.
using Waiter = void (*)(BufferFlag&);

class Stream {
 public:
  // A chunk fills one buffer, and a piece is what one instruction loads of it.
  struct Plan {
    Plan() = default;
    Plan(const Job& job, Role role);
    bool operator==(const Plan&) const = default;
    int64_t BufferBytes() const { return pieceBytes * (chunkOuter / pieceOuter) * (chunkK / pieceK); }
    int64_t Bytes() const { return buffers * BufferBytes(); }

    int64_t buffers = 0;  // None if the input is not used, or lies in L1 already.
    int64_t chunkOuter = 1, chunkK = 1;
    int64_t pieceOuter = 1, pieceK = 1;
    int64_t pieceBytes = 0;
  };

  void Place(Role role, const Plan& plan, uint32_t offset);
  const Plan& CurrentPlan() const { return plan_; }
  const Format& CurrentFormat() const { return format_; }
  // Returns false if the buffers hold nothing of this input.
  bool Bind(const Job& job, bool isSameObject);

  // A step of the product calls these two in turn for all its inputs, so that no load queues behind a prefetch.
  View Fetch(const Job& job, Span outer, Span k);
  void Prefetch(const Job& job);
  // Waits for every flag that is set.
  void Settle(Waiter wait);

 private:
  struct Bank {
    int64_t outer = -1, k = -1;  // The chunk's indices.
    std::vector<bool> isLoaded;
    BufferFlag filled, freed;
  };

  PipePair Pipes() const { return {Pipe::Mte2, role_ == kQuantVector ? Pipe::Fix : Pipe::Mte1}; }
  void Claim(Bank& bank, int64_t outer, int64_t k);
  Operand PieceAt(const Bank& bank, int64_t piece) const;
  void Load(const Job& job, Bank& bank, int64_t piece, Span outer, Span k);
  void Copy(const Job& job, Operand dst, Span rows, Span columns) const;
  View ViewOf(Operand matrix, int64_t rows, int64_t row, int64_t column) const;

  Role role_ = kA;
  Plan plan_;
  Format format_;
  Input bound_;
  uint32_t offset_ = 0;
  Bank banks_[2];
  int64_t current_ = 0;
  bool isInUse_ = false;  // The current bank has been read since it was last handed back.
};

}  // namespace ascsim::matmul
