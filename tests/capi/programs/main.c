/* Runs each topic in turn, under a heading. */
#include "common.h"

Params params(const char** pairs) {
  Params found = {0};
  for (; pairs && *pairs; pairs += 2, found.count++) {
    found.keys[found.count] = pairs[0];
    found.values[found.count] = pairs[1];
  }
  return found;
}

OpHandle op(const char* name) {
  OpHandle handle;
  OK(NNGetOpHandle(name, &handle));
  return handle;
}

NDArrayHandle ramp(const uint32_t* shape, uint32_t ndim, float first, float step) {
  float values[256];
  size_t size = 1;
  for (uint32_t i = 0; i < ndim; i++) size *= shape[i];
  for (size_t i = 0; i < size; i++) values[i] = first + step * i;
  NDArrayHandle array;
  OK(MXNDArrayCreate(shape, ndim, 1, 0, 0, &array));
  OK(MXNDArraySyncCopyFromCPU(array, values, size));
  return array;
}

NDArrayHandle none(void) {
  NDArrayHandle array;
  OK(MXNDArrayCreateNone(&array));
  return array;
}

void show_floats(const char* label, const float* values, size_t count) {
  printf("%s:", label);
  for (size_t i = 0; i < count; i++) printf(" %.4g", values[i] + 0.0f);
  printf("\n");
}

void show(const char* label, NDArrayHandle array) {
  int ndim;
  const int* shape;
  size_t size = 1;
  float values[256];
  OK(MXNDArrayGetShapeEx(array, &ndim, &shape));
  printf("%s (", label);
  for (int i = 0; i < ndim; i++) {
    printf("%d,", shape[i]);
    size *= shape[i];
  }
  if (size) OK(MXNDArraySyncCopyToCPU(array, values, size));
  show_floats(")", values, size);
}

void show_strings(const char* label, uint32_t count, const char** strings) {
  printf("%s:", label);
  for (uint32_t i = 0; i < count; i++) printf(" '%s'", strings[i]);
  printf("\n");
}

int invoke(const char* name, int count, NDArrayHandle* inputs, const char** pairs, NDArrayHandle* out) {
  Params given = params(pairs);
  int length = *out != NULL;
  NDArrayHandle* outputs = *out ? out : NULL;
  int status = MXImperativeInvoke(op(name), count, inputs, &length, &outputs, given.count,
                                  given.keys, given.values);
  if (!status) *out = outputs[0];
  return status;
}

NDArrayHandle result(const char* name, int count, NDArrayHandle* inputs, const char** pairs) {
  NDArrayHandle out = NULL;
  OK(invoke(name, count, inputs, pairs, &out));
  return out;
}

SymbolHandle variable(const char* name) {
  SymbolHandle symbol;
  OK(NNSymbolCreateVariable(name, &symbol));
  return symbol;
}

SymbolHandle node(const char* type, const char* name, SymbolHandle input, const char** pairs) {
  Params given = params(pairs);
  SymbolHandle symbol;
  OK(NNSymbolCreateAtomicSymbol(op(type), given.count, given.keys, given.values, &symbol));
  OK(NNSymbolCompose(symbol, name, 1, NULL, &input));
  return symbol;
}

char* read_file(const char* name, long* size) {
  FILE* file = fopen(name, "rb");
  fseek(file, 0, SEEK_END);
  *size = ftell(file);
  rewind(file);
  char* content = calloc(*size + 1, 1);
  *size = fread(content, 1, *size, file);
  fclose(file);
  return content;
}

/* A global object's destructor, which runs after the library has begun to shut down. */
static NDArrayHandle global;
static void free_global(void) { STATUS("free at exit", MXNDArrayFree(global)); }

#define RUN(topic)           \
  void topic(void);          \
  printf("== %s\n", #topic); \
  topic();

int main(void) {
  uint32_t count;
  const char** names;
  atexit(free_global);
  printf("== start\nfirst error: '%s'\n", MXGetLastError());
  OK(MXListAllOpNames(&count, &names)); /* This is what registers MXNet's oldest operators. */
  RUN(errors) RUN(lifetimes) RUN(views) RUN(copies) RUN(invoking) RUN(files) RUN(sharing) RUN(sparse)
  RUN(operator_info) RUN(composing) RUN(attributes) RUN(inputs) RUN(inference) RUN(graphs)
  RUN(executors) RUN(simple_binding) RUN(cached_ops) RUN(gradients) RUN(predicting) RUN(threads)
  RUN(kvstore) RUN(custom_operator) RUN(custom_function) RUN(records) RUN(iterators)
  RUN(start_up) RUN(environment) RUN(legacy_functions) RUN(getters)
  printf("== exit\n");
  global = ramp(ITEMS(uint32_t, 2), 0, 1);
  return MXNotifyShutdown();
}
