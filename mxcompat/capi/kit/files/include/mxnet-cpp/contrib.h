// What programs call to prepare a graph for TensorRT.
#pragma once

#include <map>
#include <string>

#include "mxnet-cpp/symbol.h"

namespace mxnet {
namespace cpp {
namespace contrib {

/// Would move weights into a graph's TensorRT nodes. No graph that mxcompat loads has any, so all
/// of them stay in the two maps.
inline void InitTensorRTParams(const Symbol&, std::map<std::string, NDArray>*,
                               std::map<std::string, NDArray>*) {}

}  // namespace contrib
}  // namespace cpp
}  // namespace mxnet
