// Schedules of the learning rate.
#pragma once

#include "dmlc/logging.h"

namespace mxnet {
namespace cpp {

/// Gives the learning rate after some number of updates. An optimizer sets the first rate.
class LRScheduler {
 public:
  explicit LRScheduler(float first_rate = 0.01f) : base_lr_(first_rate) {}
  virtual ~LRScheduler() = default;

  virtual float GetLR(unsigned updates) = 0;
  void SetLR(float rate) { base_lr_ = rate; }

 protected:
  float base_lr_;
};

/// Multiplies the rate by `factor` after every `period` updates, down to `lowest`.
class FactorScheduler : public LRScheduler {
 public:
  explicit FactorScheduler(int period, float factor = 1, float lowest = 1e-8f)
      : period_(period), next_change_(period), factor_(factor), lowest_(lowest) {
    CHECK_GT(period, 0) << "the rate cannot change more often than at each update";
  }

  float GetLR(unsigned updates) override {
    for (; updates > next_change_; next_change_ += period_) {
      const float scaled = base_lr_ * factor_;
      base_lr_ = scaled < lowest_ ? lowest_ : scaled;
      LG << "After " << updates << " updates, the learning rate is " << base_lr_;
    }
    return base_lr_;
  }

 private:
  unsigned period_, next_change_;
  float factor_, lowest_;
};

}  // namespace cpp
}  // namespace mxnet
