// Iterators over batches.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mxnet-cpp/ndarray.h"

namespace mxnet {
namespace cpp {

/// `pad_num` examples at the end only fill the batch up. `index` has the examples' ids.
class DataBatch {
 public:
  NDArray data, label;
  int pad_num;
  std::vector<int> index;
};

/// The interface of an iterator. `Next` moves to a batch, which the getters then describe.
class DataIter {
 public:
  virtual ~DataIter() {}

  virtual bool Next() = 0;
  /// Begins the next epoch.
  virtual void BeforeFirst() = 0;
  void Reset() { BeforeFirst(); }

  virtual NDArray GetData() = 0;
  virtual NDArray GetLabel() = 0;
  virtual int GetPadNum() = 0;
  virtual std::vector<int> GetIndex() = 0;
  DataBatch GetDataBatch() { return {GetData(), GetLabel(), GetPadNum(), GetIndex()}; }
};

using MXDataIterBlob = detail::Owner<MXDataIterFree>;

/// One of the library's iterators over files. Copies share a position.
///
///     auto rows = MXDataIter("CSVIter").SetParam("data_csv", path)
///                     .SetParam("data_shape", Shape(4)).SetParam("batch_size",
///                     8).CreateDataIter();
class MXDataIter : public DataIter {
 public:
  explicit MXDataIter(const std::string& kind) : creator_(FindCreator(kind)) {}

  template <class T>
  MXDataIter& SetParam(const std::string& option, const T& value) {
    options_[option] = detail::Text(value);
    return *this;
  }

  /// Opens the files, with the options that have been set.
  MXDataIter CreateDataIter() {
    detail::CParams given(options_);
    MXDataIterBlob opened(detail::Get(MXDataIterCreateIter, creator_, given.count,
                                      given.keys.data(), given.values.data()));
    std::swap(owner_->handle_, opened.handle_);
    return *this;
  }

  bool Next() override { return detail::Get<int>(MXDataIterNext, Handle()); }
  void BeforeFirst() override { detail::Check(MXDataIterBeforeFirst(Handle())); }
  NDArray GetData() override { return NDArray(detail::Get(MXDataIterGetData, Handle())); }
  NDArray GetLabel() override { return NDArray(detail::Get(MXDataIterGetLabel, Handle())); }
  int GetPadNum() override { return detail::Get<int>(MXDataIterGetPadNum, Handle()); }
  std::vector<int> GetIndex() override {
    uint64_t* ids;
    const uint64_t count = detail::Get<uint64_t>(MXDataIterGetIndex, Handle(), &ids);
    return std::vector<int>(ids, ids + count);
  }

 private:
  static DataIterCreator FindCreator(const std::string& kind) {
    mx_uint count, option_count;
    DataIterCreator* creators = detail::Get<DataIterCreator*>(MXListDataIters, &count);
    std::string known;
    for (mx_uint i = 0; i < count; ++i) {
      const char *name, *purpose, **options, **types, **descriptions;
      detail::Check(MXDataIterGetIterInfo(creators[i], &name, &purpose, &option_count, &options,
                                          &types, &descriptions));
      if (kind == name) return creators[i];
      known += std::string(" ") + name;
    }
    detail::Fail("there is no iterator called " + kind + "; there are" + known);
  }

  DataIterHandle Handle() const {
    if (!owner_->handle_) detail::Fail("call CreateDataIter before using the iterator");
    return owner_->handle_;
  }

  DataIterCreator creator_;
  detail::Params options_;
  std::shared_ptr<MXDataIterBlob> owner_ = std::make_shared<MXDataIterBlob>();
};

}  // namespace cpp
}  // namespace mxnet
