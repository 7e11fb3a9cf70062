/* CPU microseconds for each small call. Usage: c_calls GRAPH PARAMS, for a network from an input
 * "data" of 1 x 16 to four outputs. c_calls.py builds and runs it. */
#include <mxnet/c_api.h>
#include <mxnet/c_predict_api.h>
#include <nnvm/c_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define OK(call)                                   \
  do {                                             \
    if (call) {                                    \
      printf("%s: %s\n", #call, MXGetLastError()); \
      exit(1);                                     \
    }                                              \
  } while (0)

static char* contents(const char* path, long* size) {
  FILE* file = fopen(path, "rb");
  fseek(file, 0, SEEK_END);
  *size = ftell(file);
  rewind(file);
  char* bytes = calloc(*size + 1, 1);
  if (fread(bytes, 1, *size, file) != (size_t)*size) exit(1);
  fclose(file);
  return bytes;
}

static PredictorHandle predictor(const char* graph, const char* params, uint32_t* shape,
                                 uint32_t ndim) {
  long size;
  char *json = contents(graph, &size), *weights = contents(params, &size);
  const char* names[] = {"data"};
  uint32_t starts[] = {0, ndim};
  PredictorHandle made;
  OK(MXPredCreate(json, weights, size, 1, 0, 1, names, starts, shape, &made));
  return made;
}

static float predict(PredictorHandle net, const float* values, uint32_t count) {
  float scores[4];
  OK(MXPredSetInput(net, "data", values, count));
  OK(MXPredForward(net));
  OK(MXPredGetOutput(net, 0, scores, 4));
  return scores[0];
}

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &t);
  return 1e6 * t.tv_sec + 1e-3 * t.tv_nsec;
}

#define TIME(name, ...)                       \
  do {                                        \
    double best = 1e12;                       \
    for (int round = 0; round < 6; round++) { \
      double start = now();                   \
      for (int i = 0; i < 2000; i++) {        \
        __VA_ARGS__;                          \
      }                                       \
      MXNDArrayWaitAll();                     \
      double spent = now() - start;           \
      if (spent < best) best = spent;         \
    }                                         \
    printf("%s\t%.3f\n", name, best / 2000);  \
  } while (0)

int main(int argc, char** argv) {
  uint32_t input[] = {1, 16}, shape[] = {4, 4}, ndim;
  PredictorHandle net = predictor(argv[1], argv[2], input, 2);
  NDArrayHandle a, b, c;
  OpHandle add, update;
  float values[16] = {0};
  const uint32_t* sizes;
  const char *keys[] = {"lr", "wd"}, *settings[] = {"0.1", "0.0"};
  void* data;
  OK(MXNDArrayCreate(shape, 2, 1, 0, 0, &a));
  OK(MXNDArrayCreate(shape, 2, 1, 0, 0, &b));
  OK(MXNDArraySyncCopyFromCPU(b, values, 16));
  OK(NNGetOpHandle("elemwise_add", &add));
  OK(NNGetOpHandle("sgd_update", &update));
  NDArrayHandle both[] = {a, b};
  TIME("GetShape", OK(MXNDArrayGetShape(a, &ndim, &sizes)));
  TIME("GetData", OK(MXNDArrayGetData(b, &data)));
  TIME("Create, Free", OK(MXNDArrayCreate(shape, 2, 1, 0, 0, &c)); MXNDArrayFree(c));
  TIME("SyncCopyFromCPU", OK(MXNDArraySyncCopyFromCPU(a, values, 16)));
  TIME("SyncCopyToCPU", OK(MXNDArraySyncCopyToCPU(a, values, 16)));
  TIME("add, Free", int n = 0; NDArrayHandle* out = 0;
       OK(MXImperativeInvoke(add, 2, both, &n, &out, 0, 0, 0)); MXNDArrayFree(out[0]));
  TIME("sgd_update", int n = 1; NDArrayHandle* out = &a;
       OK(MXImperativeInvoke(update, 2, both, &n, &out, 2, keys, settings)));
  TIME("one prediction", predict(net, values, 16));
}
