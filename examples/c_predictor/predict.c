/* Runs a checkpoint on one input through MXNet's predict API, and prints the highest scores.
 *
 *   predict net-symbol.json net-0000.params input.bin data 1 3 224 224
 *
 * input.bin holds raw float32 values. Nothing here is particular to mxcompat: the same binary runs
 * on MXNet's own libmxnet.so. docs/c-and-cpp.md says how to build it.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <mxnet/c_predict_api.h>

enum { CPU = 1, FIRST_SIZE = 5, MAX_AXES = 8, SHOWN = 5 };

static void check(int status) {
  if (status == 0) return;
  fprintf(stderr, "%s\n", MXGetLastError());
  exit(EXIT_FAILURE);
}

/* The contents of a file, followed by a zero byte. */
static void* read_file(const char* name, size_t* size) {
  FILE* file = fopen(name, "rb");
  long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  char* content = length < 0 ? NULL : calloc(length + 1, 1);
  if (!content || fseek(file, 0, SEEK_SET) || (*size = fread(content, 1, length, file)) != (size_t)length) {
    perror(name);
    exit(EXIT_FAILURE);
  }
  fclose(file);
  return content;
}

static const float* scores;

static int by_score(const void* left, const void* right) {
  uint32_t a = *(const uint32_t*)left, b = *(const uint32_t*)right;
  if (scores[a] != scores[b]) return scores[a] < scores[b] ? 1 : -1;
  return a < b ? -1 : 1;
}

static void print_highest(const float* values, uint32_t count) {
  uint32_t* order = malloc(count * sizeof *order);
  for (uint32_t i = 0; i < count; i++) order[i] = i;
  scores = values;
  qsort(order, count, sizeof *order, by_score);
  for (uint32_t i = 0; i < count && i < SHOWN; i++) printf("%u: %.4f\n", order[i], values[order[i]]);
  free(order);
}

int main(int argc, char** argv) {
  if (argc <= FIRST_SIZE || argc > FIRST_SIZE + MAX_AXES) {
    fprintf(stderr, "usage: %s SYMBOL.json WEIGHTS.params INPUT.bin INPUT_NAME SIZE...\n", argv[0]);
    return EXIT_FAILURE;
  }
  size_t graph_size, weights_size, input_size;
  char* graph = read_file(argv[1], &graph_size);
  void* weights = read_file(argv[2], &weights_size);
  float* input = read_file(argv[3], &input_size);
  const char* name = argv[4];
  uint32_t shape[MAX_AXES], bounds[] = {0, argc - FIRST_SIZE};
  for (int i = FIRST_SIZE; i < argc; i++) shape[i - FIRST_SIZE] = strtoul(argv[i], NULL, 10);

  PredictorHandle predictor;
  check(MXPredCreate(graph, weights, weights_size, CPU, 0, 1, &name, bounds, shape, &predictor));
  check(MXPredSetInput(predictor, name, input, input_size / sizeof *input));
  check(MXPredForward(predictor));

  uint32_t *sizes, ndim, count = 1;
  check(MXPredGetOutputShape(predictor, 0, &sizes, &ndim));
  for (uint32_t axis = 0; axis < ndim; axis++) count *= sizes[axis];
  float* output = malloc(count * sizeof *output);
  check(MXPredGetOutput(predictor, 0, output, count));
  print_highest(output, count);

  check(MXPredFree(predictor));
  free(output), free(input), free(weights), free(graph);
  return EXIT_SUCCESS;
}
