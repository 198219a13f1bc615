// One of the 950's buffer ids (get_buf, rls_buf). Ownership passes in program order.
#pragma once

#include <map>

#include "models/clock.h"

namespace ascsim {

inline constexpr unsigned kMutexIds = 32;

class Mutex {
 public:
  // A get and its release carry the same ticket: the number of releases before them in the program.
  uint64_t nextTicket = 0;
  bool isHeld = false;
  bool heldBlocking = false;
  Pipe holder = Pipe::S;
  PlaceId heldAt = 0;

  // Null until every earlier release has fired.
  const Token* TryAcquire(uint64_t ticket, Pipe pipe) const {
    if (fired_ < ticket) return nullptr;
    // Two sections in a row on one pipe are no barrier.
    return pipe == lastPipe_ ? &beforeLastPipe_ : &all_;
  }

  void Release(uint64_t ticket, Pipe pipe, const Token& token) {
    if (ticket != fired_) {
      early_.try_emplace(ticket, pipe, token);
      return;
    }
    Fire(pipe, token);
    while (const auto next = early_.extract(fired_)) Fire(next.mapped().first, next.mapped().second);
  }

 private:
  void Fire(Pipe pipe, const Token& token) {
    if (pipe != lastPipe_) beforeLastPipe_ = all_;
    all_.Join(token);
    lastPipe_ = pipe;
    ++fired_;
  }

  uint64_t fired_ = 0;
  Pipe lastPipe_ = Pipe::S;
  Token all_;
  Token beforeLastPipe_;
  std::map<uint64_t, std::pair<Pipe, Token>> early_;
};

}  // namespace ascsim
