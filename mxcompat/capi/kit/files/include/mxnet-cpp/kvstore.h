// KVStore.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mxnet-cpp/optimizer.h"

namespace mxnet {
namespace cpp {

/// The program's one store of arrays. Its keys are all numbers or all strings.
class KVStore {
  using Arrays = std::vector<NDArray>;
  using Numbers = std::vector<int>;
  using Strings = std::vector<std::string>;

 public:
  KVStore() = delete;

  /// Starts an empty store of a type such as "device". Without this call it is "local".
  static void SetType(const std::string& type) {
    detail::Owner<MXKVStoreFree> made(detail::Get(MXKVStoreCreate, type.c_str()));
    std::swap(Shared().handle, made.handle_);
  }

  /// Stores a copy of each value under a new key.
  static void Init(const Numbers& keys, const Arrays& values) { Call(MXKVStoreInit, keys, values); }
  static void Init(const Strings& keys, const Arrays& values) {
    Call(MXKVStoreInitEx, detail::CStrings(keys), values);
  }
  static void Init(int key, const NDArray& value) { Init(Numbers{key}, Arrays{value}); }
  static void Init(const std::string& key, const NDArray& value) {
    Init(Strings{key}, Arrays{value});
  }

  /// Sums each key's arrays. The sum goes to the optimizer, or else replaces the stored value.
  static void Push(const Numbers& keys, const Arrays& values, int priority = 0) {
    Call(MXKVStorePush, keys, values, priority);
  }
  static void Push(const Strings& keys, const Arrays& values, int priority = 0) {
    Call(MXKVStorePushEx, detail::CStrings(keys), values, priority);
  }
  static void Push(int key, const NDArray& value, int priority = 0) {
    Push(Numbers{key}, Arrays{value}, priority);
  }
  static void Push(const std::string& key, const NDArray& value, int priority = 0) {
    Push(Strings{key}, Arrays{value}, priority);
  }

  /// Copies each key's value into its array.
  static void Pull(const Numbers& keys, Arrays* targets, int priority = 0) {
    Call(MXKVStorePull, keys, *targets, priority);
  }
  static void Pull(const Strings& keys, Arrays* targets, int priority = 0) {
    Call(MXKVStorePullEx, detail::CStrings(keys), *targets, priority);
  }
  static void Pull(int key, NDArray* target, int priority = 0) {
    Arrays one{*target};
    Pull(Numbers{key}, &one, priority);
  }
  static void Pull(const std::string& key, NDArray* target, int priority = 0) {
    Arrays one{*target};
    Pull(Strings{key}, &one, priority);
  }

  /// Has each push update the stored value. Without `local` the optimizer is meant for servers:
  /// in a distributed job every worker runs it in their place, and as in MXNet a local store,
  /// which has none, drops it.
  static void SetOptimizer(std::unique_ptr<Optimizer> optimizer, bool local = false) {
    if (!local && GetType().find("dist") == std::string::npos) return;
    detail::Check(MXKVStoreSetUpdater(Handle(), Update, optimizer.get()));
    Shared().optimizer.swap(optimizer);
  }

  /// Returns at once: a server has nothing to do, since the workers keep the values.
  static void RunServer() {
    if (GetRole() == "worker") detail::Fail("a worker cannot run a server");
    detail::Check(MXKVStoreRunServer(Handle(), nullptr, nullptr));
  }

  /// Waits for the other workers.
  static void Barrier() { detail::Check(MXKVStoreBarrier(Handle())); }
  static std::string GetType() { return detail::Get<const char*>(MXKVStoreGetType, Handle()); }
  static int GetRank() { return detail::Get<int>(MXKVStoreGetRank, Handle()); }
  static int GetNumWorkers() { return detail::Get<int>(MXKVStoreGetGroupSize, Handle()); }
  /// "worker", "server" or "scheduler", as DMLC_ROLE says.
  static std::string GetRole() {
    if (detail::Get<int>(MXKVStoreIsServerNode)) return "server";
    return detail::Get<int>(MXKVStoreIsSchedulerNode) ? "scheduler" : "worker";
  }

 private:
  struct State {
    KVStoreHandle handle;
    std::unique_ptr<Optimizer> optimizer;
  };

  static State& Shared() {
    static State state{};
    return state;
  }

  static KVStoreHandle Handle() {
    if (!Shared().handle) SetType("local");
    return Shared().handle;
  }

  template <class Function, class Key, class... Priority>
  static void Call(Function function, std::vector<Key> keys, const Arrays& arrays,
                   Priority... priority) {
    if (keys.size() != arrays.size()) detail::Fail("the store needs one array for each key");
    detail::CheckWithCallbacks(
        function(Handle(), keys.size(), keys.data(), detail::Handles(arrays).data(), priority...));
  }

  static void Update(int key, NDArrayHandle pushed, NDArrayHandle stored, void* optimizer) {
    detail::Guarded(
        [=] { static_cast<Optimizer*>(optimizer)->Update(key, NDArray(stored), NDArray(pushed)); });
  }
};

}  // namespace cpp
}  // namespace mxnet
