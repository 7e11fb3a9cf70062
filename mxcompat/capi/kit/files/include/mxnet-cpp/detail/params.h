// Parameters as the C API takes them: pairs of strings.
#pragma once

#include <limits>
#include <locale>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "dmlc/optional.h"
#include "nnvm/tuple.h"

namespace mxnet {
namespace cpp {
namespace detail {

using Params = std::map<std::string, std::string>;

/// What `<<` writes, in no locale but C's.
template <class T>
std::string Streamed(const T& value, int digits = 6) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out.precision(digits);
  out << value;
  return out.str();
}

/// A number in few digits if those give it back, and otherwise in all that it needs.
template <class Real>
std::string Exact(Real number) {
  std::string brief = Streamed(number, std::numeric_limits<Real>::digits10);
  std::istringstream in(brief);
  in.imbue(std::locale::classic());
  Real parsed;
  if (in >> parsed && parsed == number) return brief;
  return Streamed(number, std::numeric_limits<Real>::max_digits10);
}

template <class T>
std::string Text(const T& value) {
  return Streamed(value);
}
inline std::string Text(float number) { return Exact(number); }
inline std::string Text(double number) { return Exact(number); }

template <class T>
std::string Text(const dmlc::optional<T>& maybe) {
  return maybe ? Text(*maybe) : "None";
}

template <class T>
std::string Text(const nnvm::Tuple<T>& tuple) {
  std::string items;
  for (const T& item : tuple) items += (items.empty() ? "" : ",") + Text(item);
  return '[' + items + ']';
}

/// Parallel arrays that point into `params`.
struct CParams {
  explicit CParams(const Params& params) : count(static_cast<unsigned>(params.size())) {
    for (const auto& param : params) {
      keys.push_back(param.first.c_str());
      values.push_back(param.second.c_str());
    }
  }

  unsigned count;
  std::vector<const char*> keys, values;
};

}  // namespace detail
}  // namespace cpp
}  // namespace mxnet
