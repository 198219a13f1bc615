#include "isa/numbers/elementwise.h"

#include "isa/numbers/kernel_table.h"

namespace ascsim {

KernelTable BuildKernelTable() {
  KernelTable table = {};
  AddIntegerKernels(table);
  AddFloatKernels(table);
  AddComplexKernels(table);
  return table;
}

ElementKernel FindKernel(ElementOp op, DataType type) {
  static const KernelTable kTable = BuildKernelTable();
  return kTable[Index(type)][Index(op)];
}

}  // namespace ascsim
