// Optimizers, and the registry that finds them by name.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "dmlc/strtonum.h"
#include "mxnet-cpp/lr_scheduler.h"
#include "mxnet-cpp/operator.h"

namespace mxnet {
namespace cpp {

/// The base of optimizers. All take "lr", "wd", "rescale_grad" and "clip_gradient".
class Optimizer {
 public:
  explicit Optimizer(unsigned earlier_updates)
      : params_{{"lr", "0.01"}, {"wd", "0"}},
        begin_num_update_(earlier_updates),
        num_update_(earlier_updates) {}
  virtual ~Optimizer() = default;

  /// Its name in the registry.
  virtual std::string GetType() const = 0;
  /// Changes `weight` in place. `index` tells the weights apart, since each has its own state.
  virtual void Update(int index, NDArray weight, NDArray grad) = 0;

  template <class T>
  Optimizer* SetParam(const std::string& setting, const T& value) {
    params_[setting] = detail::Text(value);
    return this;
  }

  /// Has `schedule` give the learning rate, starting from the present "lr".
  Optimizer* SetLRScheduler(std::unique_ptr<LRScheduler> schedule) {
    if (!schedule) detail::Fail("the learning rate scheduler is null");
    schedule->SetLR(Number("lr"));
    lrScheduler_.swap(schedule);
    return this;
  }

  /// A line of the form key=value for each setting, and for "opt_type".
  std::string Serialize() const {
    detail::Params all = params_;
    all.emplace("opt_type", GetType());
    std::string lines;
    for (const auto& item : all) {
      lines += (lines.empty() ? "" : "\n") + item.first + '=' + item.second;
    }
    return lines;
  }

 protected:
  // What subclasses written for MXNet use.
  static OpMap*& op_map() {
    static OpMap operators, *pointer = &operators;
    return pointer;
  }
  const std::vector<const char*> GetParamKeys_() const { return detail::CParams(params_).keys; }
  const std::vector<const char*> GetParamValues_() const { return detail::CParams(params_).values; }
  float GetLR_(int) { return lrScheduler_ ? lrScheduler_->GetLR(num_update_) : Number("lr"); }
  float GetWD_(int) { return Number("wd"); }
  /// Counts an update of one weight, and returns how many it has had.
  unsigned UpdateCount_(int index) {
    const unsigned updates = ++count_.emplace(index, begin_num_update_).first->second;
    if (updates > num_update_) num_update_ = updates;
    return updates;
  }
  virtual void CreateState_(int, NDArray) {}

  float Number(const std::string& setting) const { return dmlc::stof(params_.at(setting)); }

  detail::Params params_;
  std::map<int, unsigned> count_;
  unsigned begin_num_update_, num_update_;
  std::unique_ptr<LRScheduler> lrScheduler_;
};

namespace detail {

/// The steps that our own optimizers share.
class StatefulOptimizer : public Optimizer {
 public:
  std::string GetType() const override { return type_; }

 protected:
  StatefulOptimizer(const char* type, unsigned earlier_updates, const Params& defaults = {})
      : Optimizer(earlier_updates), type_(type) {
    params_.insert(defaults.begin(), defaults.end());
  }

  /// Brings "lr" up to date, counts the update, and returns the state of the weight.
  /// That is `count` arrays, which start as zeros.
  std::vector<NDArray>& BeginUpdate(int index, const NDArray& weight, size_t count) {
    if (lrScheduler_) SetParam("lr", GetLR_(index));
    UpdateCount_(index);
    if (states_.count(index)) return states_[index];
    std::vector<NDArray>& state = states_[index];
    while (state.size() < count) state.push_back(ZerosLike(weight));
    return state;
  }

  /// Runs an operator such as sgd_update, with every setting as a parameter.
  void Apply(const char* op, const NDArray& weight, const NDArray& grad,
             const std::vector<NDArray>& state) {
    std::vector<NDArrayHandle> inputs{weight.GetHandle(), grad.GetHandle()};
    for (const NDArray& array : state) inputs.push_back(array.GetHandle());
    Invoke(FindOp(op), inputs, params_, {weight.GetHandle()});
  }

  /// `Apply`, with the second operator if "momentum" was set when the weight was first seen.
  void ApplyEither(const char* plain, const char* with_momentum, int index, const NDArray& weight,
                   const NDArray& grad) {
    const std::vector<NDArray>& state = BeginUpdate(index, weight, params_.count("momentum"));
    Apply(state.empty() ? plain : with_momentum, weight, grad, state);
  }

  /// The gradient after "rescale_grad", which as in MXNet changes it in place, and "clip_gradient".
  NDArray Prepared(NDArray grad) const {
    if (params_.count("rescale_grad")) grad *= Number("rescale_grad");
    const float bound = params_.count("clip_gradient") ? Number("clip_gradient") : -1;
    return bound < 0 ? grad : Operator("clip")(grad, -bound, bound).Invoke()[0];
  }

  static NDArray Root(const NDArray& array) { return Operator("sqrt")(array).Invoke()[0]; }

 private:
  const char* type_;
  std::map<int, std::vector<NDArray>> states_;
};

}  // namespace detail

/// Gradient descent, with "momentum" if that is set.
class SGDOptimizer : public detail::StatefulOptimizer {
 public:
  explicit SGDOptimizer(unsigned earlier_updates = 0) : StatefulOptimizer("sgd", earlier_updates) {}

  void Update(int index, NDArray weight, NDArray grad) override {
    ApplyEither("sgd_update", "sgd_mom_update", index, weight, grad);
  }
};

/// Steps by the sign of the gradient, or of its running mean if "momentum" is set.
class SignumOptimizer : public detail::StatefulOptimizer {
 public:
  explicit SignumOptimizer(unsigned earlier_updates = 0)
      : StatefulOptimizer("signum", earlier_updates) {}

  void Update(int index, NDArray weight, NDArray grad) override {
    ApplyEither("signsgd_update", "signum_update", index, weight, grad);
  }
};

/// Centered RMSProp. "gamma1" decays the moments, and "gamma2" is the momentum.
class RMSPropOptimizer : public detail::StatefulOptimizer {
 public:
  explicit RMSPropOptimizer(unsigned earlier_updates = 0)
      : StatefulOptimizer("rmsprop", earlier_updates,
                          {{"gamma1", "0.9"}, {"gamma2", "0.9"}, {"epsilon", "1e-08"}}) {}

  void Update(int index, NDArray weight, NDArray grad) override {
    Apply("rmspropalex_update", weight, grad, BeginUpdate(index, weight, 3));
  }
};

/// Adam. As in MXNet's C++ package, and unlike its Python one, the bias is not corrected.
class AdamOptimizer : public detail::StatefulOptimizer {
 public:
  explicit AdamOptimizer(unsigned earlier_updates = 0)
      : StatefulOptimizer("adam", earlier_updates,
                          {{"beta1", "0.9"}, {"beta2", "0.999"}, {"epsilon", "1e-08"}}) {}

  void Update(int index, NDArray weight, NDArray grad) override {
    Apply("adam_update", weight, grad, BeginUpdate(index, weight, 2));
  }
};

/// Divides each gradient by the root of "eps" plus the sum of its squares so far.
class AdaGradOptimizer : public detail::StatefulOptimizer {
 public:
  explicit AdaGradOptimizer(unsigned earlier_updates = 0)
      : StatefulOptimizer("adagrad", earlier_updates, {{"eps", "1e-07"}}) {}

  void Update(int index, NDArray weight, NDArray grad) override {
    NDArray& squares = BeginUpdate(index, weight, 1)[0];
    const NDArray g = Prepared(grad);
    squares += g * g;
    const NDArray step = g / Root(squares + Number("eps")) + weight * Number("wd");
    weight -= step * Number("lr");
  }
};

/// Scales each gradient by the ratio of recent steps to recent gradients, and so uses no "lr".
class AdaDeltaOptimizer : public detail::StatefulOptimizer {
 public:
  explicit AdaDeltaOptimizer(unsigned earlier_updates = 0)
      : StatefulOptimizer("adadelta", earlier_updates, {{"rho", "0.9"}, {"epsilon", "1e-05"}}) {}

  void Update(int index, NDArray weight, NDArray grad) override {
    std::vector<NDArray>& state = BeginUpdate(index, weight, 2);
    NDArray &grad_squares = state[0], &step_squares = state[1];
    const NDArray g = Prepared(grad);
    Track(&grad_squares, g);
    const NDArray step = Smoothed(step_squares) / Smoothed(grad_squares) * g;
    Track(&step_squares, step);
    (weight *= 1 - Number("wd")) -= step;
  }

 private:
  void Track(NDArray* mean_square, const NDArray& latest) const {
    (*mean_square *= Number("rho")) += latest * latest * (1 - Number("rho"));
  }
  NDArray Smoothed(const NDArray& mean_square) const {
    return Root(mean_square + Number("epsilon"));
  }
};

using OptimizerCreator = std::function<Optimizer*()>;

/// Makes optimizers by name.
class OptimizerRegistry {
 public:
  OptimizerRegistry() = delete;

  /// A new optimizer for the caller to delete; null if there is none of that name.
  static Optimizer* Find(const std::string& type) {
    if (Registered().count(type)) return Registered()[type]();
    if (type == "sgd" || type == "ccsgd") return new SGDOptimizer;
    if (type == "signum") return new SignumOptimizer;
    if (type == "rmsprop") return new RMSPropOptimizer;
    if (type == "adam") return new AdamOptimizer;
    if (type == "adagrad") return new AdaGradOptimizer;
    if (type == "adadelta") return new AdaDeltaOptimizer;
    return nullptr;
  }

  /// Adds a program's own optimizer. It returns a value so that it can initialize a global.
  static int __REGISTER__(const std::string& type, OptimizerCreator make) {
    if (!Registered().emplace(type, make).second) detail::Fail(type + " is registered twice");
    return 0;
  }

 private:
  static std::map<std::string, OptimizerCreator>& Registered() {
    static std::map<std::string, OptimizerCreator> creators;
    return creators;
  }
};

#define MXNETCPP_REGISTER_OPTIMIZER(name, Class) \
  ::mxnet::cpp::OptimizerRegistry::__REGISTER__(#name, [] { return new Class(); })

}  // namespace cpp
}  // namespace mxnet
