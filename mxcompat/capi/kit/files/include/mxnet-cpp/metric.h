// Metrics.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "mxnet-cpp/ndarray.h"

namespace mxnet {
namespace cpp {

/// A mean that grows batch by batch. A subclass adds to `sum_metric` and `num_inst`.
class EvalMetric {
 public:
  explicit EvalMetric(const std::string& title, int outputs = 0) : name(title), num(outputs) {}
  virtual ~EvalMetric() = default;

  virtual void Update(NDArray labels, NDArray predictions) = 0;
  float Get() const { return sum_metric / num_inst; }
  void Reset() { sum_metric = num_inst = 0; }

 protected:
  /// Throws unless the two have one size or, if `strict`, one shape.
  static void CheckLabelShapes(NDArray labels, NDArray predictions, bool strict = false) {
    const Shape wanted(labels.GetShape()), found(predictions.GetShape());
    if (strict ? wanted != found : wanted.Size() != found.Size()) {
      detail::Fail("labels of shape " + detail::Text(wanted) + " do not fit predictions of shape " +
                   detail::Text(found));
    }
  }

  void Record(float score) {
    sum_metric += score;
    ++num_inst;
  }

  std::string name;
  int num, num_inst = 0;
  float sum_metric = 0;
};

/// The share of examples whose highest score is that of their label.
class Accuracy : public EvalMetric {
 public:
  Accuracy() : EvalMetric("accuracy", 0) {}

  void Update(NDArray labels, NDArray scores) override {
    const NDArray best = scores.ArgmaxChannel();
    CheckLabelShapes(labels, best);
    const std::vector<float> wanted = detail::Floats(labels), chosen = detail::Floats(best);
    for (size_t i = 0; i < wanted.size(); ++i) Record(wanted[i] == chosen[i]);
  }
};

/// The mean over examples of the negative logarithm of the label's probability.
class LogLoss : public EvalMetric {
 public:
  LogLoss() : EvalMetric("logloss", 0) {}

  void Update(NDArray labels, NDArray probabilities) override {
    const std::vector<float> wanted = detail::Floats(labels), all = detail::Floats(probabilities);
    const size_t classes = Shape(probabilities.GetShape())[1];
    if (wanted.size() * classes != all.size()) detail::Fail("LogLoss needs one label for each row");
    for (size_t row = 0; row < wanted.size(); ++row) {
      if (!(wanted[row] >= 0 && wanted[row] < classes)) {
        detail::Fail("label " + detail::Text(wanted[row]) + " is not the number of a class");
      }
      const float probability = all[row * classes + static_cast<size_t>(wanted[row])];
      Record(-std::log(probability < 1e-15f ? 1e-15f : probability));
    }
  }
};

namespace detail {

/// Scores each batch by the mean of a power of its errors. Every batch counts alike.
class ErrorMetric : public EvalMetric {
 public:
  void Update(NDArray labels, NDArray predictions) override {
    CheckLabelShapes(labels, predictions);
    const std::vector<float> wanted = Floats(labels), found = Floats(predictions);
    float total = 0;
    for (size_t i = 0; i < wanted.size(); ++i) {
      const float error = std::fabs(found[i] - wanted[i]);
      total += squared_ ? error * error : error;
    }
    Record(Score(total / wanted.size()));
  }

 protected:
  ErrorMetric(const char* title, bool squared) : EvalMetric(title), squared_(squared) {}

 private:
  virtual float Score(float mean) const { return mean; }

  bool squared_;
};

}  // namespace detail

/// The mean absolute error.
class MAE : public detail::ErrorMetric {
 public:
  MAE() : ErrorMetric("mae", false) {}
};

/// The mean squared error.
class MSE : public detail::ErrorMetric {
 public:
  MSE() : ErrorMetric("mse", true) {}
};

/// The root of each batch's mean squared error.
class RMSE : public detail::ErrorMetric {
 public:
  RMSE() : ErrorMetric("rmse", true) {}

 private:
  float Score(float mean) const override { return std::sqrt(mean); }
};

/// MXNet's signal-to-noise ratio: 10 log10(255 / MSE), with 255 not squared, and 99 for no error.
class PSNR : public detail::ErrorMetric {
 public:
  PSNR() : ErrorMetric("psnr", true) {}

 private:
  float Score(float mean) const override { return mean == 0 ? 99 : 10 * std::log10(255 / mean); }
};

}  // namespace cpp
}  // namespace mxnet
