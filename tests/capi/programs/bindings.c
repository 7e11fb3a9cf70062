/* What the Perl, Java and Julia bindings do at start-up, and the getters that C++ calls in loops.
 */
#include <mxnet/c_api_test.h>

#include "common.h"

static void announce(const char* key, NDArrayHandle pushed, NDArrayHandle stored, void* unused) {
  printf("updating %s\n", key);
  OK(MXNDArrayFree(pushed));
  OK(MXNDArrayFree(stored));
}

void start_up(void) {
  KVStoreHandle store;
  NDArrayHandle a = ramp(ITEMS(uint32_t, 2), 1, 1);
  OK(MXKVStoreCreate("local", &store));
  STATUS("a command", MXKVStoreSendCommmandToServers(store, 0, "text"));
  OK(MXKVStoreSetUpdaterEx(store, NULL, announce, NULL));
  OK(MXKVStoreInitEx(store, 1, STRINGS("w"), &a));
  OK(MXKVStorePushEx(store, 1, STRINGS("w"), &a, 0));

  SymbolHandle graph = node("relu", "r", variable("x"), NULL), made[2];
  int new_arguments = 0, new_states = 0;
  OK(MXGenBackendSubgraph(graph, "MKLDNN", &made[0]));
  OK(MXOptimizeForBackend(graph, "MKLDNN", 1, &made[1], 0, NULL, 0, NULL, 0, NULL, NULL, 0, NULL,
                          NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, true, &new_arguments, NULL,
                          NULL, &new_states, NULL, NULL));
  for (int i = 0; i < 2; i++) {
    uint32_t count;
    const char** names;
    OK(MXSymbolListArguments(made[i], &count, &names));
    show_strings("for MKLDNN", count, names);
  }
  printf("new arrays: %d %d\n", new_arguments, new_states);
  STATUS("another back end", MXGenBackendSubgraph(graph, "TensorRT", &made[0]));

  CachedOpHandle cached;
  OK(MXCreateCachedOp(graph, &cached));
  STATUS("a null hook", MXCachedOpRegisterOpHook(cached, NULL, false));
}

void environment(void) {
  const char* value;
  setenv("SET_FROM_C", "1", 1);
  OK(MXGetEnv("SET_FROM_C", &value));
  printf("%s\n", value);
  OK(MXSetEnv("SET_FROM_C", NULL));
  OK(MXSetEnv("SET_BY_CALL", "2"));
  printf("%d %s\n", !getenv("SET_FROM_C"), getenv("SET_BY_CALL"));
  unsetenv("SET_BY_CALL");
  OK(MXGetEnv("SET_BY_CALL", &value));
  printf("%d\n", !value);
}

void legacy_functions(void) {
  uint32_t count, reads, scalars, writes, arguments;
  FunctionHandle *functions, found;
  OK(MXListFunctions(&count, &functions));
  for (int i = 0, mask; i < 3; i++) {
    const char *name, *purpose, **names, **types, **descriptions;
    OK(MXFuncGetInfo(functions[i], &name, &purpose, &arguments, &names, &types, &descriptions,
                     NULL));
    OK(MXFuncDescribe(functions[i], &reads, &scalars, &writes, &mask));
    OK(MXGetFunction(name, &found));
    printf("%s: %u %u %u %d %d\n", name, reads, scalars, writes, mask, found == functions[i]);
    show_strings("names", arguments, names), show_strings("types", arguments, types);
  }
  NDArrayHandle matrix = ramp(ITEMS(uint32_t, 2, 3), 0, 1), rows = ramp(ITEMS(uint32_t, 2), 1, 1),
                out = none();
  OK(MXFuncInvoke(functions[2], (NDArrayHandle[]){matrix, ramp(ITEMS(uint32_t, 2), 8, 1), rows},
                  NULL, &out));
  show("filled", out);
  OK(MXFuncInvokeEx(functions[1], (NDArrayHandle[]){rows, matrix}, NULL, &matrix, 0, NULL, NULL));
  show("one-hot", matrix);
  OK(MXFuncInvoke(functions[0], NULL, (float[]){2.5}, &matrix));
  show("set", matrix);
  OK(MXGetFunction("nothing", &found));
  printf("%d\n", !found);
}

/* Random changes to more arrays than the library caches, and random questions in between. Every
 * answer goes into a sum that is compared with MXNet's. */
void getters(void) {
  enum { ARRAYS = 20 };
  NDArrayHandle arrays[ARRAYS];
  uint32_t seed = 1, sum = 0;
#define DRAW(limit) ((seed = seed * 1664525 + 1013904223) / 65536 % (limit))
#define NOTE(value) (sum = sum * 31 + (uint32_t)(value))
  for (int i = 0; i < ARRAYS; i++) arrays[i] = none();
  for (int round = 1; round <= 300; round++) {
    int changed = DRAW(ARRAYS), dtype;
    uint32_t shape[10], rank = 1 + DRAW(10);
    for (uint32_t i = 0; i < rank; i++) shape[i] = 1 + DRAW(2);
    NDArrayHandle* array = &arrays[changed];
    OK(MXNDArrayGetDType(*array, &dtype));
    if (dtype < 0) {
      NDArrayHandle source = ramp(shape, rank, round, 1);
      OK(invoke("Cast", 1, &source, PARAMS("dtype", DRAW(3) ? "float32" : "int32"), array));
      OK(MXNDArrayFree(source));
    } else if (DRAW(2)) {
      OK(invoke("_plus_scalar", 1, array, PARAMS("scalar", "1"), array));
    } else {
      OK(MXNDArrayFree(*array));
      *array = none();
    }
    OK(MXNDArrayWaitAll());
    for (int question = 0; question < 40; question++) {
      NDArrayHandle asked = arrays[question % 4 ? DRAW(ARRAYS) : changed];
      const uint32_t* narrow;
      const int* sizes;
      const int64_t* wide;
      int ndim, stype, device, number;
      void* data;
      OK(MXNDArrayGetShapeEx(asked, &ndim, &sizes));
      for (int i = 0; i < ndim; i++) NOTE(sizes[i]);
      OK(MXNDArrayGetShapeEx64(asked, &ndim, &wide));
      for (int i = 0; i < ndim; i++) NOTE(wide[i]);
      OK(MXNDArrayGetDType(asked, &dtype));
      OK(MXNDArrayGetStorageType(asked, &stype));
      OK(MXNDArrayGetContext(asked, &device, &number));
      NOTE(ndim), NOTE(dtype), NOTE(stype), NOTE(device), NOTE(number);
      if (dtype < 0) continue; /* MXNet crashes on the rest. */
      OK(MXNDArrayGetShape(asked, &rank, &narrow));
      for (uint32_t i = 0; i < rank; i++) NOTE(narrow[i]);
      OK(MXNDArrayGetData(asked, &data));
      NOTE(*(uint32_t*)data);
    }
    if (round % 100 == 0) printf("after %d rounds: %u\n", round, sum);
  }
}
