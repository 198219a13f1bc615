// Cooperative groups: a block of threads, and parts of one warp.
#pragma once

#include "ascendc/simt/simt.h"

namespace cooperative_groups {

enum class group_type : unsigned { thread_block_type, tiled_group_type, coalesced_group_type };

class thread_block;
class coalesced_group;

class thread_group {
 public:
  unsigned long long num_threads() const {
    return IsBlock() ? blockDim.x * blockDim.y * blockDim.z : __builtin_popcount(lanes_);
  }
  unsigned long long size() const { return num_threads(); }
  unsigned long long thread_rank() const {
    return IsBlock() ? ascsim::simt::rank : __builtin_popcount(lanes_ & lanemask_lt());
  }
  group_type get_type() const { return type_; }
  void sync() const {
    if (IsBlock()) return asc_syncthreads();
    asc_activemask();
  }

 protected:
  explicit thread_group(group_type type, uint32_t lanes = ~0U, uint32_t index = 0, uint32_t siblings = 1)
      : type_(type), lanes_(lanes), index_(index), siblings_(siblings) {}

  bool IsBlock() const { return type_ == group_type::thread_block_type; }

  // The lanes of the members from that rank on.
  uint32_t LanesFrom(uint32_t rank) const {
    uint32_t lanes = lanes_;
    for (; rank > 0 && lanes != 0; --rank) lanes &= lanes - 1;
    return lanes;
  }

  // The part of `count` members that holds this thread.
  thread_group Tile(uint32_t count) const {
    ascsim::simt::LaneWithin(static_cast<int32_t>(count));
    const uint32_t index = thread_rank() / count;
    const uint32_t siblings = (size() + count - 1) / count;
    const uint32_t first = index * count % warpSize;
    return thread_group(IsBlock() ? group_type::tiled_group_type : type_, LanesFrom(first) & ~LanesFrom(first + count),
                        index, siblings);
  }

  group_type type_;
  uint32_t lanes_;
  uint32_t index_;
  uint32_t siblings_;

  friend class coalesced_group;
  friend thread_group tiled_partition(const thread_group& parent, unsigned size) { return parent.Tile(size); }
};
thread_group tiled_partition(const thread_group& parent, unsigned size);

class thread_block : public thread_group {
 public:
  static void sync() { asc_syncthreads(); }
  static unsigned thread_rank() { return ascsim::simt::rank; }
  static unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  static unsigned size() { return num_threads(); }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 dim_threads() { return blockDim; }
  static dim3 group_dim() { return blockDim; }

 private:
  thread_block() : thread_group(group_type::thread_block_type) {}
  friend thread_block this_thread_block();
};

inline thread_block this_thread_block() { return {}; }

// Any lanes of one warp. Ranks count its members from the lowest lane.
class coalesced_group : public thread_group {
 public:
  unsigned long long meta_group_rank() const { return index_; }
  unsigned long long meta_group_size() const { return siblings_; }

  template <class T>
  T shfl(T value, int rank) const {
    return ascsim::simt::ReadLane(value, __builtin_ctz(LanesFrom(static_cast<uint32_t>(rank) % size())));
  }
  template <class T>
  T shfl_up(T value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T>
  T shfl_down(T value, unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

  int any(int predicate) const { return (asc_ballot(predicate) & lanes_) != 0; }
  int all(int predicate) const { return (asc_ballot(predicate == 0) & lanes_) == 0; }
  unsigned ballot(int predicate) const {
    const uint32_t votes = asc_ballot(predicate);
    uint32_t byRank = 0;
    for (uint32_t lanes = lanes_, rank = 0; lanes != 0; lanes &= lanes - 1, ++rank) {
      byRank |= (votes >> __builtin_ctz(lanes) & 1) << rank;
    }
    return byRank;
  }

 protected:
  coalesced_group(const thread_group& parent, uint32_t count) : thread_group(parent.Tile(count)) {}

 private:
  coalesced_group(uint32_t lanes, uint32_t index, uint32_t siblings)
      : thread_group(group_type::coalesced_group_type, lanes, index, siblings) {}

  friend coalesced_group coalesced_threads();
  friend coalesced_group tiled_partition(const coalesced_group& parent, unsigned size);
  friend coalesced_group binary_partition(const coalesced_group& parent, bool label);
};

inline coalesced_group coalesced_threads() { return {asc_activemask(), 0, 1}; }
inline coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) { return {parent, size}; }

inline coalesced_group binary_partition(const coalesced_group& parent, bool label) {
  const ascsim::simt::Meeting& meeting = ascsim::simt::Stop<ascsim::simt::Action::Exchange>(label);
  return {parent.lanes_ & (label ? meeting.nonzero : meeting.active & ~meeting.nonzero), label ? 1U : 0U, 2};
}

template <unsigned kSize, class Parent = void>
class thread_block_tile : public coalesced_group {
  static_assert(kSize > 0 && kSize <= 32 && (kSize & (kSize - 1)) == 0, "a tile has 1, 2, 4, 8, 16 or 32 threads");

 public:
  explicit thread_block_tile(const thread_group& parent) : coalesced_group(parent, kSize) {}
  template <class Other>
  thread_block_tile(const thread_block_tile<kSize, Other>& tile) : coalesced_group(tile) {}

  static constexpr unsigned long long num_threads() { return kSize; }
  static constexpr unsigned long long size() { return kSize; }
  static unsigned long long thread_rank() { return ascsim::simt::rank % kSize; }
  void sync() const { asc_activemask(); }

  template <class T>
  T shfl(T value, int rank) const {
    return asc_shfl(value, rank, kSize);
  }
  template <class T>
  T shfl_up(T value, unsigned delta) const {
    return asc_shfl_up(value, delta, kSize);
  }
  template <class T>
  T shfl_down(T value, unsigned delta) const {
    return asc_shfl_down(value, delta, kSize);
  }
  template <class T>
  T shfl_xor(T value, unsigned laneMask) const {
    return asc_shfl_xor(value, laneMask, kSize);
  }
};

template <unsigned kSize, class Parent>
thread_block_tile<kSize, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<kSize, Parent>(static_cast<const thread_group&>(parent));
}

}  // namespace cooperative_groups
