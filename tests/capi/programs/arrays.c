#include "common.h"

static NDArrayHandle matrix(void) { return ramp(ITEMS(uint32_t, 2, 3), 0, 1); }

static void describe(const char* label, NDArrayHandle array) {
  int ndim, dtype, stype, device, id;
  const int* shape;
  OK(MXNDArrayGetShapeEx(array, &ndim, &shape));
  OK(MXNDArrayGetDType(array, &dtype));
  OK(MXNDArrayGetStorageType(array, &stype));
  OK(MXNDArrayGetContext(array, &device, &id));
  printf("%s: ndim %d dtype %d stype %d context %d,%d\n", label, ndim, dtype, stype, device, id);
}

void errors(void) {
  int version;
  float values[6];
  NDArrayHandle a = matrix(), out = NULL;
  STATUS("bad size", MXNDArraySyncCopyToCPU(a, values, 5));
  OK(MXGetVersion(&version));
  STATUS("version", version);
  STATUS("message outlives a success", strstr(MXGetLastError(), "Memory size do not match") != NULL);
  STATUS("it begins with the class", strncmp(MXGetLastError(), "MXNetError: ", 12) == 0);
  STATUS("one message", strcmp(MXGetLastError(), NNGetLastError()) == 0);
  NNAPISetLastError("our own");
  printf("set: %s\n", MXGetLastError());
  STATUS("relu with a stray parameter", invoke("relu", 1, &a, PARAMS("stray", "1"), &out));
  out = NULL;
  STATUS("Activation with one", invoke("Activation", 1, &a, PARAMS("act_type", "relu", "stray", "1"), &out));
  NDArrayHandle unlike[] = {a, ramp(ITEMS(uint32_t, 4), 0, 1)};
  STATUS("unlike shapes", invoke("elemwise_add", 2, unlike, NULL, &out));
  STATUS("no such operator", NNGetOpHandle("no_such_operator", &out));
  STATUS("free null", MXNDArrayFree(NULL));
  STATUS("free null symbol", NNSymbolFree(NULL));
  STATUS("wait all", MXNDArrayWaitAll());
}

void lifetimes(void) {
  int ndim, dtype;
  const int *first, *second;
  NDArrayHandle a = matrix(), b = ramp(ITEMS(uint32_t, 4, 1), 0, 1);
  OK(MXNDArrayGetShapeEx(a, &ndim, &first));
  OK(MXNDArrayGetDType(a, &dtype));
  result("relu", 1, &a, NULL);
  printf("after other calls: %d %d\n", first[0], first[1]);
  OK(MXNDArrayGetShapeEx(b, &ndim, &second));
  printf("overwritten in place: %d, %d %d\n", first == second, first[0], first[1]);

  const char *listing, *json;
  SymbolHandle x = variable("x");
  OK(NNSymbolPrint(x, &listing));
  OK(MXSymbolSaveToJSON(x, &json));
  printf("after saving JSON: %s", listing);
}

static void reshape_both_ways(NDArrayHandle a, int* dims, int ndim) {
  int64_t wide[4];
  NDArrayHandle view;
  printf("reshape");
  for (int i = 0; i < ndim; i++) printf(" %d", (int)(wide[i] = dims[i]));
  if (MXNDArrayReshape(a, ndim, dims, &view)) printf(" fails\n"); else show("", view);
  if (MXNDArrayReshape64(a, ndim, wide, false, &view)) printf(" 64 fails\n"); else show(" 64", view);
}

void views(void) {
  NDArrayHandle a = matrix(), slice, row, item, flat, detached, other;
  OK(MXNDArraySlice(a, 1, 2, &slice));
  OK(MXNDArrayAt(a, 1, &row));
  OK(MXNDArrayAt64(row, 2, &item));
  OK(MXNDArrayReshape(a, COUNTED(int, -1), &flat));
  OK(MXNDArrayDetach(a, &detached));
  OK(MXNDArraySlice64(a, 1, 1, &other));
  show("empty slice", other);
  STATUS("at past the end", MXNDArrayAt(a, 2, &other));
  STATUS("backward slice", MXNDArraySlice(a, 2, 1, &other));
  STATUS("slice past the end", MXNDArraySlice(a, 1, 3, &other));
  reshape_both_ways(a, ITEMS(int, 0, -1));
  reshape_both_ways(a, ITEMS(int, 4));
  reshape_both_ways(a, ITEMS(int, 2, 2));
  reshape_both_ways(a, ITEMS(int, -1, 4));
  reshape_both_ways(a, ITEMS(int, 7));
  reshape_both_ways(a, ITEMS(int, -1, -1));
  reshape_both_ways(a, ITEMS(int, 0, 0, 0));
  reshape_both_ways(a, ITEMS(int, -2));
  OK(MXNDArrayReshape64(a, COUNTED(int64_t, -1, 1, 0), true, &other));
  show("reversed codes", other);

  OK(MXNDArrayFree(a));
  OK(MXNDArraySyncCopyFromCPU(item, ITEMS(float, 50)));
  show("slice", slice), show("row", row), show("item", item), show("flat", flat);
  show("detached", detached);
}

void copies(void) {
  float values[24] = {0}, *live, *again;
  NDArrayHandle a = matrix(), lazy, view, other;
  for (size_t i = 0, sizes[] = {0, 5, 7, 24}; i < LENGTH(sizes); i++) {
    printf("size %zu: %d", sizes[i], MXNDArraySyncCopyFromCPU(a, values, sizes[i]));
    printf(" %d\n", MXNDArraySyncCopyToCPU(a, values, sizes[i]));
  }
  OK(MXNDArrayGetData(a, (void**)&live));
  live[1] = 10;
  OK(invoke("_plus_scalar", 1, &a, PARAMS("scalar", "1"), &a));
  OK(MXNDArrayWaitToRead(a));
  OK(MXNDArrayWaitToWrite(a));
  OK(MXNDArrayGetData(a, (void**)&again));
  STATUS("same memory", live == again);
  show_floats("live", live, 6);

  OK(MXNDArrayCreate(ITEMS(uint32_t, 2, 2), 1, 3, 1, &lazy));
  describe("delayed", lazy);
  OK(MXNDArrayAt(lazy, 1, &view));
  OK(MXNDArraySyncCopyFromCPU(lazy, ITEMS(float, 1, 2, 3, 4)));
  show("early view", view);
  STATUS("a GPU that is not there", MXNDArrayCreate(ITEMS(uint32_t, 2), 2, 99, 0, &other));

  int64_t wide[2];
  const int64_t* shape;
  int ndim;
  OK(MXNDArrayCreateEx64(ITEMS(int64_t, 2), 1, 0, 0, 6, &other));
  OK(MXNDArraySyncCopyFromCPU(other, ITEMS(int64_t, -1, 1LL << 40)));
  OK(MXNDArraySyncCopyToCPU(other, wide, 2));
  OK(MXNDArrayGetShapeEx64(other, &ndim, &shape));
  describe("int64", other);
  printf("%d values: %lld %lld\n", (int)shape[0], (long long)wide[0], (long long)wide[1]);
}

void invoking(void) {
  NDArrayHandle a = matrix(), blank = none(), wrong = ramp(ITEMS(uint32_t, 5), 0, 1), twice[] = {a, a};
  describe("none", blank);
  STATUS("copy into none", MXNDArraySyncCopyFromCPU(blank, ITEMS(float, 1)));
  OK(invoke("_mul", 2, twice, NULL, &blank));
  show("none as the output", blank);
  STATUS("output of the wrong shape", invoke("relu", 1, &a, NULL, &wrong));
  show("concat", result("concat", 2, twice, PARAMS("dim", "0")));
  show("add_n", result("add_n", 2, twice, NULL));
  describe("made on a context", result("_ones", 0, NULL, PARAMS("shape", "(2,)", "ctx", "cpu(2)", "dtype", "int32")));
  OK(invoke("_set_value", 0, NULL, PARAMS("src", "7"), &wrong));
  show("_set_value", wrong);
  OK(invoke("_copyto", 1, &a, NULL, &blank));
  show("_copyto", blank);

  int count = 0;
  const int* stypes;
  NDArrayHandle* parts = NULL;
  OK(MXImperativeInvokeEx(op("split"), 1, &a, &count, &parts, 1, STRINGS("num_outputs"), STRINGS("3"), &stypes));
  printf("split: %d parts, the last with stype %d\n", count, stypes[2]);
  show("last part", parts[2]);

  float draws[3][4];
  for (int i = 0; i < 3; i++) {
    OK(i < 2 ? MXRandomSeed(7) : MXRandomSeedContext(8, 1, 0));
    OK(MXNDArraySyncCopyToCPU(result("_random_uniform", 0, NULL, PARAMS("shape", "4")), draws[i], 4));
  }
  printf("seeds: %d %d\n", !memcmp(draws[0], draws[1], 16), !memcmp(draws[0], draws[2], 16));
}

void files(void) {
  uint32_t count, named;
  const char **names, *raw;
  long size;
  size_t raw_size;
  NDArrayHandle saved[] = {matrix(), ramp(ITEMS(uint32_t, 1), 9, 0)}, *loaded, one;
  OK(MXNDArraySave("list.params", 1, saved, NULL));
  char* content = read_file("list.params", &size);
  for (long i = 0; i < size; i++) printf("%02x%s", (unsigned char)content[i], i + 1 < size ? "" : "\n");
  OK(MXNDArrayLoadFromBuffer(content, size, &count, &loaded, &named, &names));
  printf("list: %u arrays, %u names\n", count, named);
  STATUS("truncated", MXNDArrayLoadFromBuffer(content, size - 20, &count, &loaded, &named, &names));
  STATUS("missing", MXNDArrayLoad("missing.params", &count, &loaded, &named, &names));

  OK(MXNDArraySave("n\xc3\xa4med.params", 2, saved, STRINGS("z", "\xc3\xa4")));
  OK(MXNDArrayLoad("n\xc3\xa4med.params", &count, &loaded, &named, &names));
  show_strings("names", named, names);
  show("second", loaded[1]);
  OK(MXNDArraySaveRawBytes(saved[0], &raw_size, &raw));
  OK(MXNDArrayLoadFromRawBytes(raw, raw_size, &one));
  STATUS("raw size", raw_size);
  show("from raw bytes", one);
}

typedef struct Managed {
  void* data;
  int device, id, ndim;
  uint8_t code, bits;
  uint16_t lanes;
  int64_t *shape, *strides;
  uint64_t offset;
  int* deleted;
  void (*deleter)(struct Managed*);
} Managed;

static void count_deletion(Managed* self) { ++*self->deleted; }

void sharing(void) {
  NDArrayHandle a = matrix(), other;
  Managed* exported;
  OK(MXNDArrayToDLPack(a, (void**)&exported));
  OK(MXNDArrayFree(a));
  printf("exported: device %d, %d axes, %d bits\n", exported->device, exported->ndim, exported->bits);
  show_floats("after the free", exported->data, 6);
  OK(MXNDArrayCallDLPackDeleter(exported));

  for (int transient = 0; transient < 2; transient++) {
    static int deleted[2];
    static Managed ours;
    float values[] = {1, 2, 3};
    ours = (Managed){values, 1, 0, 1, 2, 32, 1, (int64_t[]){3}, NULL, 0, &deleted[transient], count_deletion};
    OK(MXNDArrayFromDLPackEx(&ours, transient, &other));
    if (transient) memset(&ours, 0, sizeof ours);
    values[0] = 5;
    show("imported", other);
    STATUS("deleted before the free", deleted[transient]);
    OK(MXNDArrayFree(other));
    OK(MXNDArrayWaitAll());
    STATUS("and after", deleted[transient]);
  }

  int pid, id;
  OK(MXNDArrayCreate(ITEMS(uint32_t, 2), 5, 0, 0, &a));
  OK(MXNDArrayGetSharedMemHandle(a, &pid, &id));
  OK(MXNDArrayCreateFromSharedMemEx(pid, id, ITEMS(int, 2), 0, &other));
  OK(MXNDArraySyncCopyFromCPU(a, ITEMS(float, 8, 9)));
  show("shared", other);
  describe("shared", other);
}

static NDArrayHandle indices(const int64_t* values, uint32_t count) {
  NDArrayHandle array;
  OK(MXNDArrayCreateEx(&count, 1, 1, 0, 0, 6, &array));
  OK(MXNDArraySyncCopyFromCPU(array, values, count));
  return array;
}

void sparse(void) {
  int type;
  NDArrayHandle csr, part, blank = none();
  OK(MXNDArrayCreateSparseEx(2, ITEMS(uint32_t, 2, 3), 1, 0, 0, 0, COUNTED(int, 6, 6),
                             (uint32_t[]){1, 1}, (uint32_t[]){3, 2}, &csr));
  OK(MXNDArraySyncCopyFromNDArray(csr, ramp(ITEMS(uint32_t, 2), 4, 1), -1));
  OK(MXNDArraySyncCopyFromNDArray(csr, indices(ITEMS(int64_t, 0, 1, 2)), 0));
  OK(MXNDArraySyncCopyFromNDArray(csr, indices(ITEMS(int64_t, 2, 0)), 1));
  describe("csr", csr);
  STATUS("valid", MXNDArraySyncCheckFormat(csr, true));
  show("dense", result("cast_storage", 1, &csr, PARAMS("stype", "default")));
  OK(MXNDArrayGetAuxType(csr, 1, &type));
  STATUS("index type", type);
  OK(MXNDArrayGetAuxNDArray(csr, 1, &part));
  show("columns", result("Cast", 1, &part, PARAMS("dtype", "float32")));
  OK(MXNDArraySyncCopyFromNDArray(csr, indices(ITEMS(int64_t, 9, 0)), 1));
  STATUS("column out of range", MXNDArraySyncCheckFormat(csr, true));

  NDArrayHandle column = ramp(ITEMS(uint32_t, 3, 1), -1, 1);
  OK(invoke("cast_storage", 1, &column, PARAMS("stype", "row_sparse"), &blank));
  describe("none as a sparse output", blank);
  OK(MXNDArrayGetDataNDArray(blank, &part));
  show("stored rows", part);
}
