// The type of operator parameters that are lists of numbers.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <ostream>
#include <utility>
#include <vector>

namespace nnvm {

using dim_t = int64_t;

/// A short list. It prints as [1,2].
template <class T>
class Tuple {
 public:
  Tuple() = default;
  Tuple(std::initializer_list<T> items) : items_(items) {}
  Tuple(std::vector<T> items) : items_(std::move(items)) {}
  template <class Iterator>
  Tuple(Iterator first, Iterator last) : items_(first, last) {}

  template <class Iterator>
  void assign(Iterator first, Iterator last) {
    items_.assign(first, last);
  }

  uint32_t ndim() const { return static_cast<uint32_t>(items_.size()); }
  T* begin() { return items_.data(); }
  T* end() { return begin() + ndim(); }
  const T* begin() const { return items_.data(); }
  const T* end() const { return begin() + ndim(); }
  T& operator[](size_t index) { return items_[index]; }
  const T& operator[](size_t index) const { return items_[index]; }
  bool operator==(const Tuple& other) const { return items_ == other.items_; }
  bool operator!=(const Tuple& other) const { return items_ != other.items_; }

 private:
  std::vector<T> items_;
};

template <class T>
std::ostream& operator<<(std::ostream& out, const Tuple<T>& tuple) {
  out << '[';
  for (uint32_t i = 0; i < tuple.ndim(); ++i) out << (i ? "," : "") << tuple[i];
  return out << ']';
}

/// The size of each axis, in 64 bits.
class TShape : public Tuple<dim_t> {
 public:
  using Tuple::Tuple;
  TShape() = default;
  TShape(int rank, dim_t size) : Tuple(std::vector<dim_t>(rank, size)) {}

  dim_t* data() { return begin(); }
  const dim_t* data() const { return begin(); }
  /// The product of the sizes of the axes in [first, last).
  size_t ProdShape(int first, int last) const {
    size_t product = 1;
    while (first < last) product *= data()[first++];
    return product;
  }
  size_t Size() const { return ProdShape(0, ndim()); }
};

}  // namespace nnvm
