#include "common.h"

static void subtract(int key, NDArrayHandle pushed, NDArrayHandle stored, void* label) {
  printf("%s %d\n", (const char*)label, key);
  OK(invoke("_minus", COUNTED(NDArrayHandle, stored, pushed), NULL, &stored));
  OK(MXNDArrayFree(pushed));
  OK(MXNDArrayFree(stored));
}

void kvstore(void) {
  KVStoreHandle store, named;
  const char* type;
  int rank, workers;
  NDArrayHandle a = ramp(ITEMS(uint32_t, 2), 1, 1), out = ramp(ITEMS(uint32_t, 2), 0, 0), both[] = {a, a};
  OK(MXKVStoreCreate("local", &store));
  OK(MXKVStoreGetType(store, &type));
  OK(MXKVStoreGetRank(store, &rank));
  OK(MXKVStoreGetGroupSize(store, &workers));
  printf("%s: %d of %d\n", type, rank, workers);
  OK(MXKVStoreInit(store, COUNTED(int, 5), &a));
  STATUS("a second init", MXKVStoreInit(store, COUNTED(int, 5), &a));
  OK(MXKVStorePush(store, COUNTED(int, 5, 5), both, 0));
  OK(MXKVStorePull(store, COUNTED(int, 5), &out, 0));
  show("summed", out);
  OK(MXKVStoreSetUpdater(store, subtract, "updating key"));
  OK(MXKVStorePushPull(store, COUNTED(int, 5), COUNTED(int, 5), &a, &out, 0));
  show("updated", out);
  OK(MXKVStoreBarrier(store));
  OK(MXKVStoreFree(store));

  OK(MXKVStoreCreate("device", &named));
  OK(MXKVStoreInitEx(named, 2, STRINGS("w", "b"), both));
  OK(MXKVStoreSetUpdater(named, subtract, "updating number"));
  OK(MXKVStorePushEx(named, 1, STRINGS("b"), &a, 0));
  OK(MXKVStorePullEx(named, 1, STRINGS("b"), &out, 0));
  show("by name", out);
  STATUS("no such key", MXKVStorePullEx(named, 1, STRINGS("stray"), &out, 0));
}

/* The operator "scale": its output is its input times the option "by". */

typedef int (*Callback)(void);
static char factor[16];

static int nothing_to_delete(void* state) { return 1; }
static int list_names(char*** out, void* names) { return *out = names, 1; }

static int infer_shape(int count, int* ranks, int** shapes, void* state) {
  ranks[1] = ranks[0], shapes[1] = shapes[0];
  return 1;
}

static int backward_needs(const int* out_grad, const int* in, const int* out, int* count, int** ids, void* state) {
  static int id;
  id = out_grad[0], *count = 1, *ids = &id;
  return 1;
}

/* Scales the array with the first of two tags into that with the second. */
static int scale(int count, void** arrays, int* tags, const int* requests, int training, void* roles) {
  NDArrayHandle by_tag[5];
  for (int i = 0; i < count; i++) by_tag[tags[i]] = arrays[i];
  int status = invoke("_mul_scalar", 1, &by_tag[((int*)roles)[0]], PARAMS("scalar", factor),
                      &by_tag[((int*)roles)[1]]);
  for (int i = 0; i < count; i++) OK(MXNDArrayFree(arrays[i]));
  return !status;
}

static int create_operator(const char* context, int count, unsigned** shapes, const int* ranks,
                           const int* dtypes, struct MXCallbackList* list, void* state) {
  static int forward[] = {0, 1}, backward[] = {3, 2};
  static Callback functions[] = {(Callback)nothing_to_delete, (Callback)scale, (Callback)scale};
  static void* states[] = {NULL, forward, backward};
  printf("created on %s for (%u,) of dtype %d\n", context, shapes[0][0], dtypes[0]);
  *list = (struct MXCallbackList){3, functions, states};
  return 1;
}

static int describe_operator(const char* type, const int count, const char** keys, const char** values,
                             struct MXCallbackList* list) {
  static char *arguments[] = {"data", NULL}, *outputs[] = {"scaled", NULL}, *no_states[] = {NULL};
  static Callback functions[] = {(Callback)nothing_to_delete, (Callback)list_names, (Callback)list_names,
                                 (Callback)list_names, (Callback)infer_shape, (Callback)backward_needs,
                                 (Callback)create_operator};
  static void* states[7] = {NULL, arguments, outputs, no_states};
  if (count != 1 || strcmp(keys[0], "by")) return 0;
  snprintf(factor, sizeof factor, "%s", values[0]);
  *list = (struct MXCallbackList){7, functions, states};
  return 1;
}

static NDArrayHandle start_recording(NDArrayHandle* grad) {
  int previous;
  NDArrayHandle x = ramp(ITEMS(uint32_t, 2), 1, 1);
  *grad = ramp(ITEMS(uint32_t, 2), 0, 0);
  OK(MXAutogradMarkVariables(1, &x, (uint32_t[]){1}, grad));
  OK(MXAutogradSetIsRecording(1, &previous));
  return x;
}

static void differentiate(NDArrayHandle y, NDArrayHandle grad) {
  int previous;
  NDArrayHandle loss = result("square", 1, &y, NULL);
  OK(MXAutogradSetIsRecording(0, &previous));
  OK(MXAutogradBackward(1, &loss, NULL, 0));
  show("output", y), show("gradient", grad);
}

void custom_operator(void) {
  NDArrayHandle grad, x = start_recording(&grad);
  OK(MXCustomOpRegister("scale", describe_operator));
  differentiate(result("Custom", 1, &x, PARAMS("op_type", "scale", "by", "3")), grad);
}

static int negate(int seeds, int grads, void** arrays, const int* requests, const int training, void* state) {
  return !invoke("negative", 1, arrays, NULL, arrays + seeds);
}

void custom_function(void) {
  static Callback functions[] = {(Callback)negate, (Callback)nothing_to_delete};
  static void* states[2];
  static struct MXCallbackList list = {2, functions, states};
  NDArrayHandle grad, y = ramp(ITEMS(uint32_t, 2), 5, 1), x = start_recording(&grad);
  OK(MXCustomFunctionRecord(1, &x, 1, &y, &list));
  differentiate(y, grad);
}
