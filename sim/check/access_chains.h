// What bytes of GM remember: a chain from their latest read back to their last write. Bytes with the same past share
// one chain however they are scattered, and so do the rounds of a loop that steps evenly through memory.
#pragma once

#include <vector>

#include "isa/footprint.h"
#include "sim/check/record.h"

namespace ascsim {

class AccessChains {
 public:
  using Id = uint32_t;
  static constexpr Id kEmpty = 0;
  static constexpr unsigned kIdBits = 27;  // So many links take 5 GiB.

  // Calls `visit(record, part)` for each access to `bytes`, which have this chain, whose record is `wanted`.
  template <class Wanted, class Visit>
  void ForEach(Id chain, Interval bytes, Wanted wanted, Visit visit) const {
    for (; chain != kEmpty; chain = links_[chain].older) {
      const Link& link = links_[chain];
      if (!wanted(link.record)) continue;
      for (Address at = bytes.begin; at < bytes.end;) {
        const Interval part = link.AlikeAround({at, at + 1}).Intersect({at, bytes.end});
        visit(link.RecordAt(at), part);
        at = part.end;
      }
    }
  }

  // The chain of `bytes` after an access, all of whose bytes lie in `hull`.
  Id Add(Id chain, Interval bytes, const Record& access, Interval hull);
  Id WithWritesPolled(Id chain);
  // `bytes` and their neighbours in `stretch`, which has this chain, that the very same accesses have touched.
  Interval AlikeAround(Id chain, Interval bytes, Interval stretch) const;

  // When it has grown, its user calls Keep for every chain in use and then Collect.
  bool HasGrown() const { return allocated_ > allowance_; }
  void Keep(Id chain);
  void Collect();
  void Clear();

 private:
  struct Link {
    bool IsLoop() const { return pace.epochs != 0; }
    Record RecordAt(Address at) const { return IsLoop() ? pace.Advance(record, (at - origin) / span) : record; }
    Interval AlikeAround(Interval bytes) const {
      if (!IsLoop()) return {0, ~Address{0}};
      return {bytes.begin - (bytes.begin - origin) % span, origin + RoundUp(bytes.end - origin, span)};
    }
    bool TakesIn(const Record& access, Interval hull);
    bool operator==(const Link&) const = default;

    Record record;
    // The access lies in `span` bytes from `origin`, and each further round of a loop in as many after those.
    Address origin;
    uint32_t span;
    Pace pace;
    Id older;
  };
  struct Transition {
    Id from, to;
    Record access;
    Interval hull;
  };
  static constexpr unsigned kRecentBits = 12;
  static constexpr size_t kLeastAllowance = 4096;

  Id& Recent(const Record& record, Id older);
  Id Allocate(const Link& link);
  Id Push(const Record& access, Interval hull, Id older);
  template <class Edit>
  Id Edited(Id chain, Edit edit);
  void ForgetRecent();

  std::vector<Link> links_ = std::vector<Link>(1);
  std::vector<Id> free_;
  std::vector<Id> recent_ = std::vector<Id>(size_t{1} << kRecentBits);  // Links that may serve again.
  Transition last_ = {};  // The runs of one access mostly have the same past.

  std::vector<bool> kept_;
  size_t uses_ = 0;
  size_t allocated_ = 0;
  size_t allowance_ = kLeastAllowance;
};

}  // namespace ascsim
