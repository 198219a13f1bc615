// The language in which high-level calls are written:
//
//   Formula f(sequence, shape);
//   const Value x = f.Load(src), e = Exp(x - RowMax(x));
//   f.Store(dst, e / RowSum(e));
//   f.Run();
//
// Values are floats unless they are loaded as they are.
#pragma once

#include "sim/library/graph.h"

namespace ascsim::library {

class Formula;

// A node, or a number that takes the type of what it meets.
struct Value {
  Value(double number = 0) : number(number) {}
  Value(Formula* formula, int node) : formula(formula), node(node) {}

  DataType Type() const;

  Formula* formula = nullptr;
  int node = kNoNode;
  double number = 0;
};

// How a tensor holds a number for each row.
enum class RowLayout : uint8_t { Blocks, Packed };

class Formula {
 public:
  Formula(Sequence& sequence, Rows shape, bool isNz = false);
  Formula(Sequence& sequence, uint32_t count) : Formula(sequence, {1, count, count}) {}

  // A matrix or a scalar.
  Value Load(const Argument& source) { return Load(source, shape_.pitch); }
  Value Load(const Argument& source, uint32_t pitch);
  Value LoadAsIs(const Argument& source) { return LoadAsIs(source, shape_.pitch); }
  Value LoadAsIs(const Argument& source, uint32_t pitch);
  Value LoadPerRow(const Argument& source, RowLayout layout);
  Value LoadPerColumn(const Argument& source);
  // The elements at float indices, as they are.
  Value Gather(const Argument& table, Value index);
  Value Constant(DataType type, Value number);
  Value RowIndex();
  Value ColumnIndex(DataType type = DataType::F32);

  // These convert to the type of dst, and skip one that is absent.
  void Store(const Argument& dst, Value value) { Store(dst, value, shape_.pitch); }
  void Store(const Argument& dst, Value value, uint32_t pitch);
  void StorePerRow(const Argument& dst, Value value, RowLayout layout);
  void StorePerColumn(const Argument& dst, Value value);
  // Zeroes the columns between the last one and the pitch, unless dst is also src.
  void ClearPadding(const Argument& dst, const Argument& src);

  void Run() { Evaluate(graph_, sequence_); }

  // For the operations below.
  Value Add(const Node& node);
  const Node& operator[](Value value) const { return graph_.nodes[value.node]; }
  // A copy in scratch memory, if `value` is not there yet with that rank.
  Value InSlot(Value value, Rank rank);
  // Whether Compare and Select can read a tensor where it lies.
  bool IsFlat() const;
  Arch Architecture() const { return sequence_.arch; }

 private:
  Storage StorageOf(const Argument& tensor, uint32_t pitch) const;
  static Storage StorageOf(const Argument& tensor, uint32_t rows, RowLayout layout);

  Sequence& sequence_;
  Rows shape_;
  bool isNz_;
  Graph graph_;
};

Value Apply(VectorOp op, Value a);
Value Apply(VectorOp op, Value a, Value b);
// a * b + c, rounded once.
Value Fused(Value a, Value b, Value c);
Value Convert(Value value, DataType type, Rounding rounding = Rounding::NearestEven);
Value Reinterpret(Value value, DataType type);
Value Round(Value value, Rounding rounding);
Value Compare(Comparison comparison, Value a, Value b);
// Gives `type` if both choices are numbers.
Value Where(Value condition, Value a, Value b, DataType type = DataType::F32);
// With Add, Max or Min, or to a column also with Mul.
Value Reduce(VectorOp op, Value value, Rank to);

inline Value operator+(Value a, Value b) { return Apply(VectorOp::Add, a, b); }
inline Value operator*(Value a, Value b) { return Apply(VectorOp::Mul, a, b); }
inline Value operator/(Value a, Value b) { return Apply(VectorOp::Div, a, b); }
inline Value operator-(Value a) { return a * -1; }
inline Value operator-(Value a, Value b) {
  return b.formula == nullptr ? a + -b.number : a.formula == nullptr ? -b + a : Apply(VectorOp::Sub, a, b);
}
inline Value operator<(Value a, Value b) { return Compare(Comparison::Less, a, b); }
inline Value operator>(Value a, Value b) { return Compare(Comparison::Greater, a, b); }
inline Value Equal(Value a, Value b) { return Compare(Comparison::Equal, a, b); }

inline Value Abs(Value x) { return Apply(VectorOp::Abs, x); }
inline Value Exp(Value x) { return Apply(VectorOp::Exp, x); }
inline Value Ln(Value x) { return Apply(VectorOp::Ln, x); }
inline Value Sqrt(Value x) { return Apply(VectorOp::Sqrt, x); }
inline Value Max(Value a, Value b) { return Apply(VectorOp::Max, a, b); }
inline Value Min(Value a, Value b) { return Apply(VectorOp::Min, a, b); }
inline Value Clamp(Value x, Value least, Value most) { return Min(Max(x, least), most); }
inline Value Square(Value x) { return x * x; }
inline Value Floor(Value x) { return Round(x, Rounding::Floor); }
inline Value ToFloat(Value x) { return Convert(x, DataType::F32); }
inline Value RowSum(Value x) { return Reduce(VectorOp::Add, x, kPerRow); }
inline Value RowMax(Value x) { return Reduce(VectorOp::Max, x, kPerRow); }
inline Value ColumnSum(Value x) { return Reduce(VectorOp::Add, x, kPerColumn); }

inline Value Xor(Value a, Value b) {
  const Value either = Apply(VectorOp::Or, a, b);
  return Apply(VectorOp::And, either, Apply(VectorOp::Not, Apply(VectorOp::And, a, b)));
}

// Of whole numbers that index UB. The half keeps the rounded product on the right side.
inline Value Quotient(Value index, uint32_t divisor) {
  return divisor == 1 ? index : Floor((index + 0.5) * (1.0 / divisor));
}
inline Value Remainder(Value index, uint32_t divisor) { return Fused(Quotient(index, divisor), -1.0 * divisor, index); }

}  // namespace ascsim::library
