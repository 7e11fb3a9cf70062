// MXNet's C++ package, as mxcompat serves it: header-only, over the C API, for C++11 and later.
// Every failure is thrown as dmlc::Error.
#pragma once

// Programs written for MXNet use these without including them.
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>
#include <iterator>
#include <limits>
#include <numeric>
#include <set>
#include <tuple>

#include "mxnet-cpp/contrib.h"
#include "mxnet-cpp/executor.h"
#include "mxnet-cpp/initializer.h"
#include "mxnet-cpp/io.h"
#include "mxnet-cpp/kvstore.h"
#include "mxnet-cpp/metric.h"
#include "mxnet-cpp/monitor.h"
#include "mxnet-cpp/op.h"
#include "mxnet-cpp/op_suppl.h"
#include "mxnet-cpp/optimizer.h"
