// Executor.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "mxnet-cpp/symbol.h"

namespace mxnet {
namespace cpp {

/// A graph bound to arrays. The lists follow `ListArguments` and `ListAuxiliaryStates`.
class Executor {
  using Arrays = std::vector<NDArray>;
  using NamedArrays = std::map<std::string, NDArray>;

 public:
  /// `groups` places the nodes that have a `ctx_group`. `shared` may lend its memory.
  Executor(const Symbol& graph, Context where, const Arrays& arguments, const Arrays& grads,
           const std::vector<OpReqType>& requests, const Arrays& states,
           const std::map<std::string, Context>& groups = std::map<std::string, Context>(),
           Executor* shared = nullptr)
      : arg_arrays(arguments), grad_arrays(grads), aux_arrays(states), graph_(graph) {
    if (grads.size() < arguments.size() || requests.size() < arguments.size()) {
      detail::Fail("each argument needs a gradient array, which may be NDArray(), and a request");
    }
    std::vector<const char*> group_names;
    std::vector<int> kinds, numbers;
    for (const auto& group : groups) {
      group_names.push_back(group.first.c_str());
      kinds.push_back(group.second.GetDeviceType());
      numbers.push_back(group.second.GetDeviceId());
    }
    std::vector<mx_uint> codes(requests.begin(), requests.end());
    owner_.handle_ = detail::Get(
        MXExecutorBindEX, graph.GetHandle(), where.GetDeviceType(), where.GetDeviceId(),
        groups.size(), group_names.data(), kinds.data(), numbers.data(), arguments.size(),
        detail::Handles(arguments).data(), detail::Handles(grads).data(), codes.data(),
        states.size(), detail::Handles(states).data(), shared ? shared->owner_.handle_ : nullptr);
    FetchOutputs();
  }
  /// Takes over a handle. Only `outputs` is filled.
  explicit Executor(const ExecutorHandle& handle) : owner_(handle) { FetchOutputs(); }

  /// Computes `outputs`.
  void Forward(bool is_train) {
    detail::CheckWithCallbacks(MXExecutorForward(owner_.handle_, is_train));
    FetchOutputs();  // The shapes of some outputs depend on the data.
  }
  /// Computes `grad_arrays`. A graph that ends in a loss needs no gradients for its outputs.
  void Backward(const Arrays& output_grads = Arrays()) {
    detail::CheckWithCallbacks(MXExecutorBackward(owner_.handle_, output_grads.size(),
                                                  detail::Handles(output_grads).data()));
  }

  /// A listing of the graph.
  std::string DebugStr() const { return detail::Get<const char*>(MXExecutorPrint, owner_.handle_); }

  NamedArrays arg_dict() const { return Named(graph_.ListArguments(), arg_arrays); }
  NamedArrays grad_dict() const { return Named(graph_.ListArguments(), grad_arrays); }
  NamedArrays aux_dict() const { return Named(graph_.ListAuxiliaryStates(), aux_arrays); }

  Arrays arg_arrays, grad_arrays, aux_arrays, outputs;

 private:
  friend class Monitor;

  void FetchOutputs() {
    mx_uint count;
    auto* handles = detail::Get<NDArrayHandle*>(MXExecutorOutputs, owner_.handle_, &count);
    // Assigned in place, since callers keep references to the items.
    for (mx_uint i = 0; i < count; ++i) {
      const NDArray output(handles[i]);
      if (i < outputs.size()) {
        outputs[i] = output;
      } else {
        outputs.push_back(output);
      }
    }
  }

  static NamedArrays Named(const std::vector<std::string>& names, const Arrays& arrays) {
    NamedArrays named;
    for (const std::string& name : names) {
      if (!named.emplace(name, arrays.at(named.size())).second) {
        detail::Fail("two variables of the graph are called " + name);
      }
    }
    return named;
  }

  Symbol graph_;
  detail::Owner<MXExecutorFree> owner_;
};

inline Executor* Symbol::Bind(const Context& where, const Arrays& arguments, const Arrays& grads,
                              const std::vector<OpReqType>& requests, const Arrays& states,
                              const std::map<std::string, Context>& groups,
                              Executor* shared) const {
  return new Executor(*this, where, arguments, grads, requests, states, groups, shared);
}

}  // namespace cpp
}  // namespace mxnet
