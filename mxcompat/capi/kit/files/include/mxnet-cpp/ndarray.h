// Context and NDArray.
#pragma once

#include <map>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "mxnet-cpp/op_map.h"
#include "mxnet-cpp/shape.h"

namespace mxnet {
namespace cpp {

enum DeviceType { kCPU = 1, kGPU = 2, kCPUPinned = 3 };

/// Where an array lives: a kind of device, and its number.
class Context {
 public:
  Context(const DeviceType& kind, int number) : kind_(kind), number_(number) {}
  static Context cpu(int number = 0) { return {kCPU, number}; }
  static Context gpu(int number = 0) { return {kGPU, number}; }

  DeviceType GetDeviceType() const { return kind_; }
  int GetDeviceId() const { return number_; }

 private:
  DeviceType kind_;
  int number_;
};

using NDBlob = detail::Owner<MXNDArrayFree>;

/// A shared handle to an array. Copies of it see the same memory; `Copy` gives new memory.
class NDArray {
  using List = std::vector<NDArray>;
  using Map = std::map<std::string, NDArray>;

 public:
  /// An array with no shape, until an operator writes to it.
  NDArray() : NDArray(detail::Get(MXNDArrayCreateNone)) {}
  /// Takes over a handle.
  explicit NDArray(const NDArrayHandle& handle) : owner_(std::make_shared<NDBlob>(handle)) {}
  /// An array with unset contents. `dtype` is a flag of the C API, in which 0 is float32.
  NDArray(const Shape& shape, const Context& where, bool delay_alloc = true, int dtype = 0)
      : NDArray(detail::Get(MXNDArrayCreateEx, shape.data(), shape.ndim(), where.GetDeviceType(),
                            where.GetDeviceId(), delay_alloc, dtype)) {}
  NDArray(const std::vector<mx_uint>& shape, const Context& where, bool delay_alloc = true,
          int dtype = 0)
      : NDArray(Shape(shape), where, delay_alloc, dtype) {}
  /// A copy of the first `shape.Size()` values.
  NDArray(const mx_float* values, const Shape& shape, const Context& where)
      : NDArray(shape, where) {
    SyncCopyFromCPU(values, shape.Size());
  }
  NDArray(const std::vector<mx_float>& values, const Shape& shape, const Context& where)
      : NDArray(shape, where) {
    SyncCopyFromCPU(values.data(), values.size() < shape.Size() ? values.size() : shape.Size());
  }
  /// A vector in main memory.
  NDArray(const mx_float* values, size_t count)
      : NDArray(values, Shape(static_cast<index_t>(count)), Context::cpu()) {}
  explicit NDArray(const std::vector<mx_float>& values) : NDArray(values.data(), values.size()) {}

  // Declared so that a move copies too: an array that has been moved from stays usable.
  NDArray(const NDArray&) = default;
  NDArray& operator=(const NDArray&) = default;

  /// Fills the array.
  NDArray& operator=(mx_float value) {
    Run("_set_value", {}, {{"src", detail::Text(value)}}, this);
    return *this;
  }

  // Arithmetic goes element by element, and does not broadcast.
#define MXCOMPAT_ARITHMETIC(sign, op)                                                          \
  NDArray operator sign(const NDArray& other) const { return With(op, other, nullptr); }       \
  NDArray operator sign(mx_float number) const { return With(op "_scalar", number, nullptr); } \
  NDArray& operator sign##=(const NDArray& other) { return With(op, other, this), *this; }     \
  NDArray& operator sign##=(mx_float number) { return With(op "_scalar", number, this), *this; }
  MXCOMPAT_ARITHMETIC(+, "_plus")
  MXCOMPAT_ARITHMETIC(-, "_minus")
  MXCOMPAT_ARITHMETIC(*, "_mul")
  MXCOMPAT_ARITHMETIC(/, "_div")
  MXCOMPAT_ARITHMETIC(%, "_mod")
#undef MXCOMPAT_ARITHMETIC

  /// The position of the largest value along axis 1.
  NDArray ArgmaxChannel() const { return Run("argmax_channel", {GetHandle()}, {}, nullptr); }

  static void SampleGaussian(mx_float mean, mx_float deviation, NDArray* out) {
    Run("_random_normal", {}, {{"loc", detail::Text(mean)}, {"scale", detail::Text(deviation)}},
        out);
  }
  static void SampleUniform(mx_float low, mx_float high, NDArray* out) {
    Run("_random_uniform", {}, {{"low", detail::Text(low)}, {"high", detail::Text(high)}}, out);
  }

  // A copy takes every element, in the array's own dtype. A `count` of 0 means `Size()`.
  void SyncCopyFromCPU(const mx_float* values, size_t count) {
    detail::Check(MXNDArraySyncCopyFromCPU(GetHandle(), values, count));
  }
  void SyncCopyFromCPU(const std::vector<mx_float>& values) {
    CheckFitsFloats();
    SyncCopyFromCPU(values.data(), values.size());
  }
  void SyncCopyToCPU(mx_float* values, size_t count = 0) const {
    detail::Check(MXNDArraySyncCopyToCPU(GetHandle(), values, count ? count : Size()));
  }
  void SyncCopyToCPU(std::vector<mx_float>* values, size_t count = 0) const {
    CheckFitsFloats();
    values->resize(count ? count : Size());
    SyncCopyToCPU(values->data(), values->size());
  }

  /// Copies into an array of the same shape, on any device, and returns that array.
  NDArray CopyTo(NDArray* target) const { return Run("_copyto", {GetHandle()}, {}, target); }
  NDArray Copy(const Context& where) const {
    NDArray target(GetShape(), where, true, GetDType());
    return CopyTo(&target);
  }

  /// A view of the rows in [begin, end).
  NDArray Slice(mx_uint begin, mx_uint end) const {
    return NDArray(detail::Get(MXNDArraySlice, GetHandle(), begin, end));
  }
  /// A view in another shape, which may be smaller. 0 keeps a size, and -1 is as many as fit.
  NDArray Reshape(const Shape& shape) const {
    std::vector<int> sizes(shape.data(), shape.data() + shape.ndim());
    return NDArray(detail::Get(MXNDArrayReshape, GetHandle(), shape.ndim(), sizes.data()));
  }

  /// Where `At` looks in `GetData()`.
  size_t Offset(size_t row = 0, size_t column = 0) const { return row * Sizes(2)[1] + column; }
  /// The shape is (channels, rows, columns), yet the channel varies fastest, as in MXNet.
  size_t Offset(size_t channel, size_t row, size_t column) const {
    const int* sizes = Sizes(3);
    return (row * sizes[2] + column) * sizes[0] + channel;
  }
  mx_float At(size_t index) const { return Sizes(1), Element(index); }
  mx_float At(size_t row, size_t column) const { return Element(Offset(row, column)); }
  mx_float At(size_t channel, size_t row, size_t column) const {
    return Element(Offset(channel, row, column));
  }

  void WaitToRead() const { detail::Check(MXNDArrayWaitToRead(GetHandle())); }
  void WaitToWrite() const { detail::Check(MXNDArrayWaitToWrite(GetHandle())); }
  static void WaitAll() { detail::Check(MXNDArrayWaitAll()); }

  /// Appends the arrays in a file to `*list`, and adds those that have names to `*named`.
  static void Load(const std::string& path, List* list = nullptr, Map* named = nullptr) {
    Read(list, named, MXNDArrayLoad, path.c_str());
  }
  static List LoadToList(const std::string& path) { return ReadList(MXNDArrayLoad, path.c_str()); }
  static Map LoadToMap(const std::string& path) { return ReadMap(MXNDArrayLoad, path.c_str()); }

  /// `Load`, from the contents of a file.
  static void LoadFromBuffer(const void* bytes, size_t size, List* list = nullptr,
                             Map* named = nullptr) {
    Read(list, named, MXNDArrayLoadFromBuffer, bytes, size);
  }
  static List LoadFromBufferToList(const void* bytes, size_t size) {
    return ReadList(MXNDArrayLoadFromBuffer, bytes, size);
  }
  static Map LoadFromBufferToMap(const void* bytes, size_t size) {
    return ReadMap(MXNDArrayLoadFromBuffer, bytes, size);
  }

  static void Save(const std::string& path, const List& list) { Write(path, list, nullptr); }
  static void Save(const std::string& path, const Map& named) {
    List list;
    std::vector<const char*> names;
    for (const auto& item : named) {
      names.push_back(item.first.c_str());
      list.push_back(item.second);
    }
    Write(path, list, names.data());
  }

  /// The number of elements.
  size_t Size() const {
    int rank;
    const int* sizes = detail::Get<const int*>(MXNDArrayGetShapeEx, GetHandle(), &rank);
    size_t product = 1;
    for (int axis = 0; axis < rank; ++axis) product *= sizes[axis];
    return product;
  }
  std::vector<mx_uint> GetShape() const {
    int rank;
    const int* sizes = detail::Get<const int*>(MXNDArrayGetShapeEx, GetHandle(), &rank);
    return std::vector<mx_uint>(sizes, sizes + (rank > 0 ? rank : 0));
  }
  int GetDType() const { return detail::Get<int>(MXNDArrayGetDType, GetHandle()); }
  /// The array's own memory; null unless it holds float32.
  const mx_float* GetData() const {
    if (GetDType() != 0) return nullptr;
    return static_cast<const mx_float*>(detail::Get(MXNDArrayGetData, GetHandle()));
  }
  Context GetContext() const {
    int kind;
    const int number = detail::Get<int>(MXNDArrayGetContext, GetHandle(), &kind);
    return {static_cast<DeviceType>(kind), number};
  }
  NDArrayHandle GetHandle() const { return owner_->handle_; }

 private:
  /// The result of an operator: `*out`, or a new array if that is null.
  static NDArray Run(const char* name, const std::vector<NDArrayHandle>& inputs,
                     const detail::Params& params, const NDArray* out) {
    const detail::OpInfo& op = detail::FindOp(name);
    if (!out) return NDArray(detail::Invoke(op, inputs, params)[0]);
    detail::Invoke(op, inputs, params, {out->GetHandle()});
    return *out;
  }
  NDArray With(const char* op, const NDArray& other, const NDArray* out) const {
    return Run(op, {GetHandle(), other.GetHandle()}, {}, out);
  }
  NDArray With(const char* op, mx_float number, const NDArray* out) const {
    return Run(op, {GetHandle()}, {{"scalar", detail::Text(number)}}, out);
  }

  void CheckFitsFloats() const {
    const int float64 = 1, int64 = 6, dtype = GetDType();
    if (dtype == float64 || dtype == int64) {
      detail::Fail("a vector of floats is too short for an array of 64-bit elements");
    }
  }

  /// The size of each axis, of which there must be `indices`.
  const int* Sizes(int indices) const {
    int rank;
    const int* sizes = detail::Get<const int*>(MXNDArrayGetShapeEx, GetHandle(), &rank);
    if (rank != indices) {
      detail::Fail("an array of shape " + detail::Text(Shape(GetShape())) + " does not take " +
                   std::to_string(indices) + " indices");
    }
    return sizes;
  }
  mx_float Element(size_t offset) const {
    const mx_float* values = GetData();
    if (!values || GetContext().GetDeviceType() == kGPU) {
      detail::Fail("At needs a float32 array in main memory");
    }
    if (offset >= Size()) {
      detail::Fail("element " + std::to_string(offset) + " lies outside shape " +
                   detail::Text(Shape(GetShape())));
    }
    return values[offset];
  }

  template <class Loader, class... Source>
  static void Read(List* list, Map* named, Loader load, Source... source) {
    mx_uint count, name_count;
    NDArrayHandle* handles;
    const char** names;
    detail::Check(load(source..., &count, &handles, &name_count, &names));
    for (mx_uint i = 0; i < count; ++i) {
      const NDArray array(handles[i]);
      if (list) list->push_back(array);
      if (named && i < name_count) named->emplace(names[i], array).first->second = array;
    }
  }
  template <class... Source>
  static List ReadList(Source... source) {
    List list;
    Read(&list, nullptr, source...);
    return list;
  }
  template <class... Source>
  static Map ReadMap(Source... source) {
    List list;
    Map named;
    Read(&list, &named, source...);
    if (named.empty() && !list.empty()) {
      detail::Fail("the arrays have no names; load them as a list");
    }
    return named;
  }
  static void Write(const std::string& path, const List& list, const char** names) {
    std::vector<NDArrayHandle> handles = detail::Handles(list);
    detail::Check(MXNDArraySave(path.c_str(), handles.size(), handles.data(), names));
  }

  std::shared_ptr<NDBlob> owner_;
};

namespace detail {

inline NDArray ZerosLike(const NDArray& array) {
  return NDArray(Invoke(FindOp("zeros_like"), {array.GetHandle()}, {})[0]);
}

/// The elements of an array of any dtype, on any device.
inline std::vector<mx_float> Floats(NDArray array) {
  if (array.GetDType() != 0) {
    array = NDArray(Invoke(FindOp("Cast"), {array.GetHandle()}, {{"dtype", "float32"}})[0]);
  }
  std::vector<mx_float> values;
  array.SyncCopyToCPU(&values);
  return values;
}

}  // namespace detail

/// Writes the elements in one row, each followed by a comma: [1, 2, ].
inline std::ostream& operator<<(std::ostream& out, const NDArray& array) {
  const std::vector<mx_float> values = detail::Floats(array);
  out << '[';
  for (mx_float value : values) out << value << ", ";
  return out << ']';
}

}  // namespace cpp
}  // namespace mxnet
