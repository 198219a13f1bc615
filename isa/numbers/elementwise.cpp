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

const KernelTable kElementKernels = BuildKernelTable();

}  // namespace ascsim
