// The JSON form of records. docs/reports.md lists the fields.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "traces/output_record.h"
#include "traces/record.h"

namespace ascsim {

void Fields(auto& io, Position& position) {
  io("file", position.file);
  io("line", position.line);
}

// Only what the record holds. With a chip, also the figures that follow from it.
nlohmann::ordered_json ToJson(const LaunchRecord& launch);
nlohmann::ordered_json ToJson(const LaunchRecord& launch, const ChipFacts& chip);
nlohmann::ordered_json ToJson(const FindingRecord& finding);
nlohmann::ordered_json ToJson(const OutputRecord& output);
nlohmann::ordered_json ToJson(const ChipFacts& chip);

// These throw std::runtime_error, naming the key.
void FromJson(const nlohmann::ordered_json& json, LaunchRecord& launch);
void FromJson(const nlohmann::ordered_json& json, FindingRecord& finding);
void FromJson(const nlohmann::ordered_json& json, OutputRecord& output);
void FromJson(const nlohmann::ordered_json& json, ChipFacts& chip);

}  // namespace ascsim
