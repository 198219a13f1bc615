// The compact histories of GM against models that keep everything for each byte and line.
#include <catch2/catch.hpp>
#include <map>
#include <random>
#include <set>

#include "sim/check/dirty_lines.h"
#include "sim/check/gm_history.h"

namespace ascsim {
namespace {

using Met = std::set<std::tuple<Address, CoreId, Epoch, uint32_t, PlaceId, AccessMode>>;

void Note(Met& met, const Record& record, Interval bytes) {
  for (Address at = bytes.begin; at < bytes.end; ++at) {
    met.emplace(at, record.core, record.epoch, record.order, record.place, record.mode);
  }
}

class ByteHistory {
 public:
  Met Add(const Footprint& footprint, const Record& access) {
    Met met;
    const bool accumulates = access.mode == AccessMode::Read || access.mode == AccessMode::Atomic;
    footprint.ForEachRun([&](Interval run) {
      for (Address at = run.begin; at < run.end; ++at) {
        std::erase_if(bytes_[at], [&](const Record& earlier) {
          if (accumulates && earlier.mode == access.mode) return earlier.SameAgent(access);
          Note(met, earlier, {at, at + 1});
          return !accumulates;
        });
        bytes_[at].push_back(access);
      }
    });
    return met;
  }

 private:
  std::map<Address, std::vector<Record>> bytes_;
};

TEST_CASE("paged history meets the accesses that a history of single bytes does") {
  std::mt19937 random(1);
  const auto below = [&](uint32_t end) { return static_cast<uint32_t>(random() % end); };
  PagedHistory history;
  ByteHistory model;
  Epoch clocks[3] = {};
  // Loops of a few rounds, around the end of a chunk, and enough of them for garbage to be collected.
  for (int loop = 0; loop < 2500; ++loop) {
    const uint64_t bytes = loop % 500 == 499 ? 9000 : 1 + below(6);
    Footprint footprint{kGmBase + (1 << 20) - 4300 + below(2) * 4096 + below(300), {bytes}};
    if (below(3) == 0) footprint.shape.inner = {2, static_cast<int64_t>(bytes + below(9))};
    const auto core = static_cast<CoreId>(below(3));
    Record access{.place = below(2), .core = core, .mode = static_cast<AccessMode>(below(5) % 4)};
    const uint64_t stride = below(2) == 0 ? footprint.Hull().Size() : below(20);
    const Epoch step = 1 + below(2);
    for (uint32_t rounds = bytes > 100 ? 1 : 1 + below(6); rounds-- > 0; footprint.address += stride) {
      access.epoch = clocks[core] += step + (below(10) == 0 ? 1 : 0);
      access.order = 2 * access.epoch + (below(10) == 0 ? 1 : 0);
      Met met;
      history.Add(footprint, access, [&](const Record& earlier, Interval shared) { Note(met, earlier, shared); });
      if (met != model.Add(footprint, access)) FAIL("loop " << loop);
    }
  }
}

TEST_CASE("a write meets the latest of each core's logged reads, and they meet the write before") {
  std::mt19937 random(3);
  GlobalMemory gm(1 << 20);
  const Address table = gm.Allocate(256);
  GmHistory history(gm);
  ByteHistory model;
  for (Epoch epoch = 1; epoch <= 12000; ++epoch) {
    Record access{.epoch = epoch, .core = static_cast<CoreId>(epoch / 7 % 3)};
    Footprint footprint{table + random() % 64 * 4, {4}};
    if (epoch % 6000 == 0) {
      access.mode = AccessMode::Write;
      footprint = {table, {256}};
    }
    Met met;
    history.Add(footprint, access, [&](const Record& earlier, Interval shared) { Note(met, earlier, shared); });
    if (met != model.Add(footprint, access)) FAIL("epoch " << epoch);
  }
}

TEST_CASE("polling marks one write of a loop, in full") {
  PagedHistory history;
  for (Epoch round = 0; round < 4; ++round) {
    const Record write{.epoch = 1 + round, .mode = AccessMode::Write};
    history.Add({kGmBase + Address{32} * round, {32}}, write, [](const Record&, Interval) {});
  }
  history.MarkPolled({kGmBase + 68, kGmBase + 72});
  std::vector<std::tuple<Epoch, Address, Address>> polled;
  history.ForEach(
      {kGmBase, kGmBase + 128}, [](const Record& record) { return record.polled; },
      [&](const Record& record, Interval bytes) { polled.emplace_back(record.epoch, bytes.begin, bytes.end); });
  CHECK(polled == decltype(polled){{3, kGmBase + 64, kGmBase + 96}});
}

TEST_CASE("stretches of dirty lines hold what single lines would") {
  std::mt19937 random(2);
  DirtyLines lines;
  lines.Reset(2);
  std::map<Address, DirtyLine> model;
  Epoch clock = 0;
  for (int loop = 0; loop < 600; ++loop) {
    Record record{.core = static_cast<CoreId>(random() % 2), .mode = AccessMode::Write};
    const auto clean = [&](DirtyLine& line) {
      if (line.store.core == record.core && line.cleanedAt == 0) line.cleanedAt = record.epoch;
    };
    const bool stores = random() % 4 != 0, cleans = random() % 3 == 0;
    Address address = kGmBase + random() % 40 * 32;
    for (size_t rounds = random() % 16; rounds-- > 0; address += 32) {
      record.order = record.epoch = clock += random() % 12 == 0 ? 2 : 1;
      if (stores) {
        lines.Store(record, {address, address + 32});
        DirtyLine& line = model[CacheLineOf(address)];
        if (line.cleanedAt != 0 || line.store.core != record.core) line = {};
        line = {record, line.bytes | MaskOf({address, address + 32}, CacheLineOf(address))};
      }
      if (!cleans) continue;
      lines.Clean(record, address);
      if (model.contains(CacheLineOf(address))) clean(model[CacheLineOf(address)]);
    }
    if (random() % 8 == 0) {
      record.epoch = ++clock;
      lines.CleanAll(record);
      for (auto& [at, line] : model) clean(line);
    }
    std::map<Address, DirtyLine> held;
    lines.ForEach(lines.Hull(), [&](Address at, const DirtyLine& line) { held[at] = line; });
    if (held != model) FAIL("loop " << loop);
  }
}

}  // namespace
}  // namespace ascsim
