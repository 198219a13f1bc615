#include "tests/sim/oracle/oracle.h"

namespace ascsim::test {
namespace {

using Kind = Step::Kind;

size_t Dispatch(size_t step) { return step * 3; }
size_t Start(size_t step) { return step * 3 + 1; }
size_t End(size_t step) { return step * 3 + 2; }

class Graph {
 public:
  Graph(const ChipSpec& chip, const std::vector<Step>& steps) : successors_(steps.size() * 3) {
    for (size_t later = 0; later < steps.size(); ++later) {
      Link(Dispatch(later), Start(later));
      Link(Start(later), End(later));
      for (const size_t signal : steps[later].awaits) Link(End(signal), Start(later));
      for (size_t earlier = 0; earlier < later; ++earlier) {
        if (steps[earlier].core == steps[later].core) LinkOnOneCore(chip, steps, earlier, later);
      }
    }
  }

  bool Reaches(size_t from, size_t to) {
    const auto [entry, isNew] = reached_.try_emplace(from, successors_.size());
    if (isNew) Visit(from, entry->second);
    return entry->second[to] != 0;
  }

 private:
  void Link(size_t from, size_t to) { successors_[from].push_back(to); }

  void LinkOnOneCore(const ChipSpec& chip, const std::vector<Step>& steps, size_t earlier, size_t later) {
    const Step& a = steps[earlier];
    const Step& b = steps[later];
    const bool blocksDispatch =
        a.pipe == Pipe::S && (a.kind == Kind::Wait || a.kind == Kind::CrossWait || a.kind == Kind::BarrierAll);
    Link(blocksDispatch ? End(earlier) : Dispatch(earlier), Dispatch(later));
    if (b.kind == Kind::BarrierAll) Link(End(earlier), End(later));
    if (a.pipe != b.pipe) return;

    Link(Start(earlier), Start(later));
    if (a.kind != Kind::Access) return;
    const bool selfOrdered = chip.arch == Arch::V3510 && a.pipe == Pipe::V;
    if (b.kind == Kind::Barrier || (b.kind == Kind::Access && selfOrdered)) Link(End(earlier), Start(later));
    if (b.kind == Kind::Set || b.kind == Kind::CrossSet || b.kind == Kind::Unlock) Link(End(earlier), End(later));
  }

  void Visit(size_t node, std::vector<char>& reached) const {
    reached[node] = 1;
    for (const size_t next : successors_[node]) {
      if (reached[next] == 0) Visit(next, reached);
    }
  }

  std::vector<std::vector<size_t>> successors_;
  std::map<size_t, std::vector<char>> reached_;
};

bool CannotOverlapInOnePipe(const ChipSpec& chip, const std::vector<Step>& steps, size_t first, size_t second) {
  const Step& step = steps[first];
  if (step.core != steps[second].core || step.pipe != steps[second].pipe) return false;
  unsigned distance = 0;
  for (size_t i = first + 1; i <= second; ++i) {
    const bool counts = steps[i].kind == Kind::Access || steps[i].kind == Kind::CrossWait;
    if (counts && steps[i].core == step.core && steps[i].pipe == step.pipe) ++distance;
  }
  return step.pipe == Pipe::S || distance > chip.reorderWindow;
}

Byte ByteAt(const Step& step, Space space, uint32_t offset) {
  const unsigned cube = step.core / 3 * 3;
  if (space == Space::Gm) return {space, 0, offset};
  if (space == Space::SecondUb) return {Space::Ub, cube + 2, offset};
  if (space == Space::Ub) return {space, IsCube(step.core) ? cube + 1 : step.core, offset};
  return {space, cube, offset};
}

}  // namespace

std::map<Byte, std::set<StepPair>> FindRaces(const ChipSpec& chip, const RandomProgram& program) {
  const std::vector<Step>& steps = program.steps;
  std::map<Byte, std::set<std::pair<size_t, AccessMode>>> accesses;
  for (size_t step = 0; step < steps.size(); ++step) {
    for (const auto& [space, offset, shape, mode] : steps[step].touches) {
      for (uint32_t j = 0; j < shape.middle.count; ++j) {
        for (uint32_t i = 0; i < shape.inner.count; ++i) {
          const auto run = static_cast<uint32_t>(offset + j * shape.middle.stride + i * shape.inner.stride);
          for (uint32_t byte = 0; byte < shape.bytes; ++byte)
            accesses[ByteAt(steps[step], space, run + byte)].emplace(step, mode);
        }
      }
    }
  }

  Graph graph(chip, steps);
  std::map<Byte, std::set<StepPair>> races;
  for (const auto& [byte, users] : accesses) {
    for (const auto& [first, firstMode] : users) {
      for (const auto& [second, secondMode] : users) {
        const bool commute =
            firstMode == secondMode && (firstMode == AccessMode::Read || firstMode == AccessMode::Atomic);
        if (first >= second || commute || CannotOverlapInOnePipe(chip, steps, first, second)) continue;
        if (!graph.Reaches(End(first), Start(second)) && !graph.Reaches(End(second), Start(first)))
          races[byte].emplace(first, second);
      }
    }
  }
  return races;
}

}  // namespace ascsim::test
