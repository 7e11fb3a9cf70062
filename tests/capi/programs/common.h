/* What the test programs share. They print what they observe, for any libmxnet.so to be compared. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <mxnet/c_api.h>
#include <mxnet/c_predict_api.h>
#include <nnvm/c_api.h>

#define OK(call)                                                              \
  do {                                                                        \
    if ((call) != 0) {                                                        \
      printf("%s:%d failed: %s\n", __func__, __LINE__, MXGetLastError());     \
      exit(1);                                                                \
    }                                                                         \
  } while (0)
#define STATUS(label, call) printf("%s: %d\n", label, (int)(call))
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
/* An array literal followed by its length, and the other way round. */
#define ITEMS(type, ...) (type[]){__VA_ARGS__}, LENGTH(((type[]){__VA_ARGS__}))
#define COUNTED(type, ...) LENGTH(((type[]){__VA_ARGS__})), (type[]){__VA_ARGS__}
#define STRINGS(...) (const char*[]){__VA_ARGS__}
/* Keys and values in turn. */
#define PARAMS(...) STRINGS(__VA_ARGS__, NULL)

typedef struct {
  int count;
  const char *keys[8], *values[8];
} Params;

Params params(const char** pairs);
OpHandle op(const char* name);
/* A float32 array that counts up from `first`. */
NDArrayHandle ramp(const uint32_t* shape, uint32_t ndim, float first, float step);
NDArrayHandle none(void);
void show(const char* label, NDArrayHandle array);
void show_floats(const char* label, const float* values, size_t count);
void show_strings(const char* label, uint32_t count, const char** strings);
/* Runs an operator into `*out`, which gets a new handle if it is null. */
int invoke(const char* name, int count, NDArrayHandle* inputs, const char** pairs, NDArrayHandle* out);
NDArrayHandle result(const char* name, int count, NDArrayHandle* inputs, const char** pairs);
SymbolHandle variable(const char* name);
SymbolHandle node(const char* type, const char* name, SymbolHandle input, const char** pairs);
char* read_file(const char* name, long* size);
