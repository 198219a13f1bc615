#include "traces/listeners/source_accounting.h"

#include <algorithm>
#include <tuple>

#include "traces/analysis.h"

namespace ascsim {

void SourceAccounting::Create(PlaceId place) {
  if (place >= cells_.size()) cells_.resize(size_t{place} + 1);
  cells_[place] = std::make_unique<Cell>();
  used_.push_back(place);
}

void SourceAccounting::StartWait(Cell& cell, const Wait& wait) {
  if (cell.waited > 0) waits_[cell.wait] += cell.waited;
  cell.wait = wait;
  cell.waited = 0;
}

void SourceAccounting::StartWork(Cell& cell, const Opcode* opcode, DataType type) {
  if (cell.units > 0) cell.fullCycles += unitCost_(*cell.opcode, cell.type) * static_cast<double>(cell.units);
  cell.opcode = opcode;
  cell.type = type;
  cell.units = 0;
}

void SourceAccounting::Close(Cell& cell) {
  StartWait(cell, {});
  StartWork(cell, nullptr, {});
  Arithmetic& unit = cell.tally.cube.slots > 0 ? cell.tally.cube : cell.tally.vector;
  unit.peakCycles = cell.fullCycles * Ratio(unit.operations, unit.slots);
}

std::vector<WaitRow> SourceAccounting::WaitRows() {
  std::map<std::tuple<Position, Pipe, Stall, Position, Pipe>, Cycle> byLine;
  for (const auto& [wait, cycles] : waits_) {
    byLine[{locator_[wait.place].position, wait.pipe, wait.reason, locator_[wait.cause].position, wait.causePipe}] +=
        cycles;
  }
  std::vector<WaitRow> rows;
  for (const auto& [key, cycles] : byLine) {
    const auto& [position, pipe, reason, cause, causePipe] = key;
    rows.push_back({position, pipe, reason, cause, causePipe, cycles});
  }
  return rows;
}

void SourceAccounting::Finish(LaunchRecord& launch) {
  std::map<Position, SourceRow> lines;
  std::map<std::string, SourceRow> functions;
  for (const PlaceId id : used_) {
    const std::unique_ptr<Cell> cell = std::move(cells_[id]);
    Close(*cell);
    const Locator::Place& place = locator_[id];
    // The scalar work after a kernel's last call has no place.
    const SourceRow empty{place.function.empty() ? launch.kernel : place.function, place.position};

    lines.try_emplace(place.position, empty).first->second.tally += cell->tally;
    SourceRow& function = functions.try_emplace(empty.name, empty).first->second;
    function.tally += cell->tally;
    if (function.position.line == 0 || (place.position.line != 0 && place.position < function.position)) {
      function.position = place.position;
    }
    for (RegionRow& region : launch.regions) {
      if (std::ranges::find(place.regions, region.name) != place.regions.end()) region.tally += cell->tally;
    }
  }
  for (auto& [position, row] : lines) launch.lines.push_back(std::move(row));
  for (auto& [name, row] : functions) launch.functions.push_back(std::move(row));
  launch.waits = WaitRows();
  used_.clear();
  waits_.clear();
}

}  // namespace ascsim
