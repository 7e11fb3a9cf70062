// NNVM's tuples under MXNet's names.
#pragma once

#include "nnvm/tuple.h"

namespace mxnet {

using nnvm::TShape;
using nnvm::Tuple;
using ShapeVector = std::vector<TShape>;

}  // namespace mxnet
