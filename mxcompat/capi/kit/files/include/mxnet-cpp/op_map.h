// Finding operators by name, and running them on handles.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "mxnet-cpp/base.h"
#include "mxnet-cpp/detail/params.h"

namespace mxnet {
namespace cpp {
namespace detail {

/// What the library says of one operator.
struct OpInfo {
  explicit OpInfo(const std::string& op_name)
      : name(op_name), handle(Get(NNGetOpHandle, op_name.c_str())) {
    const char *own_name, *purpose, *counter, **names, **types, **descriptions;
    mx_uint count;
    Check(MXSymbolGetAtomicSymbolInfo(handle, &own_name, &purpose, &count, &names, &types,
                                      &descriptions, &counter));
    arguments.assign(names, names + count);
    count_key = counter;
  }

  std::string name;
  OpHandle handle;
  /// The inputs and the parameters, in order.
  std::vector<std::string> arguments;
  /// The parameter that counts the inputs, if any number may be given.
  std::string count_key;
};

inline const OpInfo& FindOp(const std::string& name) {
  // Never destroyed, so that the destructors of a program's globals can still use operators.
  static auto& known = *new std::map<std::string, OpInfo>;
  static std::mutex guard;
  std::lock_guard<std::mutex> lock(guard);
  // MXNet's own library, on which these headers work too, adds its oldest operators in this call.
  if (known.empty()) GetStrings(MXListAllOpNames);
  auto found = known.find(name);
  return (found != known.end() ? found : known.emplace(name, OpInfo(name)).first)->second;
}

/// Runs an operator into `outputs`. If there are none, it returns new handles.
inline std::vector<NDArrayHandle> Invoke(const OpInfo& op, std::vector<NDArrayHandle> inputs,
                                         const Params& params,
                                         std::vector<NDArrayHandle> outputs = {}) {
  CParams given(params);
  int count = static_cast<int>(outputs.size());
  NDArrayHandle* results = count ? outputs.data() : nullptr;
  Check(MXImperativeInvoke(op.handle, static_cast<int>(inputs.size()), inputs.data(), &count,
                           &results, given.count, given.keys.data(), given.values.data()));
  return std::vector<NDArrayHandle>(results, results + (outputs.empty() ? count : 0));
}

}  // namespace detail

/// Gives the handle of an operator, by its name or an alias.
class OpMap {
 public:
  OpHandle GetOpHandle(const std::string& op) const { return detail::FindOp(op).handle; }
  AtomicSymbolCreator GetSymbolCreator(const std::string& op) const { return GetOpHandle(op); }
};

}  // namespace cpp
}  // namespace mxnet
