// Layouts map coordinates to offsets, and a TensorTrait ties one to a tensor's type. Shapes may nest.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ascendc/position.h"
#include "ascendc/std.h"

namespace ascsim {

template <class Shape>
constexpr size_t ProductOf(const Shape& shape) {
  if constexpr (AscendC::Std::is_tuple_v<Shape>) {
    return std::apply([](const auto&... extents) { return (size_t{1} * ... * ProductOf(extents)); }, shape);
  } else {
    return shape;
  }
}

// A single number against a nested shape counts through it, first dimension fastest.
template <size_t kAxis = 0, class Coord, class Shape, class Stride>
constexpr size_t OffsetAt(const Coord& coord, const Shape& shape, const Stride& stride) {
  if constexpr (!AscendC::Std::is_tuple_v<Shape>) {
    return coord * stride;
  } else if constexpr (kAxis == std::tuple_size_v<Shape>) {
    return 0;
  } else if constexpr (AscendC::Std::is_tuple_v<Coord>) {
    return OffsetAt(std::get<kAxis>(coord), std::get<kAxis>(shape), std::get<kAxis>(stride)) +
           OffsetAt<kAxis + 1>(coord, shape, stride);
  } else {
    const size_t extent = ProductOf(std::get<kAxis>(shape));
    const bool isLast = kAxis + 1 == std::tuple_size_v<Shape>;
    return OffsetAt(isLast ? coord : coord % extent, std::get<kAxis>(shape), std::get<kAxis>(stride)) +
           OffsetAt<kAxis + 1>(coord / extent, shape, stride);
  }
}

}  // namespace ascsim

namespace AscendC {

template <class... Extents>
using Shape = Std::tuple<Extents...>;
template <class... Steps>
using Stride = Std::tuple<Steps...>;
template <class... Indices>
using Coord = Std::tuple<Indices...>;

template <class... Extents>
constexpr Shape<Extents...> MakeShape(const Extents&... extents) {
  return {extents...};
}

template <class... Steps>
constexpr Stride<Steps...> MakeStride(const Steps&... steps) {
  return {steps...};
}

template <class... Indices>
constexpr Coord<Indices...> MakeCoord(const Indices&... indices) {
  return {indices...};
}

template <class ShapeType, class StrideType>
class Layout {
 public:
  constexpr Layout(const ShapeType& shape = {}, const StrideType& stride = {}) : shape_(shape), stride_(stride) {}

  constexpr const Layout& layout() const { return *this; }
  constexpr const ShapeType& GetShape() const { return shape_; }
  constexpr const StrideType& GetStride() const { return stride_; }
  // The elements from the first to the last, with the gaps between them.
  constexpr size_t GetSize() const {
    const size_t elements = ascsim::ProductOf(shape_);
    return elements == 0 ? 0 : (*this)(elements - 1) + 1;
  }

  template <class CoordType>
  constexpr size_t operator()(const CoordType& coord) const {
    return ascsim::OffsetAt(coord, shape_, stride_);
  }

 private:
  ShapeType shape_;
  StrideType stride_;
};

template <class ShapeType, class StrideType>
constexpr Layout<ShapeType, StrideType> MakeLayout(const ShapeType& shape, const StrideType& stride) {
  return {shape, stride};
}

template <class CoordType, class ShapeType, class StrideType>
constexpr size_t Crd2Idx(const CoordType& coord, const ShapeType& shape, const StrideType& stride) {
  return ascsim::OffsetAt(coord, shape, stride);
}

template <class CoordType, class ShapeType, class StrideType>
constexpr size_t Crd2Idx(const CoordType& coord, const Layout<ShapeType, StrideType>& layout) {
  return layout(coord);
}

template <class T, TPosition kPosition = TPosition::GM, class LayoutType = Layout<Shape<>, Stride<>>>
class TensorTrait {
 public:
  using LiteType = T;
  using LiteLayoutType = LayoutType;
  static constexpr TPosition tPos = kPosition;

  constexpr TensorTrait(const LayoutType& layout = {}) : layout_(layout) {}

  constexpr const LayoutType& GetLayout() const { return layout_; }
  void SetLayout(const LayoutType& layout) { layout_ = layout; }
  constexpr decltype(auto) GetShape() const { return layout_.GetShape(); }
  constexpr decltype(auto) GetStride() const { return layout_.GetStride(); }

 private:
  LayoutType layout_;
};

template <class T, TPosition kPosition, class LayoutType>
constexpr TensorTrait<T, kPosition, LayoutType> MakeTensorTrait(const LayoutType& layout) {
  return layout;
}

template <class T>
inline constexpr bool is_layout_v = false;
template <class ShapeType, class StrideType>
inline constexpr bool is_layout_v<Layout<ShapeType, StrideType>> = true;
template <class T>
using is_layout = Std::bool_constant<is_layout_v<T>>;

template <class T>
inline constexpr bool is_tensorTrait_v = false;
template <class T, TPosition kPosition, class LayoutType>
inline constexpr bool is_tensorTrait_v<TensorTrait<T, kPosition, LayoutType>> = true;
template <class T>
using is_tensorTrait = Std::bool_constant<is_tensorTrait_v<T>>;

}  // namespace AscendC
