#pragma once

#include "measure.h"

namespace bench {

// Checks an element in each row and each column of the product of two square matrices of samples.
template <class Matrix>
bool IsProduct(const Matrix& a, const Matrix& b, const Matrix& c, size_t size, float relativeError) {
  for (size_t row = 0; row < size; ++row) {
    const size_t column = row * 37 % size;
    float sum = 0;
    for (size_t k = 0; k < size; ++k) sum += a[row * size + k] * b[k * size + column];
    if (!(__builtin_fabsf(c[row * size + column] - sum) <= relativeError * __builtin_fabsf(sum))) return false;
  }
  return true;
}

}  // namespace bench
