// Counts and cycles by place in the source, which are summed into lines, functions and regions when the launch ends.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "traces/listeners/locator.h"

namespace ascsim {

// The cycles that one unit of such work takes on the chip, without start-up.
using UnitCost = std::function<double(const Opcode& opcode, DataType type)>;

class SourceAccounting {
 public:
  SourceAccounting(Locator& locator, UnitCost unitCost) : locator_(locator), unitCost_(std::move(unitCost)) {}

  void Add(const InstructionEvent& event) {
    Cell& cell = CellOf(event.place);
    cell.tally.Add(event);
    if (event.start != event.ready && event.cause.serial != 0) {
      const Wait wait{event.place, event.cause.place, event.pipe, event.cause.pipe, event.stall};
      if (wait != cell.wait) [[unlikely]]
        StartWait(cell, wait);
      cell.waited += event.start - event.ready;
    }
    if ((event.category == Category::Vector || event.category == Category::Cube) && event.plan != nullptr) {
      const Work& work = event.plan->work;
      if (work.opcode != cell.opcode || work.type != cell.type) [[unlikely]]
        StartWork(cell, work.opcode, work.type);
      cell.units += work.units;
    }
  }

  void AddCritical(PlaceId place, Cycle cycles) { CellOf(place).tally.critical += cycles; }
  // `launch.regions` must already list the regions. Leaves this empty for the next launch.
  void Finish(LaunchRecord& launch);

 private:
  struct Wait {
    PlaceId place = 0;
    PlaceId cause = 0;
    Pipe pipe = Pipe::S;
    Pipe causePipe = Pipe::S;
    Stall reason = Stall::None;
    auto operator<=>(const Wait&) const = default;
  };
  // A place nearly always does the same thing, so it keeps running sums of its latest kind of wait and of work.
  struct Cell {
    Wait wait;
    DataType type = DataType::U8;
    Cycle waited = 0;
    const Opcode* opcode = nullptr;
    uint64_t units = 0;
    double fullCycles = 0;
    Tally tally;
  };

  Cell& CellOf(PlaceId place) {
    if (place >= cells_.size() || cells_[place] == nullptr) [[unlikely]]
      Create(place);
    return *cells_[place];
  }
  void Create(PlaceId place);
  void StartWait(Cell& cell, const Wait& wait);
  void StartWork(Cell& cell, const Opcode* opcode, DataType type);
  void Close(Cell& cell);
  std::vector<WaitRow> WaitRows();

  Locator& locator_;
  UnitCost unitCost_;
  std::vector<std::unique_ptr<Cell>> cells_;
  std::vector<PlaceId> used_;
  std::map<Wait, Cycle> waits_;
};

}  // namespace ascsim
