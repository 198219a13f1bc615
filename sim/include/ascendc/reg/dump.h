// Printing a register from inside a vector function.
#pragma once

#include "ascendc/debug.h"
#include "ascendc/reg/record.h"

namespace ascsim::rt {

void DumpRegister(reg::Value value, DataType type, uint32_t label, uint32_t count);

}  // namespace ascsim::rt

template <class T, class U>
void asc_dump_reg(U& input, uint32_t desc, uint32_t dumpSize) {
  static_assert(U::REG_NUM == 1, "dump the two registers of RegTraitNumTwo one at a time");
  if (ascsim::kKernelsPrint) ascsim::rt::DumpRegister(input.reg[0].value, ascsim::kDataTypeOf<T>, desc, dumpSize);
}

template <class T, class U>
std::enable_if_t<ascsim::reg::kIsRegister<U>> asc_dump(U& input, uint32_t desc, uint32_t dumpSize) {
  asc_dump_reg<T>(input, desc, dumpSize);
}
