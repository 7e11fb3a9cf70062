/* The C side of libmxnet.so. It starts Python, or joins the one that is running, and forwards each
 * call to mxcompat.capi. It needs no header of Python's: the few functions are looked up by name.
 *
 * library.py defines INTERPRETER, LIBPYTHON and BOOTSTRAP above this text, and the stubs below it.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))
#define LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_ACQUIRE)
#define STORE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_RELEASE)

static int (*Py_IsInitialized)(void);
static void (*Py_InitializeEx)(int);
static int (*PyRun_SimpleStringFlags)(const char*, void*);
static int (*PyGILState_Ensure)(void);
static void (*PyGILState_Release)(int);
static void* (*PyGILState_GetThisThreadState)(void);
static void* (*PyEval_SaveThread)(void);
static void (*PyEval_RestoreThread)(void*);
static void (*PyThreadState_Clear)(void*);
static void (*PyThreadState_Delete)(void*);

static pthread_once_t started = PTHREAD_ONCE_INIT;
static pthread_key_t kept_state;
static void* (*find)(const char*); /* Null until Python is ready. */
static char start_failure[2048] = "mxcompat could not be started";
static bool exiting;
/* A failure that Python did not see. It is the last error until Python has a newer one. */
static __thread char own_error[sizeof start_failure + 128];

static bool usable(void) { return LOAD(find) && !LOAD(exiting) && Py_IsInitialized(); }

static void connected(void* (*finder)(const char*), const char* failure) {
  if (failure) snprintf(start_failure, sizeof start_failure, "%s", failure);
  STORE(find, finder);
}

/* Without a lasting state for each thread, Python would forget the thread's modes after every call,
 * and free the buffers that it has just returned. */
static void keep_thread_state(void) {
  if (PyGILState_GetThisThreadState()) return;
  PyGILState_Ensure();
  pthread_setspecific(kept_state, PyEval_SaveThread());
}

static void drop_thread_state(void* kept) {
  if (!usable()) return;
  if (PyGILState_GetThisThreadState() == kept) {
    PyEval_RestoreThread(kept);
    PyGILState_Release(1 /* PyGILState_UNLOCKED */);
    return;
  }
  /* Python's own thread key is already gone, so releasing `kept` would abort. */
  int lock = PyGILState_Ensure();
  PyThreadState_Clear(kept);
  PyGILState_Release(lock);
  PyThreadState_Delete(kept);
}

static void at_exit(void) {
  if (usable()) ((void (*)(void))find("exit"))();
  STORE(exiting, true);
}

static bool look_up(void* python) {
#define LOOK_UP(name) (name = dlsym(python, #name))
  return LOOK_UP(Py_IsInitialized) && LOOK_UP(Py_InitializeEx) &&
         LOOK_UP(PyRun_SimpleStringFlags) && LOOK_UP(PyGILState_Ensure) &&
         LOOK_UP(PyGILState_Release) && LOOK_UP(PyGILState_GetThisThreadState) &&
         LOOK_UP(PyEval_SaveThread) && LOOK_UP(PyEval_RestoreThread) &&
         LOOK_UP(PyThreadState_Clear) && LOOK_UP(PyThreadState_Delete);
}

static void import_mxcompat(void) {
  char code[sizeof BOOTSTRAP + 64];
  snprintf(code, sizeof code, "exec(%s, {'connected': %ju})", BOOTSTRAP,
           (uintmax_t)(uintptr_t)connected);
  int lock = PyGILState_Ensure();
  PyRun_SimpleStringFlags(code, NULL);
  PyGILState_Release(lock);
}

static void start_own_python(void) {
  /* Extension modules expect Python's symbols to be global. */
  void* python = access(INTERPRETER, X_OK) ? NULL : dlopen(LIBPYTHON, RTLD_NOW | RTLD_GLOBAL);
  void (*set_program)(const void*) = python ? dlsym(python, "Py_SetProgramName") : NULL;
  void* (*decode)(const char*, size_t*) = python ? dlsym(python, "Py_DecodeLocale") : NULL;
  if (!set_program || !decode || !look_up(python)) {
    snprintf(start_failure, sizeof start_failure,
             "this libmxnet.so was built for %s and %s, which can no longer be loaded. "
             "Run `mxcompat build-lib` again", INTERPRETER, LIBPYTHON);
    return;
  }
  /* The host's PYTHONHOME may be meant for another Python, and a wrong one ends the process. */
  int* ignore_environment = dlsym(python, "Py_IgnoreEnvironmentFlag");
  if (ignore_environment) *ignore_environment = 1;
  struct sigaction interrupt;
  sigaction(SIGINT, NULL, &interrupt);
  char* locale = strdup(setlocale(LC_CTYPE, NULL));

  set_program(decode(INTERPRETER, NULL));
  Py_InitializeEx(0);
  PyEval_SaveThread();
  import_mxcompat();

  sigaction(SIGINT, &interrupt, NULL);
  setlocale(LC_CTYPE, locale);
  free(locale);
  /* This comes after PyTorch's static objects, so that it runs before they are destroyed. */
  atexit(at_exit);
}

static void start(void) {
  pthread_key_create(&kept_state, drop_thread_state);
  if (look_up(RTLD_DEFAULT) && Py_IsInitialized()) {
    import_mxcompat();
  } else {
    start_own_python();
  }
}

/* The Python function behind a stub, which keeps it in `*slot`; null, with a message, if it fails. */
static void* enter(void** slot, const char* name, const char* prototype) {
  if (!LOAD(exiting)) pthread_once(&started, start);
  const char* failure = LOAD(find) ? "the process is exiting" : start_failure;
  if (usable()) {
    keep_thread_state();
    if (!LOAD(*slot)) STORE(*slot, find(prototype));
    if (LOAD(*slot)) return LOAD(*slot);
    failure = "this libmxnet.so is from another version of mxcompat. Run `mxcompat build-lib` again";
  }
  snprintf(own_error, sizeof own_error, "MXNetError: %s: %s", name, failure);
  return NULL;
}

static int leave(int status) {
  if (status) own_error[0] = '\0';
  return status;
}

/* A function that only tidies up succeeds where there is nothing left to tidy. */
#define STUB(name, prototype, tidies, ...)                        \
  static void* slot;                                              \
  if (tidies && !usable()) return 0;                              \
  __typeof__(&name) forward = enter(&slot, #name, prototype);     \
  return forward ? leave(forward(__VA_ARGS__)) : -1;

EXPORT const char* MXGetLastError(void) {
  if (own_error[0] || !usable()) return own_error;
  keep_thread_state();
  return ((const char* (*)(void))find("get error"))();
}

EXPORT const char* NNGetLastError(void) { return MXGetLastError(); }

EXPORT void NNAPISetLastError(const char* msg) {
  snprintf(own_error, sizeof own_error, "%s", msg && !usable() ? msg : "");
  if (!usable()) return;
  keep_thread_state();
  ((void (*)(const char*))find("set error"))(msg ? msg : "");
}
