// Operator.
#pragma once

#include <string>
#include <vector>

#include "mxnet-cpp/symbol.h"

namespace mxnet {
namespace cpp {

/// Collects the parameters and inputs of any operator, then runs it or makes a node of it:
///
///     Symbol fc = Operator("FullyConnected").SetParam("num_hidden", 10)(x).CreateSymbol("fc");
///     NDArray limited = Operator("clip")(array, 0, 1).Invoke()[0];
class Operator {
 public:
  explicit Operator(const std::string& name) : op_(&detail::FindOp(name)) {}

  /// Sets a parameter to anything that can be streamed.
  template <class T>
  Operator& SetParam(const std::string& name, const T& value) {
    params_[name] = detail::Text(value);
    return *this;
  }
  /// Sets an argument by its position among the operator's inputs and parameters.
  template <class T>
  Operator& SetParam(int position, const T& value) {
    Put(position, value);
    return *this;
  }

  /// Gives an input by its name. `Symbol()` leaves it out.
  Operator& SetInput(const std::string& name, const Symbol& input) {
    if (!input.GetHandle()) return *this;
    input_names_.push_back(name);
    return PushInput(input);
  }
  Operator& SetInput(const std::string& name, const NDArray& input) {
    input_names_.push_back(name);
    return PushInput(input);
  }

  /// Gives arguments by position: inputs, vectors of inputs, and parameters.
  template <class... Values>
  Operator& PushInput(const Values&... values) {
    PutFrom(0, values...);
    return *this;
  }
  template <class... Values>
  Operator& operator()(const Values&... values) {
    return PushInput(values...);
  }
  Operator& operator()(const std::vector<Symbol>& inputs) { return PushInput(inputs); }
  Operator& operator()(const std::vector<NDArray>& inputs) { return PushInput(inputs); }

  /// A new node. Inputs that were left out become variables.
  Symbol CreateSymbol(const std::string& name = "") const {
    if (!arrays_.empty()) detail::Fail(op_->name + ": the inputs of a node must be symbols");
    detail::Params all = params_;
    if (!op_->count_key.empty()) all.emplace(op_->count_key, std::to_string(symbols_.size()));
    const detail::CParams given(all);
    return Symbol(op_->name, name, detail::CStrings(input_names_), detail::Handles(symbols_),
                  given.keys, given.values);
  }

  /// Runs the operator into `outputs`, or into new arrays that are appended if it is empty.
  void Invoke(std::vector<NDArray>& outputs) const {
    if (!symbols_.empty()) detail::Fail(op_->name + ": only arrays can be computed on");
    for (NDArrayHandle made : detail::Invoke(*op_, Inputs(), params_, detail::Handles(outputs))) {
      outputs.emplace_back(made);
    }
  }
  void Invoke(NDArray& output) const {
    std::vector<NDArray> one(1, output);
    Invoke(one);
  }
  std::vector<NDArray> Invoke() const {
    std::vector<NDArray> made;
    Invoke(made);
    return made;
  }

 private:
  void PutFrom(size_t) {}
  template <class First, class... Rest>
  void PutFrom(size_t position, const First& first, const Rest&... rest) {
    Put(position, first);
    PutFrom(position + 1, rest...);
  }

  void Put(size_t, const Symbol& input) { symbols_.push_back(input); }
  void Put(size_t, const NDArray& input) { arrays_.push_back(input); }
  template <class Input>
  void Put(size_t position, const std::vector<Input>& inputs) {
    for (const Input& input : inputs) Put(position, input);
  }
  template <class T>
  void Put(size_t position, const T& value) {
    if (position >= op_->arguments.size()) {
      detail::Fail(op_->name + " has no argument at position " + std::to_string(position));
    }
    SetParam(op_->arguments[position], value);
  }

  /// The input arrays in the operator's order if all have names of its own, and else as given.
  std::vector<NDArrayHandle> Inputs() const {
    std::vector<NDArrayHandle> ordered;
    for (const std::string& argument : op_->arguments) {
      for (size_t i = 0; i < input_names_.size(); ++i) {
        if (input_names_[i] == argument) ordered.push_back(arrays_[i].GetHandle());
      }
    }
    return ordered.size() == arrays_.size() ? ordered : detail::Handles(arrays_);
  }

  const detail::OpInfo* op_;
  detail::Params params_;
  std::vector<std::string> input_names_;
  std::vector<Symbol> symbols_;
  std::vector<NDArray> arrays_;
};

}  // namespace cpp
}  // namespace mxnet
