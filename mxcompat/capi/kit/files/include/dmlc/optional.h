// The type of operator parameters that may be None.
#pragma once

#include <ostream>
#include <stdexcept>
#include <utility>

namespace dmlc {

struct nullopt_t {
  constexpr explicit nullopt_t(int) {}
};
constexpr nullopt_t nullopt{0};

/// A value, or none. Unlike std::optional it needs only C++11, and it prints.
template <class T>
class optional {
 public:
  optional() = default;
  optional(nullopt_t) {}
  explicit optional(const T& held) : held_(held), present_(true) {}

  optional& operator=(const T& held) { return *this = optional(held); }
  void swap(optional& other) { std::swap(*this, other); }

  bool has_value() const { return present_; }
  explicit operator bool() const { return present_; }
  T& operator*() { return held_; }
  const T& operator*() const { return held_; }
  const T& value() const {
    if (!present_) throw std::logic_error("the dmlc::optional holds no value");
    return held_;
  }

  bool operator==(const optional& other) const {
    return present_ == other.present_ && (!present_ || held_ == other.held_);
  }
  bool operator!=(const optional& other) const { return !(*this == other); }

 private:
  T held_{};
  bool present_ = false;
};

template <class T>
std::ostream& operator<<(std::ostream& out, const optional<T>& maybe) {
  return maybe ? out << *maybe : out << "None";
}

}  // namespace dmlc
