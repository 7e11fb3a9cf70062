// Monitor.
#pragma once

#include <cmath>
#include <functional>
#include <regex>
#include <string>
#include <tuple>
#include <vector>

#include "mxnet-cpp/executor.h"
#include "mxnet-cpp/operator.h"

namespace mxnet {
namespace cpp {

/// The root of the mean square.
inline NDArray _default_monitor_func(const NDArray& array) {
  return Operator("norm")(array).Invoke()[0] / std::sqrt(static_cast<float>(array.Size()));
}

/// Collects a statistic of each array in some executors. Call `tic` before a batch and `toc` after.
class Monitor {
 public:
  using StatFunc = std::function<NDArray(const NDArray&)>;
  /// The number of the batch, the name of the array, and its statistic.
  using Stat = std::tuple<int, std::string, NDArray>;

  /// Watches one batch in every `period`, and the arrays whose whole names match `names`.
  // A template, so that only the programs that use a Monitor spend seconds compiling std::regex.
  template <class Regex = std::regex>
  Monitor(int period, const Regex& names = Regex(".*"), StatFunc statistic = _default_monitor_func)
      : interval(period), pattern(names), stat_func(statistic), matches_(Matches<Regex>) {
    if (period < 1) detail::Fail("a monitor's interval must be at least 1");
  }

  /// Watches the outputs of the executor's operators, and with `inputs_too` their inputs.
  void install(Executor* executor, bool inputs_too = false) {
    detail::Check(MXExecutorSetMonitorCallbackEX(executor->owner_.handle_, executor_callback, this,
                                                 inputs_too));
    exes.push_back(executor);
  }

  void tic() {
    activated = step % interval == 0;
    stats.clear();
  }

  /// What was seen since `tic`, followed by the arguments and the auxiliary states.
  std::vector<Stat> toc() {
    for (size_t i = 0; activated && i < exes.size(); ++i) {
      for (const auto& named : exes[i]->arg_dict()) Observe(named.first, named.second);
      for (const auto& named : exes[i]->aux_dict()) Observe(named.first, named.second);
    }
    std::vector<Stat> seen;
    seen.swap(stats);
    activated = false;
    ++step;
    return seen;
  }

  /// `toc`, logged.
  void toc_print() {
    for (const Stat& seen : toc()) {
      const NDArray& value = std::get<2>(seen);
      LG << "Batch: " << std::get<0>(seen) << ' ' << std::get<1>(seen) << ' '
         << (value.Size() == 1 ? std::to_string(detail::Floats(value)[0]) : detail::Text(value));
    }
  }

 protected:
  static void executor_callback(const char* name, NDArrayHandle array, void* self) {
    detail::Guarded([=] { static_cast<Monitor*>(self)->Observe(name, NDArray(array)); });
  }

  int interval, step = 0;
  bool activated = false;
  std::regex pattern;
  StatFunc stat_func;
  /// The executors that are watched, and what was seen in this batch.
  std::vector<Executor*> exes;
  std::vector<Stat> stats;

 private:
  template <class Regex>
  static bool Matches(const std::string& name, const Regex& names) {
    return std::regex_match(name, names);
  }

  void Observe(const std::string& name, const NDArray& array) {
    if (activated && matches_(name, pattern)) stats.emplace_back(step, name, stat_func(array));
  }

  bool (*matches_)(const std::string&, const std::regex&);
};

}  // namespace cpp
}  // namespace mxnet
