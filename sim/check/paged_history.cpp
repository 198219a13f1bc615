#include "sim/check/paged_history.h"

#include <cstring>

namespace ascsim {

void PagedHistory::MarkPolled(Interval run) {
  std::vector<Interval> signals;
  ForEachPiece(run, [&](Chain chain, Interval piece) {
    if (chains_.WithWritesPolled(chain) != chain)
      signals.push_back(chains_.AlikeAround(chain, piece.Intersect(run), piece));
  });
  for (const Interval& signal : signals) {
    Change(signal, [&](Chain chain, Interval) { return chains_.WithWritesPolled(chain); });
  }
}

void PagedHistory::Clear() {
  chains_.Clear();
  chunks_.clear();
  lastChunk_ = nullptr;
}

// Puts the fresh pieces in place of those from `first` to `end`.
void PagedHistory::Splice(Page& page, size_t first, size_t end) {
  std::vector<Piece>& pieces = page.pieces;
  const size_t following = pieces.size() - end, size = first + freshCount_ + following;
  if (size == 1) {
    page = {.whole = static_cast<Chain>(fresh_[0].chain)};
    return;
  }
  // Doubling would leave too much unused.
  if (size > pieces.capacity()) pieces.reserve(size + size / 16 + 2);
  if (size > pieces.size()) pieces.resize(size);
  if (first + freshCount_ != end)
    std::memmove(pieces.data() + size - following, pieces.data() + end, following * sizeof(Piece));
  std::copy_n(fresh_.data(), freshCount_, pieces.data() + first);
  pieces.resize(size);
}

void PagedHistory::FindChunk(Address number) {
  lastChunk_ = &chunks_[number];
  lastNumber_ = number;
}

void PagedHistory::CollectChains() {
  for (const auto& [number, chunk] : chunks_) {
    for (const Page& page : chunk) {
      if (page.pieces.empty()) chains_.Keep(page.whole);
      for (const Piece& piece : page.pieces) chains_.Keep(piece.chain);
    }
  }
  chains_.Collect();
}

}  // namespace ascsim
