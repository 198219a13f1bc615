// Who last wrote and read each byte of GM. A page whose bytes share their past costs 32 B, and each further piece 5 B.
#pragma once

#include <algorithm>
#include <array>
#include <unordered_map>
#include <vector>

#include "sim/check/access_chains.h"

namespace ascsim {

class PagedHistory {
 public:
  // Calls `meet(record, bytes)` for every earlier access to the footprint that conflicts with `access`, which `meet`
  // may amend, and then remembers it.
  template <class Meet>
  void Add(const Footprint& footprint, const Record& access, Meet meet) {
    if (chains_.HasGrown()) [[unlikely]]
      CollectChains();
    // Reads do not conflict with reads, nor atomics with atomics.
    const bool accumulates = access.mode == AccessMode::Read || access.mode == AccessMode::Atomic;
    const auto conflicts = [&](const Record& earlier) { return !accumulates || earlier.mode != access.mode; };
    const Interval hull = footprint.Hull();
    footprint.ForEachRun([&](Interval run) {
      Change(run, [&](Chain chain, Interval bytes) {
        chains_.ForEach(chain, bytes, conflicts, meet);
        return chains_.Add(chain, bytes, access, hull);
      });
    });
  }

  // Calls `visit(record, bytes)` for every remembered access to the run that is `wanted`, whatever its epoch and order.
  template <class Wanted, class Visit>
  void ForEach(Interval run, Wanted wanted, Visit visit) {
    ForEachPiece(run,
                 [&](Chain chain, Interval piece) { chains_.ForEach(chain, piece.Intersect(run), wanted, visit); });
  }

  // Marks the writes to these bytes, as far as they reach unbroken.
  void MarkPolled(Interval run);
  void Clear();

 private:
  using Chain = AccessChains::Id;
  static constexpr uint32_t kPageBytes = 4096;
  static constexpr uint32_t kPagesInChunk = 256;

  struct [[gnu::packed]] Piece {
    uint64_t end : 13;
    uint64_t chain : AccessChains::kIdBits;
  };
  struct Page {
    // The index of the piece that holds this byte.
    size_t Find(Address offset) const {
      return std::ranges::partition_point(pieces, [=](Piece piece) { return piece.end <= offset; }) - pieces.begin();
    }

    std::vector<Piece> pieces;
    Chain whole = AccessChains::kEmpty;  // If there are no pieces.
  };
  using Chunk = std::array<Page, kPagesInChunk>;

  // Calls `visit(page, its address, the run's offsets in it)`.
  template <class Visit>
  void ForEachPage(Interval run, Visit visit) {
    for (Address base = run.begin / kPageBytes * kPageBytes; base < run.end; base += kPageBytes) {
      const Address number = base / kPageBytes / kPagesInChunk;
      if (lastChunk_ == nullptr || number != lastNumber_) FindChunk(number);
      const Interval inside = run.Intersect({base, base + kPageBytes});
      visit((*lastChunk_)[base / kPageBytes % kPagesInChunk], base, Interval{inside.begin - base, inside.end - base});
    }
  }

  // Calls `visit(chain, bytes)` with the whole of each piece that the run overlaps.
  template <class Visit>
  void ForEachPiece(Interval run, Visit visit) {
    ForEachPage(run, [&](const Page& page, Address base, Interval offsets) {
      if (page.pieces.empty()) return visit(page.whole, Interval{base, base + kPageBytes});
      size_t index = page.Find(offsets.begin);
      for (Address begin = index == 0 ? 0 : page.pieces[index - 1].end; begin < offsets.end; ++index) {
        const Piece piece = page.pieces[index];
        visit(piece.chain, Interval{base + begin, base + piece.end});
        begin = piece.end;
      }
    });
  }

  // Gives each part of the run the chain `next(its chain, its bytes)`.
  template <class Next>
  void Change(Interval run, Next next) {
    ForEachPage(run, [&](Page& page, Address base, Interval offsets) {
      if (page.pieces.empty() && offsets.Size() == kPageBytes) {
        page.whole = next(page.whole, Interval{base, base + kPageBytes});
        return;
      }
      if (page.pieces.empty()) page.pieces.push_back({kPageBytes, page.whole});
      // The pieces on either side are rewritten too, so that equal neighbours join.
      size_t index = page.Find(offsets.begin);
      const size_t first = index == 0 ? 0 : index - 1;
      freshCount_ = 0;
      if (index != 0) Append(page.pieces[first].end, page.pieces[first].chain);
      if (offsets.begin > (index == 0 ? 0 : page.pieces[first].end)) Append(offsets.begin, page.pieces[index].chain);
      for (Address at = offsets.begin; at < offsets.end; ++index) {
        const Piece piece = page.pieces[index];
        const Address stop = std::min<Address>(piece.end, offsets.end);
        Append(stop, next(piece.chain, Interval{base + at, base + stop}));
        if (stop < piece.end) Append(piece.end, piece.chain);
        at = stop;
      }
      if (index < page.pieces.size()) {
        Append(page.pieces[index].end, page.pieces[index].chain);
        ++index;
      }
      Splice(page, first, index);
    });
  }

  void Append(Address end, Chain chain) {
    if (freshCount_ == 0 || fresh_[freshCount_ - 1].chain != chain) ++freshCount_;
    fresh_[freshCount_ - 1] = {end, chain};
  }
  void Splice(Page& page, size_t first, size_t end);
  void FindChunk(Address number);
  void CollectChains();

  AccessChains chains_;
  std::unordered_map<Address, Chunk> chunks_;
  Chunk* lastChunk_ = nullptr;
  Address lastNumber_ = 0;
  std::vector<Piece> fresh_ = std::vector<Piece>(kPageBytes);  // What replaces some pieces of a page.
  size_t freshCount_ = 0;
};

}  // namespace ascsim
