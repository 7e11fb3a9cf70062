/* The C side of each call: it forwards to mxcompat.capi, or answers a getter from its cache.
 *
 * library.py puts startup.c above this text, and a stub for each function below it.
 */

#define EXPORT __attribute__((visibility("default")))

static pthread_once_t started = PTHREAD_ONCE_INIT;
/* A failure that Python did not see. It is the last error until Python has a newer one. */
static __thread char own_error[2048];
/* How many calls this thread is inside. More than none means that a callback is calling. */
static __thread unsigned depth;
/* Grows after every call that could have changed or freed an array. */
static uint64_t version = 1;

/* The Python function behind a stub, which keeps it in `*slot`; null, with a message, if it fails.
 */
static void* enter(void** slot, const char* name, const char* prototype) {
  if (!LOAD(exiting)) pthread_once(&started, start);
  const char* failure = LOAD(find) ? "the process is exiting" : start_failure;
  if (usable()) {
    keep_thread_state();
    if (!LOAD(*slot)) STORE(*slot, find(prototype));
    if (LOAD(*slot)) return depth++, LOAD(*slot);
    failure =
        "this libmxnet.so is from another version of mxcompat. Run `mxcompat build-lib` again";
  }
  snprintf(own_error, sizeof own_error, "MXNetError: %.100s: %.1900s", name, failure);
  return NULL;
}

static int leave(int status, bool may_have_changed) {
  depth--;
  if (may_have_changed) __atomic_add_fetch(&version, 1, __ATOMIC_RELEASE);
  if (status) own_error[0] = '\0';
  return status;
}

#define FORWARD(name, prototype, changes, ...)    \
  static void* slot;                              \
  void* forward = enter(&slot, #name, prototype); \
  int status = forward ? leave(CALL(forward, __VA_ARGS__), changes) : -1;

/* A stub's arguments are its Py_BuildValue format, and then its parameters. */
#define STUB(name, prototype, ...)            \
  FORWARD(name, prototype, true, __VA_ARGS__) \
  return status;

/* A function that only tidies up succeeds where there is nothing left to tidy. */
#define TIDYING_STUB(...)  \
  if (!usable()) return 0; \
  STUB(__VA_ARGS__)

/* Invoking. To read the caller's arrays costs Python more than a small operator does, so for the
 * usual call they are read here. */

enum { DECLINED = 1 };

/* Puts the keys and values in `packed`, in turn. Returns their size, or -1 if they do not suit. */
static ssize_t pack(char* packed, size_t room, int count, char** keys, char** values) {
  char* end = packed;
  if (count < 0 || (count && !(keys && values))) return -1;
  for (int i = 0; i < 2 * count; i++) {
    const char* text = (i % 2 ? values : keys)[i / 2];
    if (!text || !(end = memccpy(end, text, '\0', packed + room - end))) return -1;
  }
  return end - packed;
}

static int invoke(void* op, int input_count, void** inputs, int* output_count, void*** outputs,
                  int param_count, char** keys, char** values, int** stypes) {
  static void* slot;
  static __thread void* lent_output[2]; /* One for each of the two functions. */
  static __thread int lent_stype;
  char packed[1024];
  ssize_t size = pack(packed, sizeof packed, param_count, keys, values);
  if (size < 0 || input_count < 0 || (input_count && !inputs) || !output_count || !outputs ||
      (*outputs && (*output_count != 1 || !**outputs))) {
    return DECLINED;
  }
  void* forward = enter(&slot, "MXImperativeInvoke", "invoke");
  if (!forward) return DECLINED;

  int lock = PyGILState_Ensure();
  void *handles = PyTuple_New(input_count), *output = *outputs ? **outputs : NULL;
  for (int i = 0; handles && i < input_count; i++) {
    PyTuple_SetItem(handles, i, PyLong_FromVoidPtr(inputs[i]));
  }
  void* result =
      PyObject_CallFunction(forward, "kNNki", op, PyBytes_FromStringAndSize(packed, size), handles,
                            output, stypes != NULL);
  int status = -1, stype;
  if (result) PyArg_ParseTuple(result, "iki", &status, &output, &stype);
  Py_DecRef(result);
  if (!result) PyErr_Clear();
  PyGILState_Release(lock);
  if (status == DECLINED) return depth--, DECLINED;

  if (!status && !*outputs) {
    *output_count = 1;
    *outputs = &lent_output[stypes != NULL];
    **outputs = output;
  }
  if (!status && stypes) *(*stypes = &lent_stype) = stype;
  return leave(status, true);
}

/* `arguments` are those of `invoke`, in brackets. */
#define INVOKING_STUB(arguments, ...)  \
  int quick = invoke arguments;        \
  if (quick != DECLINED) return quick; \
  STUB(__VA_ARGS__)

/* Getters. Each thread keeps a getter's last answers, which hold until `version` grows. Arrays
 * change in no other way, unless the host is itself Python or a call is still under way. */

enum { CACHED_ARRAYS = 16, CACHED_AXES = 8 };

typedef struct {
  void* handle;
  uint64_t version;
  char first[8], second[CACHED_AXES * sizeof(int64_t)];
} Answer;

typedef struct {
  Answer answers[CACHED_ARRAYS];
  unsigned latest, oldest;
} Cache;

static const Answer* recall(Cache* cache, void* handle) {
  uint64_t now = LOAD(version);
  for (unsigned i = 0; !depth && !LOAD(exiting) && i < CACHED_ARRAYS; i++) {
    unsigned at = (cache->latest + i) % CACHED_ARRAYS;
    const Answer* answer = &cache->answers[at];
    if (answer->handle == handle && answer->version == now) return cache->latest = at, answer;
  }
  return NULL;
}

static void remember(Cache* cache, void* handle, uint64_t asked_at, const void* first,
                     size_t first_size, const void* second, size_t second_size) {
  if (depth || !own_python) return;
  cache->latest = cache->oldest++ % CACHED_ARRAYS;
  Answer* answer = &cache->answers[cache->latest];
  answer->handle = handle;
  answer->version = asked_at;
  memcpy(answer->first, first, first_size);
  memcpy(answer->second, second, second_size);
}

/* A getter that writes `size` bytes through each of one or two pointers. */
#define GETTER(size, name, prototype, format, handle, ...)                  \
  static __thread Cache cache;                                              \
  void *results[] = {__VA_ARGS__}, *first = results[0];                     \
  void* last = results[sizeof results / sizeof *results - 1];               \
  const Answer* known = first && last ? recall(&cache, handle) : NULL;      \
  if (known) {                                                              \
    memcpy(first, known->first, size);                                      \
    memcpy(last, known->second, size);                                      \
    return 0;                                                               \
  }                                                                         \
  uint64_t asked_at = LOAD(version);                                        \
  FORWARD(name, prototype, false, format, handle, __VA_ARGS__)              \
  if (!status) remember(&cache, handle, asked_at, first, size, last, size); \
  return status;

/* A getter of the rank, and of an array of sizes that take `size` bytes each. */
#define SHAPE_GETTER(size, name, prototype, format, handle, rank, sizes)    \
  static __thread Cache cache;                                              \
  static __thread int64_t lent[CACHED_AXES];                                \
  const Answer* known = rank && sizes ? recall(&cache, handle) : NULL;      \
  if (known) {                                                              \
    memcpy(rank, known->first, sizeof(int));                                \
    *(void**)sizes = memcpy(lent, known->second, sizeof lent);              \
    return 0;                                                               \
  }                                                                         \
  uint64_t asked_at = LOAD(version);                                        \
  FORWARD(name, prototype, false, format, handle, rank, sizes)              \
  if (status || *(unsigned*)rank > CACHED_AXES) return status;              \
  *(void**)sizes = memcpy(lent, *(void**)sizes, *(unsigned*)rank * size);   \
  remember(&cache, handle, asked_at, rank, sizeof(int), lent, sizeof lent); \
  return 0;

EXPORT const char* MXGetLastError(void) {
  if (own_error[0] || !usable()) return own_error;
  keep_thread_state();
  static void* slot;
  if (!LOAD(slot)) STORE(slot, find("get error"));
  long address = CALL(slot, "");
  return address == -1 ? own_error : (const char*)address;
}

EXPORT const char* NNGetLastError(void) { return MXGetLastError(); }

EXPORT void NNAPISetLastError(const char* msg) {
  snprintf(own_error, sizeof own_error, "%s", msg && !usable() ? msg : "");
  if (!usable()) return;
  keep_thread_state();
  static void* slot;
  if (!LOAD(slot)) STORE(slot, find("set error"));
  CALL(slot, "(y)", msg ? msg : "");
}
