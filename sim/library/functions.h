// Special functions of floats, from the few that the vector unit has.
#pragma once

#include "sim/library/formula.h"

namespace ascsim::library {

Value Sin(Value x);
Value Cos(Value x);
// sin(x + shift * pi), which takes many more steps than the two above.
Value SinOfAnySize(Value x, double shift);
Value Atan(Value x);
Value Asin(Value x);
Value Acos(Value x);

Value Sinh(Value x);
Value Cosh(Value x);
Value Tanh(Value x, bool isExactNearZero);
Value Asinh(Value x);
Value Acosh(Value x);
Value Atanh(Value x);

Value Erf(Value x);
Value Erfc(Value x);
Value Lgamma(Value x);
Value Digamma(Value x);

Value TaylorExp(Value x, uint32_t degree);
Value Power(Value base, Value exponent);
Value Hypot(Value x, Value y);
// Each round takes about 23 bits off the quotient.
Value Fmod(Value x, Value y, uint32_t rounds);

// x / (1 + exp(-beta * x))
Value Swish(Value x, double beta);
Value Gelu(Value x);
Value FasterGeluV2(Value x);

}  // namespace ascsim::library
