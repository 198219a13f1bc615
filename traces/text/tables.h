// The accounting tables of --by and --explain.
#pragma once

#include <array>
#include <string>

#include "traces/sources.h"
#include "traces/text/style.h"

namespace ascsim {

enum class Grouping : uint8_t { Region, Function, Line, Pipe, Core, Buffer };
inline constexpr std::array<const char*, 6> kGroupingNames = {"region", "function", "line", "pipe", "core", "buffer"};

std::string RenderTable(Grouping grouping, const LaunchRecord& launch, Sources& sources, const Style& style);
// The critical path, the longest waits, the roofline and the like.
std::string RenderExplanation(const LaunchRecord& launch, const ChipFacts& chip, Sources& sources, const Style& style);

std::string RenderPaths(const LaunchRecord& launch, const Style& style);

// "flag 80%, barrier 20%"
std::string MainStalls(const PipeTime& time);

}  // namespace ascsim
