// Compares an output with what the manifest expects, and explains a difference.
#pragma once

#include "isa/places.h"
#include "tools/operator/last_writers.h"
#include "tools/operator/tensor_data.h"
#include "traces/output_record.h"

namespace ascsim {

struct OutputVerdict {
  OutputRecord record;
  std::string text;
};

OutputVerdict JudgeOutput(const TensorSpec& tensor, Address actual, const TensorBytes& expected,
                          const LastWriters& writers, const Places& places);

}  // namespace ascsim
