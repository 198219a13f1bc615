// Parsers for the values of options. Each throws std::runtime_error, saying what it expected.
#pragma once

#include <string>
#include <vector>

#include "models/schedule.h"
#include "traces/run.h"
#include "traces/selection.h"
#include "traces/text/tables.h"

namespace ascsim {

uint64_t ParsePositive(const std::string& text);        // 1000000, or 1e6.
double ParsePercentage(const std::string& text);        // 2.5, or 2.5%.
Schedule ParseSchedule(const std::string& text);        // eager, lazy, random:SEED
Position ParsePosition(const std::string& text);        // FILE:LINE
Suppression ParseSuppression(const std::string& text);  // KIND:FILE:LINE
Grouping ParseGrouping(const std::string& text);
bool ParseSwitch(const std::string& text);                          // on, off
Selection::Range ParseRange(const std::string& text);               // 5, 5-9, 5-, -9
std::vector<Selection::Cores> ParseCores(const std::string& text);  // 0,4-7,aic2,aiv0-1

}  // namespace ascsim
