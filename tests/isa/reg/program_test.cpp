// The analyses of a recorded program, each against a slow and obvious counterpart.
#include "isa/reg/program.h"

#include <catch2/catch.hpp>
#include <map>
#include <random>

#include "isa/reg/access.h"
#include "isa/reg/compute.h"
#include "isa/reg/dataflow.h"

namespace ascsim::reg {
namespace {

constexpr uint32_t kUbBytes = 4096;
constexpr Setting kSetting{kUbBytes, {8, 2, 256}};

class Unit final : public Machine {
 public:
  explicit Unit(std::vector<uint8_t> content = std::vector<uint8_t>(kUbBytes)) : ub(std::move(content)) {
    bases[Index(Space::Ub)] = reinterpret_cast<std::byte*>(ub.data());
  }
  bool Touch(const Access& access) override {
    touched.push_back(access);
    return true;
  }
  const Cost& CostOf(const Opcode& opcode, DataType /*type*/) override { return costs[opcode.cost]; }

  std::vector<uint8_t> ub;
  std::vector<Access> touched;
  std::map<std::string, Cost> costs = {{"reg.window", {.latency = 1000}}};
};

// Changes now and then, also in the middle of a loop.
uint64_t ScalarAt(size_t position) { return 1 + position / 37 % 3; }

struct Builder {
  // Each operation has a line of its own, unless one is given.
  Value Add(Form form, Sources sources, uint32_t offset = 0, PlaceId line = 0) {
    operations.push_back({form, sources, offset, line != 0 ? line : static_cast<PlaceId>(1000 + operations.size())});
    return static_cast<Value>(operations.size());
  }
  Value Load(uint32_t offset) { return Add({.code = Code::Load, .part = 1, .amount = kVectorBytes}, {}, offset); }
  void Store(uint32_t offset, Value value, Value mask = kAllLanes) {
    Add({.code = Code::Store, .type = DataType::U16, .part = 1, .amount = kVectorBytes}, {.a = value, .mask = mask},
        offset);
  }
  Value Sum(Value a, Value b, PlaceId line = 0) {
    return Add({Code::Element, DataType::F32, Index(ElementOp::Add)}, {a, b}, 0, line);
  }
  void Barrier(uint8_t from, uint8_t to) { Add({.code = Code::Barrier, .mode = from, .part = to}, {}); }

  void Run(Unit& unit) const {
    Program program(operations, kSetting);
    Plan plan;
    program.Describe(plan);
    unit.touched = plan.accesses;
    std::vector<uint64_t> scalars(operations.size());
    for (size_t i = 0; i < scalars.size(); ++i) scalars[i] = ScalarAt(i);
    program.Execute(unit, scalars.data());
    program.Review(unit);
  }
  uint64_t Cycles(const std::map<std::string, Cost>& costs) const {
    Unit unit;
    for (const auto& [name, cost] : costs) unit.costs[name] = cost;
    Run(unit);
    return unit.extraCycles;
  }

  std::vector<Operation> operations;
};

Builder RandomComputation(std::mt19937& random) {
  const auto below = [&](size_t limit) { return static_cast<uint32_t>(random() % limit); };
  Builder builder;
  std::vector<Value> vectors = {builder.Load(0), builder.Load(512), builder.Load(1024)};
  std::vector<Value> masks = {kAllLanes, Pattern(2, below(129)), Pattern(4, below(65)), Pattern(6, 43)};
  for (int i = 0; i < 8; ++i) {
    const auto vector = [&] { return vectors[below(2) == 0 ? vectors.size() - 1 : below(vectors.size())]; };
    const Sources sources{vector(), vector(), vector(), masks[below(masks.size())]};
    const auto merging = static_cast<uint8_t>(below(2) * kMerging);
    const DataType type = below(2) == 0 ? DataType::U16 : DataType::U32;
    const auto arrange = [&](Shuffle shuffle, Value a, Value b) {
      return builder.Add(ShuffleForm(shuffle, 2, 2, i % 2), {a, b});
    };
    switch (below(9)) {
      case 0: vectors.push_back(builder.Add({Code::Element, type, Index(ElementOp::Add), merging}, sources)); break;
      case 1: vectors.push_back(builder.Add({Code::Element, type, Index(ElementOp::MulAdd)}, sources)); break;
      case 2: vectors.push_back(builder.Add({Code::Select, type}, sources)); break;
      case 3: masks.push_back(builder.Add({Code::Compare, type, Index(Comparison::Less)}, sources)); break;
      case 4:
        masks.push_back(builder.Add(ShuffleForm(Shuffle::Zip, 2, 2, 0, Code::MaskShuffle), {sources.mask, masks[1]}));
        break;
      case 5:
        vectors.push_back(builder.Add({Code::Reduce, type, Index(ElementOp::Max), 0, type, 0, 8}, sources));
        break;
      case 6: vectors.push_back(arrange(static_cast<Shuffle>(below(7)), sources.a, sources.b)); break;
      case 7: {
        const Value narrow = arrange(Shuffle::Pick, arrange(Shuffle::Place, sources.a, kZeros), kZeros);
        vectors.push_back(builder.Add({Code::Convert, DataType::I32, 0, merging, DataType::I16},
                                      {narrow, {}, sources.old, sources.mask}));
        break;
      }
      default:
        vectors.push_back(
            arrange(Shuffle::Place, builder.Add({Code::Convert, DataType::U16, 0, 0, DataType::U32}, sources), kZeros));
    }
  }
  builder.Store(2048, vectors.back(), masks[below(masks.size())]);
  return builder;
}

// Runs every operation in full, each into a register of its own.
void RunNaively(Operations operations, Unit& unit) {
  std::vector<Register> registers(operations.size() + 1);
  const auto slot = [&](Value value) {
    if (Index(value) < kPatternTag) return Index(value);
    Bits& bits = registers.emplace_back().Mask();
    const uint32_t step = Index(value) >> 16 & 0xFF;
    for (uint32_t i = 0; i < (Index(value) & 0xFFFF) && i * step < kVectorBytes; ++i) bits.Set(i * step);
    return static_cast<uint32_t>(registers.size() - 1);
  };
  for (uint32_t i = 0; i < operations.size(); ++i) {
    const auto& [form, from, offset, place] = operations[i];
    Step step{form, i + 1, slot(from.a), slot(from.b), slot(from.old), slot(from.mask), i, offset, true, true};
    if (IsAccess(form.code)) {
      Accessor::Buffers buffers;
      Accessor accessor(unit, operations, registers.data(), kUbBytes, buffers);
      accessor.Perform(step, 0);
      accessor.Finish();
    } else {
      PrepareCompute(step, 0, unit);
      Compute(step, registers.data(), ScalarAt(i));
    }
  }
}

TEST_CASE("skipping unused work changes nothing, and undeclared bytes have no effect") {
  std::mt19937 random(1);
  size_t undeclared = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const Builder builder = RandomComputation(random);
    std::vector<uint8_t> content(kUbBytes);
    for (uint8_t& byte : content) byte = static_cast<uint8_t>(random());
    Unit expected(content), actual(content);
    RunNaively(builder.operations, expected);
    builder.Run(actual);
    REQUIRE(expected.problems.empty());
    REQUIRE((actual.ub == expected.ub));

    std::vector<bool> read(kUbBytes), written(kUbBytes);
    for (const Access& access : actual.touched) {
      access.footprint.ForEachRun([&](Interval run) {
        std::fill_n((access.Writes() ? written : read).begin() + OffsetOf(run.begin), run.Size(), true);
      });
    }
    Unit disturbed(content);
    for (uint32_t i = 0; i < kUbBytes; ++i) disturbed.ub[i] ^= read[i] ? 0 : 0xA5;
    builder.Run(disturbed);
    bool same = true;
    for (uint32_t i = 2048; i < kUbBytes; ++i)
      same &= disturbed.ub[i] == (written[i] ? expected.ub[i] : content[i] ^ 0xA5);
    REQUIRE(same);
    undeclared += std::count(read.begin(), read.begin() + kVectorBytes, false) % kVectorBytes != 0;
  }
  CHECK(undeclared > 50);
}

// Its rounds may depend on each other through a register or through UB.
Builder RandomLoop(std::mt19937& random) {
  const auto bodySeed = random();
  Builder builder;
  Value carried = builder.Load(0);
  for (uint32_t round = 0; round < 30; ++round) {
    std::mt19937 body(bodySeed);
    const auto address = [&] {
      const uint32_t start = body() % 8 * 128, step = body() % 4 == 0 ? body() % 3 * 128 : kVectorBytes;
      return start + round % 12 * step;
    };
    std::vector<Value> values = {carried, builder.Load(address()), builder.Load(address())};
    for (PlaceId line = 1; line < 7; ++line) {
      const auto pick = [&] { return values[body() % 2 == 0 ? values.size() - 1 : body() % values.size()]; };
      const Sources sources{pick(), pick(), pick()};
      const ElementOp op = std::array{ElementOp::Add, ElementOp::Not, ElementOp::MulAdd}[body() % 3];
      const auto flags = static_cast<uint8_t>(op == ElementOp::Add && body() % 2 == 0 ? kScalar : kNoFlags);
      values.push_back(builder.Add({Code::Element, DataType::U32, static_cast<uint8_t>(op), flags}, sources, 0, line));
      if (body() % 6 == 0) {
        const Value indices = builder.Add({Code::Element, DataType::U32, Index(ElementOp::And), kScalar}, {pick()});
        const Form form{body() % 2 == 0 ? Code::Gather : Code::Scatter, DataType::U32, 0, 0, DataType::U32, 1};
        const Value moved = builder.Add(form, {pick(), indices}, address(), 10 + line);
        if (form.code == Code::Gather) values.push_back(moved);
      }
      if (line == 6 || body() % 6 == 0) builder.Store(address(), values.back());
    }
    if (body() % 2 == 0) carried = values.back();
  }
  return builder;
}

TEST_CASE("running the rounds of a loop side by side changes nothing") {
  std::mt19937 random(3);
  std::vector<uint8_t> content(kUbBytes);
  for (uint8_t& byte : content) byte = static_cast<uint8_t>(random());
  for (int trial = 0; trial < 150; ++trial) {
    const Builder builder = RandomLoop(random);
    Unit expected(content), actual(content);
    RunNaively(builder.operations, expected);
    builder.Run(actual);
    REQUIRE((actual.ub == expected.ub));
  }
}

// Looks for a path between each pair of conflicting accesses.
bool HasRace(Operations operations) {
  std::vector<uint64_t> before(operations.size());
  for (uint32_t j = 0; j < operations.size(); ++j) {
    const Operation& later = operations[j];
    for (uint32_t i = 0; i < j; ++i) {
      const Operation& earlier = operations[i];
      const Code first = earlier.form.code, second = later.form.code;
      if (later.sources.a == ResultOf(i) || later.sources.b == ResultOf(i) ||
          (IsAccess(first) && second == Code::Barrier && (later.form.mode & ClassOf(first)) != 0) ||
          (first == Code::Barrier && IsAccess(second) && (earlier.form.part & ClassOf(second)) != 0)) {
        before[j] |= before[i] | uint64_t{1} << i;
      }
    }
    for (uint32_t i = 0; i < j; ++i) {
      const Operation& earlier = operations[i];
      const int stores = IsStore(earlier.form.code) + IsStore(later.form.code);
      const bool overlap = earlier.offset < later.offset + kVectorBytes && later.offset < earlier.offset + kVectorBytes;
      const bool fromOneRegister = stores == 2 && earlier.sources.a == later.sources.a;
      if (IsAccess(earlier.form.code) && IsAccess(later.form.code) && stores > 0 && overlap && !fromOneRegister &&
          (before[j] >> i & 1) == 0) {
        return true;
      }
    }
  }
  return false;
}

TEST_CASE("races inside a function are those that a search of its graph finds") {
  std::mt19937 random(2);
  int racy = 0;
  constexpr int kTrials = 3000;
  for (int trial = 0; trial < kTrials; ++trial) {
    Builder builder;
    std::vector<Value> values = {builder.Load(0)};
    for (int i = 0; i < 12; ++i) {
      const Value a = values[random() % values.size()], b = values[random() % values.size()];
      const auto offset = static_cast<uint32_t>(random() % 6 * 200);
      const auto pair = random() % 3;
      switch (random() % 5) {
        case 0: values.push_back(builder.Load(offset)); break;
        case 1: values.push_back(builder.Sum(a, b)); break;
        case 2: builder.Store(offset, a); break;
        default: builder.Barrier(pair == 0 ? kVectorLoads : kVectorStores, pair == 1 ? kVectorLoads : kVectorStores);
      }
    }
    Value all = values.front();
    for (const Value value : values) all = builder.Sum(all, value);
    builder.Store(2048, all);

    Unit unit;
    builder.Run(unit);
    REQUIRE(unit.problems.empty() == !HasRace(builder.operations));
    racy += !unit.problems.empty();
  }
  CHECK(racy > kTrials / 10);
  CHECK(racy < kTrials * 9 / 10);
}

TEST_CASE("independent operations issue in pairs, and dependent ones wait") {
  Builder independent, chain;
  Value sum = kZeros;
  for (int i = 0; i < 100; ++i) {
    independent.Sum(kZeros, kZeros);
    sum = chain.Sum(sum, kZeros);
  }
  const Cost add{.perUnit = 0.5, .latency = 4};
  CHECK(independent.Cycles({{"reg.add", add}}) == 49 + 4);
  CHECK(chain.Cycles({{"reg.add", add}}) == 100 * 4);
  // Only as many as fit the window overlap.
  CHECK(independent.Cycles({{"reg.add", add}, {"reg.window", {.latency = 2}}}) == 50 * 4);
}

TEST_CASE("a barrier holds back only the accesses that it names") {
  const auto cycles = [](uint8_t from, uint8_t to) {
    Builder builder;
    builder.Store(0, kZeros);
    builder.Barrier(from, to);
    builder.Load(512);
    return builder.Cycles(
        {{"reg.store", {.latency = 9}}, {"reg.barrier", {.latency = 4}}, {"reg.load", {.latency = 7}}});
  };
  CHECK(cycles(kVectorStores, kVectorLoads) == 9 + 4 + 7);
  CHECK(cycles(kVectorStores, kVectorStores) == 9 + 4);
}

TEST_CASE("blocks in one bank take turns") {
  const auto rounds = [](Code code, uint16_t stride) {
    Builder builder;
    const Value value = builder.Add({.code = code, .part = 1, .amount = stride}, {kZeros});
    if (code == Code::LoadBlocks) builder.Store(0, value);
    return 1 + builder.Cycles({{"reg.load_blocks", {.perUnit = 1}}, {"reg.store_blocks", {.perUnit = 1}}});
  };
  CHECK(rounds(Code::StoreBlocks, 9) == 1);
  CHECK(rounds(Code::StoreBlocks, 4) == 4);
  CHECK(rounds(Code::StoreBlocks, 8) == 8);
  // A load that meets a conflict keeps UB to itself, so the store after it takes one more.
  CHECK(rounds(Code::LoadBlocks, 8) == 4 + 1);
  CHECK(rounds(Code::LoadBlocks, 16) == 8 + 1);
  CHECK(rounds(Code::LoadBlocks, 0) == 1);
}

TEST_CASE("short inner loops are bound by their set-up") {
  Builder builder;
  for (int row = 0; row < 10; ++row) {
    for (const PlaceId line : {1, 2, 2, 3}) builder.Sum(kZeros, kZeros, line);
  }
  CHECK(builder.Cycles({{"reg.loop", {.startup = 6}}}) == 10 * 6);
}

}  // namespace
}  // namespace ascsim::reg
