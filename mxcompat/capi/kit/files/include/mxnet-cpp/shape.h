// Shape.
#pragma once

#include <istream>
#include <ostream>
#include <vector>

#include "mxnet-cpp/base.h"

namespace mxnet {
namespace cpp {

/// The size of each axis. A negative size, such as Reshape's -1, wraps around and prints as given.
struct Shape {
  Shape() = default;
  explicit Shape(const std::vector<index_t>& sizes) : sizes_(sizes) {}
  explicit Shape(index_t a) : sizes_{a} {}
  Shape(index_t a, index_t b) : sizes_{a, b} {}
  Shape(index_t a, index_t b, index_t c) : sizes_{a, b, c} {}
  Shape(index_t a, index_t b, index_t c, index_t d) : sizes_{a, b, c, d} {}
  Shape(index_t a, index_t b, index_t c, index_t d, index_t e) : sizes_{a, b, c, d, e} {}

  Shape& operator=(const std::vector<index_t>& sizes) { return *this = Shape(sizes); }
  template <class Iterator>
  void CopyFrom(Iterator first, Iterator last) {
    sizes_.assign(first, last);
  }

  index_t ndim() const { return static_cast<index_t>(sizes_.size()); }
  index_t* data() { return sizes_.data(); }
  const index_t* data() const { return sizes_.data(); }
  index_t& operator[](index_t axis) { return sizes_.at(axis); }
  const index_t& operator[](index_t axis) const { return sizes_.at(axis); }

  /// The number of elements.
  size_t Size() const {
    size_t product = 1;
    for (index_t size : sizes_) product *= size;
    return product;
  }

  bool operator==(const Shape& other) const { return sizes_ == other.sizes_; }
  bool operator!=(const Shape& other) const { return sizes_ != other.sizes_; }

 private:
  std::vector<index_t> sizes_;
};

/// Writes a Python tuple: (2,3), or (2,).
inline std::ostream& operator<<(std::ostream& out, const Shape& shape) {
  std::string text = "(";
  for (index_t axis = 0; axis < shape.ndim(); ++axis) {
    text += (axis ? "," : "") + std::to_string(static_cast<int>(shape[axis]));
  }
  return out << text + (shape.ndim() == 1 ? ",)" : ")");
}

/// Reads what `<<` writes, with any spaces. On failure `shape` is unchanged.
inline std::istream& operator>>(std::istream& in, Shape& shape) {
  auto take = [&in](char mark) { return (in >> std::ws).peek() == mark && in.ignore(); };
  std::vector<index_t> sizes;
  for (bool more = take('('); more || !sizes.empty(); more = take(',')) {
    if (take(')')) {
      shape = sizes;
      return in;
    }
    index_t size;
    if (!more || !(in >> size)) break;
    sizes.push_back(size);
  }
  in.setstate(std::ios::failbit);
  return in;
}

}  // namespace cpp
}  // namespace mxnet
