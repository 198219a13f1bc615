#include "tests/sim/oracle/random_program.h"

#include <map>
#include <random>

namespace ascsim::test {
namespace {

using Kind = Step::Kind;

class Generator {
 public:
  Generator(const ChipSpec& chip, uint64_t seed) : chip_(chip), random_(seed), program_{1 + Below(2), {}} {}

  RandomProgram Generate() {
    // Some programs stay on one core, where a chain of flags can order everything.
    const unsigned cores = program_.groups * 3;
    const unsigned home = Below(cores);
    const unsigned wanderPercent = Below(3) * 30;
    const unsigned accessPercent = 15 + Below(50);
    for (unsigned left = 4 + Below(Below(8) == 0 ? 120 : 40); left > 0; --left) {
      const unsigned core = Below(100) < wanderPercent ? Below(cores) : home;
      if (Below(100) < accessPercent) {
        AddAccess(core);
      } else {
        AddSync(core);
      }
    }
    while (!raised_.empty()) ToggleFlag(raised_.begin()->first);
    return program_;
  }

 private:
  struct Flag {
    unsigned core;
    Pipe from;
    Pipe to;
    unsigned id;
    auto operator<=>(const Flag&) const = default;
  };

  unsigned Below(size_t limit) { return random_() % limit; }
  static CoreKind KindOf(unsigned core) { return IsCube(core) ? CoreKind::Cube : CoreKind::Vector; }
  size_t Add(Step step) {
    program_.steps.push_back(std::move(step));
    return program_.steps.size() - 1;
  }

  Pipe AnyPipe(unsigned core, bool allowScalar) {
    for (;;) {
      const unsigned pipe = Below(kPipeCount);
      if (chip_.cores.at(KindOf(core)).pipes[pipe] && (allowScalar || pipe != 0)) return static_cast<Pipe>(pipe);
    }
  }

  Step::Touch AnyTouch(Space space, AccessMode mode) {
    Shape shape{1 + Below(Below(4) == 0 ? 64 : 12)};
    if (Below(3) == 0) shape.inner = {1 + Below(4), Below(33)};
    if (Below(8) == 0) shape.middle = {2, static_cast<int64_t>(Below(64)) - 32};
    const Interval hull = Footprint{kRegionBytes, shape}.Hull();
    const auto offset = static_cast<uint32_t>(kRegionBytes - hull.begin + Below(kRegionBytes - hull.Size() + 1));
    return {space, offset, shape, mode};
  }

  void AddAccess(unsigned core) {
    const Pipe pipe = AnyPipe(core, true);
    Step step{Kind::Access, core, pipe};
    if (pipe == Pipe::S) {
      const Space space = IsCube(core) || Below(3) == 0 ? Space::Gm : Space::Ub;
      step.touches = {
          {space, Below(kRegionBytes - 8), {1U << Below(4)}, Below(2) == 0 ? AccessMode::Read : AccessMode::Write}};
    } else if (pipe == Pipe::M) {
      step.touches = {AnyTouch(Space::L0A, AccessMode::Read), AnyTouch(Space::L0C, AccessMode::Update)};
    } else {
      std::vector<std::pair<Space, Space>> paths;
      for (unsigned from = 0; from < kSpaceCount; ++from) {
        for (unsigned to = 0; to < kSpaceCount; ++to) {
          const auto& path = chip_.paths[from][to];
          if (path && path->pipe == pipe && path->core == KindOf(core)) paths.emplace_back(Space(from), Space(to));
        }
      }
      const auto [from, to] = paths[Below(paths.size())];
      const bool atomic = to == Space::Gm && Below(3) == 0;
      step.touches = {AnyTouch(from, AccessMode::Read), AnyTouch(to, atomic ? AccessMode::Atomic : AccessMode::Write)};
    }
    Add(step);
  }

  void AddSync(unsigned core) {
    const unsigned choice = Below(20);
    if (choice < 12) return AddFlag(core);
    if (choice < 14) return static_cast<void>(Add({Kind::Barrier, core, AnyPipe(core, false)}));
    if (choice < 15) return static_cast<void>(Add({Kind::BarrierAll, core, Pipe::S}));
    if (choice < 18 || !chip_.sync.mutexes) return AddCrossCore(core);
    AddMutexSection(core);
  }

  void ToggleFlag(Flag flag) {
    if (const auto set = raised_.extract(flag)) {
      Add({Kind::Wait, flag.core, flag.to, flag.from, flag.id, 0, {}, {set.mapped()}});
    } else {
      raised_[flag] = Add({Kind::Set, flag.core, flag.from, flag.to, flag.id});
    }
  }

  void AddFlag(unsigned core) {
    Flag flag{core, Pipe::S, Pipe::S, Below(2)};
    while (!chip_.cores.at(KindOf(core)).flagPairs[Index(flag.from)][Index(flag.to)]) {
      flag.from = AnyPipe(core, true);
      flag.to = AnyPipe(core, true);
    }
    if (!raised_.contains(flag) && flag.to != Pipe::S && Below(6) == 0) {
      // The wait may come first, as it stops its own pipe only.
      Add({Kind::Wait, core, flag.to, flag.from, flag.id, 0, {}, {program_.steps.size() + 1}});
      Add({Kind::Set, core, flag.from, flag.to, flag.id});
      return;
    }
    ToggleFlag(flag);
    if (raised_.contains(flag) && Below(3) != 0) ToggleFlag(flag);
  }

  void AddCrossCore(unsigned core) {
    const unsigned cube = core / 3 * 3;
    std::vector<unsigned> sources;
    std::vector<unsigned> targets;
    unsigned mode = Below(chip_.arch == Arch::V3510 ? 4 : 3);
    unsigned setId = mode;
    unsigned waitId = mode;
    if (mode == 0) {
      for (unsigned other = 0; other < program_.groups * 3; ++other) {
        if (IsCube(other) == IsCube(core)) sources.push_back(other);
      }
      targets = sources;
    } else if (mode == 1) {
      sources = targets = {cube + 1, cube + 2};
    } else {
      const unsigned sub = Below(2);
      sources = {cube};
      targets = mode == 2 ? std::vector{cube + 1, cube + 2} : std::vector{cube + 1 + sub};
      if (mode == 3) {
        mode = 4;
        setId += 16 * sub;
      }
      if (!IsCube(core)) {
        std::swap(sources, targets);
        std::swap(setId, waitId);
      }
    }
    // Sets on different pipes may arrive in either order, so each id keeps to one pipe of a core.
    const auto pipeFor = [&](unsigned at, unsigned id, bool waits) {
      if (waits && chip_.sync.crossCoreWaitBlocksDispatch) return Pipe::S;
      return crossCorePipes_.try_emplace({at, id, waits}, AnyPipe(at, waits)).first->second;
    };
    std::vector<size_t> sets;
    for (const unsigned at : sources)
      sets.push_back(Add({Kind::CrossSet, at, pipeFor(at, setId, false), Pipe::S, setId, mode}));
    for (const unsigned at : targets)
      Add({Kind::CrossWait, at, pipeFor(at, waitId, true), Pipe::S, waitId, mode, {}, sets});
  }

  void AddMutexSection(unsigned core) {
    const Pipe pipe = AnyPipe(core, false);
    const unsigned id = Below(2);
    const unsigned blocking = Below(4) != 0 ? 1 : 0;
    std::vector<size_t>& releases = releases_[{core, id}];
    // Sections in a row on one pipe do not order each other.
    std::vector<size_t> awaited = releases;
    while (!awaited.empty() && program_.steps[awaited.back()].pipe == pipe) awaited.pop_back();
    Add({Kind::Lock, core, pipe, Pipe::S, id, blocking, {}, blocking != 0 ? awaited : std::vector<size_t>{}});
    if (Below(2) == 0) AddAccess(core);
    releases.push_back(Add({Kind::Unlock, core, pipe, Pipe::S, id, blocking}));
  }

  const ChipSpec& chip_;
  std::mt19937_64 random_;
  RandomProgram program_;
  std::map<Flag, size_t> raised_;
  std::map<std::tuple<unsigned, unsigned, bool>, Pipe> crossCorePipes_;
  std::map<std::pair<unsigned, unsigned>, std::vector<size_t>> releases_;
};

}  // namespace

RandomProgram MakeRandomProgram(const ChipSpec& chip, uint64_t seed) { return Generator(chip, seed).Generate(); }

}  // namespace ascsim::test
