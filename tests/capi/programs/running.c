#include <pthread.h>

#include "common.h"

static SymbolHandle layer(void) {
  SymbolHandle fc = node("FullyConnected", "fc", variable("x"), PARAMS("num_hidden", "2"));
  return node("square", "out", fc, NULL);
}

static void fill_arguments(NDArrayHandle* args) {
  args[0] = ramp(ITEMS(uint32_t, 2, 3), 0, 1);
  args[1] = ramp(ITEMS(uint32_t, 2, 3), -1, 0.5);
  args[2] = ramp(ITEMS(uint32_t, 2), 1, 1);
}

static void watch(const char* name, NDArrayHandle array, void* calls) {
  show(name, array);
  OK(MXNDArrayFree(array));
  ++*(int*)calls;
}

void executors(void) {
  ExecutorHandle executor;
  uint32_t count;
  int calls = 0;
  NDArrayHandle args[3], *outputs, seed = ramp(ITEMS(uint32_t, 2, 2), 1, 0);
  NDArrayHandle grads[] = {NULL, ramp(ITEMS(uint32_t, 2, 3), 9, 0), ramp(ITEMS(uint32_t, 2), 100, 0)};
  fill_arguments(args);
  OK(MXExecutorBind(layer(), 1, 0, 3, args, grads, (uint32_t[]){1, 1, 3}, 0, NULL, &executor));
  OK(MXExecutorOutputs(executor, &count, &outputs));
  NDArrayHandle output = outputs[0];
  OK(MXNDArrayFree(args[1]));
  OK(MXExecutorForward(executor, 1));
  OK(MXExecutorBackward(executor, 1, &seed));
  show("output", output), show("written", grads[1]), show("added", grads[2]);
  OK(MXExecutorSetMonitorCallback(executor, watch, &calls));
  OK(MXExecutorForward(executor, 0));
  STATUS("monitor calls", calls);
  OK(MXExecutorFree(executor));
  show("output after the free", output);
  args[1] = seed;
  STATUS("a wrong shape", MXExecutorBind(layer(), 1, 0, 3, args, grads, (uint32_t[]){0, 0, 0}, 0, NULL, &executor));
}

void simple_binding(void) {
  ExecutorHandle executor, smaller;
  uint32_t count, states = 0;
  int shared = -1;
  NDArrayHandle *args, *grads, *aux, *outputs;
  OK(MXExecutorSimpleBindEx(layer(), 1, 0, 0, NULL, NULL, NULL, 1, STRINGS("fc_bias"), STRINGS("write"), 1,
                            STRINGS("x"), (int[]){2, 1}, (uint32_t[]){0, 2}, 0, NULL, NULL, 0, NULL, NULL, 0,
                            NULL, &shared, NULL, NULL, NULL, NULL, &count, &args, &grads, &states, &aux,
                            NULL, &executor));
  printf("%u arguments, %u states, gradients %d %d %d\n", count, states, !!grads[0], !!grads[1], !!grads[2]);
  OK(MXNDArraySyncCopyFromCPU(args[0], ITEMS(float, 2, 3)));
  OK(MXNDArraySyncCopyFromCPU(args[1], ITEMS(float, 4, 5)));
  OK(MXExecutorReshapeEx(0, 0, 1, 0, 0, NULL, NULL, NULL, 1, STRINGS("x"), (int[]){1, 1}, (uint32_t[]){0, 2},
                         &count, &args, &grads, &states, &aux, executor, &smaller));
  OK(MXExecutorForward(smaller, 0));
  OK(MXExecutorOutputs(smaller, &count, &outputs));
  show("over the same memory", outputs[0]);
}

void cached_ops(void) {
  CachedOpHandle cached;
  int count = 0;
  const int* stypes;
  NDArrayHandle args[3], *outputs = NULL, given[] = {ramp(ITEMS(uint32_t, 2, 2), 0, 0)};
  fill_arguments(args);
  OK(MXCreateCachedOpEx(layer(), 1, STRINGS("static_alloc"), STRINGS("true"), &cached));
  OK(MXInvokeCachedOpEx(cached, 3, args, &count, &outputs, &stypes));
  printf("%d output, with stype %d\n", count, stypes[0]);
  show("new", outputs[0]);
  outputs = given;
  OK(MXInvokeCachedOp(cached, 3, args, &count, &outputs));
  show("given", given[0]);
  STATUS("too few inputs", MXInvokeCachedOp(cached, 2, args, &count, &outputs));
  OK(MXFreeCachedOp(cached));
}

void gradients(void) {
  int previous, fresh, *stypes;
  bool recording, training;
  NDArrayHandle x = ramp(ITEMS(uint32_t, 2, 2), 1, 1), buffer = ramp(ITEMS(uint32_t, 2, 2), 0, 0);
  NDArrayHandle row, grad, *found, y = none();
  OK(MXNDArrayGetGrad(x, &grad));
  STATUS("no gradient yet", grad == NULL);
  OK(MXAutogradMarkVariables(1, &x, (uint32_t[]){1}, &buffer));
  OK(MXAutogradSetIsRecording(1, &previous));
  OK(MXAutogradIsRecording(&recording));
  OK(MXAutogradIsTraining(&training));
  printf("was %d, recording %d, training %d\n", previous, recording, training);
  OK(MXNDArrayAt(x, 1, &row));
  OK(invoke("square", 1, &row, NULL, &y));
  OK(MXAutogradSetIsRecording(0, &previous));

  NDArrayHandle seed = ramp(ITEMS(uint32_t, 2), 10, 0);
  OK(MXAutogradBackwardEx(1, &y, &seed, 1, &x, 1, 0, 1, &found, &stypes));
  show("returned", found[0]);
  OK(MXAutogradComputeGradient(1, &y));
  OK(MXNDArrayGetGrad(x, &grad));
  OK(MXNDArrayGetGradState(x, &fresh));
  show("stored", grad), show("in the buffer", buffer);
  STATUS("fresh", fresh);
  STATUS("a second time", MXAutogradBackward(1, &y, NULL, 0));
}

static char *json, *weights;
static long weights_size;
#define CHECKPOINT(rows) \
  json, weights, weights_size, 1, 0, 1, STRINGS("x"), (uint32_t[]){0, 2}, (uint32_t[]){rows, 3}

static void predict(const char* label, PredictorHandle predictor, uint32_t rows) {
  uint32_t *shape, ndim;
  float values[8];
  OK(MXPredSetInput(predictor, "x", (float[]){1, 0, -1, 0.5, 2, 0}, 3 * rows));
  for (int step = 0, left = 1; left; step++) OK(MXPredPartialForward(predictor, step, &left));
  OK(MXPredForward(predictor));
  OK(MXPredGetOutputShape(predictor, 0, &shape, &ndim));
  OK(MXPredGetOutput(predictor, 0, values, shape[0] * shape[1]));
  show_floats(label, values, shape[0] * shape[1]);
}

void predicting(void) {
  NDArrayHandle args[5];
  long size;
  fill_arguments(args);
  args[3] = ramp(ITEMS(uint32_t, 2), 2, 3), args[4] = ramp(ITEMS(uint32_t, 2), 0.5, 1);
  NDArrayHandle saved[] = {args[1], args[2], args[3], args[4], args[4], args[3]};
  SymbolHandle fc = node("FullyConnected", "fc", variable("x"), PARAMS("num_hidden", "2"));
  SymbolHandle bn = node("BatchNorm", "bn", fc, PARAMS("fix_gamma", "False"));
  OK(MXSymbolSaveToFile(node("SoftmaxOutput", "softmax", bn, NULL), "model-symbol.json"));
  OK(MXNDArraySave("model-0000.params", 6, saved,
                   STRINGS("arg:fc_weight", "arg:fc_bias", "arg:bn_gamma", "arg:bn_beta",
                           "aux:bn_moving_mean", "aux:bn_moving_var")));
  json = read_file("model-symbol.json", &size);
  weights = read_file("model-0000.params", &weights_size);

  PredictorHandle whole, inner, wider;
  int dtype;
  float value;
  OK(MXPredCreate(CHECKPOINT(2), &whole));
  predict("probabilities", whole, 2);
  OK(MXPredGetOutputType(whole, 0, &dtype));
  STATUS("dtype", dtype);
  STATUS("no such input", MXPredSetInput(whole, "stray", &value, 1));
  STATUS("input of the wrong size", MXPredSetInput(whole, "x", &value, 1));
  STATUS("no such output", MXPredGetOutput(whole, 1, &value, 1));
  OK(MXPredFree(whole));
  STATUS("no such node", MXPredCreatePartialOut(CHECKPOINT(1), 1, STRINGS("stray"), &inner));
  OK(MXPredCreatePartialOut(CHECKPOINT(1), 1, STRINGS("bn"), &inner));
  predict("inner", inner, 1);
  OK(MXPredReshape(1, STRINGS("x"), (uint32_t[]){0, 2}, (uint32_t[]){2, 3}, inner, &wider));
  OK(MXPredFree(inner));
  predict("reshaped", wider, 2);

  NDListHandle list;
  uint32_t length, ndim;
  const uint32_t* shape;
  const char* key;
  const float* values;
  OK(MXNDListCreate(weights, weights_size, &list, &length));
  OK(MXNDListGet(list, 0, &key, &values, &shape, &ndim));
  printf("%u arrays; the first has %u axes\n", length, ndim);
  show_floats(key, values, shape[0] * shape[1]);
  STATUS("past the end", MXNDListGet(list, length, &key, &values, &shape, &ndim));
  OK(MXNDListFree(list));
}

typedef struct {
  uint32_t number;
  int errors_at_start, mistakes;
  float total;
  PredictorHandle predictor;
} Work;

static void* work(void* argument) {
  Work* mine = argument;
  PredictorHandle predictor = mine->predictor;
  int previous, ndim;
  const int* shape;
  mine->errors_at_start = strlen(MXGetLastError());
  OK(MXAutogradSetIsTraining(mine->number % 2, &previous));
  for (int round = 0; round < 20; round++) {
    bool training;
    float out[2];
    NDArrayHandle array = ramp(&mine->number, 1, 0, 1);
    OK(MXNDArrayGetShapeEx(array, &ndim, &shape));
    OK(MXPredSetInput(predictor, "x", (float[]){mine->number, round, 0}, 3));
    OK(MXPredForward(predictor));
    OK(MXPredGetOutput(predictor, 0, out, 2));
    OK(MXAutogradIsTraining(&training));
    mine->mistakes += previous || (uint32_t)shape[0] != mine->number || training != mine->number % 2;
    mine->total += out[0];
    OK(MXNDArrayFree(array));
  }
  return NULL;
}

void threads(void) {
  NNAPISetLastError("from the main thread");
  /* The second wave reuses the ids of the first, and must not inherit its modes. */
  for (int wave = 0; wave < 2; wave++) {
    pthread_t workers[4];
    Work jobs[4] = {{1}, {2}, {3}, {4}};
    /* MXNet crashes if two threads bind at once. */
    for (int i = 0; i < 4; i++) OK(MXPredCreatePartialOut(CHECKPOINT(1), 1, STRINGS("fc"), &jobs[i].predictor));
    for (int i = 0; i < 4; i++) pthread_create(&workers[i], NULL, work, &jobs[i]);
    for (int i = 0; i < 4; i++) {
      pthread_join(workers[i], NULL);
      printf("thread %d: %d %d %g\n", i, jobs[i].errors_at_start, jobs[i].mistakes, jobs[i].total);
      OK(MXPredFree(jobs[i].predictor));
    }
  }
  printf("%s\n", MXGetLastError());
}
