// What all of the C++ package shares: the C API, its failures and the ownership of its handles.
#pragma once

#include <cstdlib>
#include <exception>
#include <string>
#include <vector>

#include "dmlc/logging.h"
#include "mxnet/c_api.h"
#include "nnvm/c_api.h"

namespace mxnet {
namespace cpp {

using index_t = unsigned;

/// What a backward pass does with a gradient: skip it, overwrite it (two names) or add to it.
enum OpReqType { kNullOp = 0, kWriteTo = 1, kWriteInplace = 2, kAddTo = 3 };

namespace detail {

/// Throws `message`, and makes it the last error, which programs print when they catch one.
[[noreturn]] inline void Fail(const std::string& message) {
  NNAPISetLastError(message.c_str());
  throw dmlc::Error(message);
}

inline std::exception_ptr& CallbackFailure() {
  static thread_local std::exception_ptr failure;
  return failure;
}

/// Runs the body of a callback. An exception cannot cross the library, so it waits for `Check`.
template <class Body>
void Guarded(Body body) noexcept {
  try {
    body();
  } catch (...) {
    if (!CallbackFailure()) CallbackFailure() = std::current_exception();
  }
}

/// Throws unless a C function succeeded.
inline void Check(int status) {
  if (status != 0) throw dmlc::Error(MXGetLastError());
}

/// `Check`, for a C function that may run callbacks.
inline void CheckWithCallbacks(int status) {
  if (std::exception_ptr failure = CallbackFailure()) {
    CallbackFailure() = nullptr;
    std::rethrow_exception(failure);
  }
  Check(status);
}

/// What `function(arguments..., &result)` gives.
template <class Result = void*, class Function, class... Arguments>
Result Get(Function function, Arguments... arguments) {
  Result result{};
  Check(function(arguments..., &result));
  return result;
}

/// What `function(arguments..., &count, &strings)` gives.
template <class Function, class... Arguments>
std::vector<std::string> GetStrings(Function function, Arguments... arguments) {
  mx_uint count = 0;
  const char** strings = Get<const char**>(function, arguments..., &count);
  return std::vector<std::string>(strings, strings + count);
}

/// Frees a handle when it ends.
template <int (*Free)(void*)>
struct Owner {
  explicit Owner(void* handle = nullptr) : handle_(handle) {}
  Owner(const Owner&) = delete;
  Owner& operator=(const Owner&) = delete;
  ~Owner() { Free(handle_); }

  void* handle_;
};

/// The handle of each array or symbol.
template <class T>
std::vector<void*> Handles(const std::vector<T>& objects) {
  std::vector<void*> handles;
  handles.reserve(objects.size());
  for (const T& object : objects) handles.push_back(object.GetHandle());
  return handles;
}

inline std::vector<const char*> CStrings(const std::vector<std::string>& strings) {
  std::vector<const char*> pointers;
  for (const std::string& string : strings) pointers.push_back(string.c_str());
  return pointers;
}

}  // namespace detail
}  // namespace cpp
}  // namespace mxnet
