#include <cblas.h>

#include <vector>

#include "matmul.h"

using namespace bench;

int main(int argc, char** argv) {
  const int size = static_cast<int>(SizeArgument(argc, argv));
  const size_t count = static_cast<size_t>(size) * size;
  std::vector<float> a(count), b(count), c(count);
  for (size_t i = 0; i < count; ++i) {
    a[i] = Sample(i);
    b[i] = Sample(i + 1);
  }
  Time([&] {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, size, size, size, 1, a.data(), size, b.data(), size, 0,
                c.data(), size);
  });
  std::printf("OpenBLAS's %s kernels\n", openblas_get_corename());
  return Verdict(IsProduct(a, b, c, size, 0));
}
