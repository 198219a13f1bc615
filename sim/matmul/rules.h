// What the vendor documents that a Matmul object's options, tiling and calls must satisfy.
#pragma once

#include <span>

#include "ascendc/matmul/job.h"

namespace ascsim::matmul {

// Ends the run unless it holds.
void RequireOfCall(bool holds, const char* problem, const char* fix);
// Ends the run with status 2.
void RefuseMode(bool isAskedFor, const char* mode);

void CheckKind(const Kind& kind);
void CheckCommand(const Job& job, const Command& command);
// Of the objects in one REGIST_MATMUL_OBJ.
void CheckTogether(std::span<Object* const> objects);

}  // namespace ascsim::matmul
