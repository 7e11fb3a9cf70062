/* How libmxnet.so starts Python, or joins the one that is running, and how it survives threads,
 * forks and exit. It needs no header of Python's: the few functions are looked up by name, and so
 * one library serves any version.
 *
 * library.py defines the default INTERPRETER, LIBPYTHON and ENVIRONMENT, and startup.py as STARTUP.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_ACQUIRE)
#define STORE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_RELEASE)
#define FAIL(...) (snprintf(start_failure, sizeof start_failure, __VA_ARGS__), false)

#define PYTHON_FUNCTIONS(X)                                 \
  X(int, Py_IsInitialized, void)                            \
  X(void, Py_InitializeEx, int)                             \
  X(int, PyRun_SimpleStringFlags, char*, void*)             \
  X(int, PyGILState_Check, void)                            \
  X(int, PyGILState_Ensure, void)                           \
  X(void, PyGILState_Release, int)                          \
  X(void*, PyGILState_GetThisThreadState, void)             \
  X(void*, PyEval_SaveThread, void)                         \
  X(void, PyEval_RestoreThread, void*)                      \
  X(void, PyThreadState_Clear, void*)                       \
  X(void, PyThreadState_Delete, void*)                      \
  X(void*, PyObject_CallFunction, void*, const char*, ...)  \
  X(int, PyArg_ParseTuple, void*, const char*, ...)         \
  X(void*, PyBytes_FromStringAndSize, const char*, ssize_t) \
  X(void*, PyTuple_New, ssize_t)                            \
  X(int, PyTuple_SetItem, void*, ssize_t, void*)            \
  X(void*, PyLong_FromVoidPtr, void*)                       \
  X(long, PyLong_AsLong, void*)                             \
  X(void, Py_DecRef, void*)                                 \
  X(void, PyErr_Clear, void)                                \
  X(void, PyOS_BeforeFork, void)                            \
  X(void, PyOS_AfterFork_Parent, void)                      \
  X(void, PyOS_AfterFork_Child, void)
#define DECLARE(result, name, ...) static result (*name)(__VA_ARGS__);
PYTHON_FUNCTIONS(DECLARE)

static bool look_up(void* python) {
#define LOOK_UP(result, name, ...) (name = dlsym(python, #name)) &&
  return PYTHON_FUNCTIONS(LOOK_UP) true;
}

static const char *interpreter = INTERPRETER, *libpython = LIBPYTHON, *environment = ENVIRONMENT;
static pthread_key_t kept_state;
static void* (*find)(const char*); /* Null until Python is ready. */
static char start_failure[3 * PATH_MAX] = "mxcompat could not be started";
static bool own_python, exiting;

static bool usable(void) { return LOAD(find) && !LOAD(exiting) && Py_IsInitialized(); }

/* Releases what a Python function returned, and the GIL. Gives the result if it is an integer. */
static long finish_call(int lock, void* result) {
  long number = result ? PyLong_AsLong(result) : -1;
  if (number == -1) PyErr_Clear();
  Py_DecRef(result);
  PyGILState_Release(lock);
  return number;
}

/* Calls a Python function with the arguments of a Py_BuildValue format. */
#define CALL(function, ...)                                        \
  ({                                                               \
    void* callee = function;                                       \
    int lock = PyGILState_Ensure();                                \
    finish_call(lock, PyObject_CallFunction(callee, __VA_ARGS__)); \
  })

/* Threads */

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

/* Forks. One made in C must do what os.fork does: hold the GIL, and run Python's fork handlers. */

static __thread bool forking;
static __thread int fork_lock;

static void before_fork(void) {
  /* A thread that holds the GIL is in os.fork itself. */
  forking = usable() && !PyGILState_Check();
  if (!forking) return;
  keep_thread_state();
  fork_lock = PyGILState_Ensure();
  PyOS_BeforeFork();
}

static void after_fork(void (*run_handlers)(void)) {
  if (!forking) return;
  run_handlers();
  PyGILState_Release(fork_lock);
}

static void after_fork_in_parent(void) { after_fork(PyOS_AfterFork_Parent); }
static void after_fork_in_child(void) { after_fork(PyOS_AfterFork_Child); }

/* Exit */

static void at_exit(void) {
  if (usable()) CALL(find("exit"), "");
  STORE(exiting, true);
}

/* Choosing the environment */

/* Fills `answer` with what `interpreter` prints for STARTUP. Returns 0 or an errno. */
static int ask_interpreter(char* answer, size_t room) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC)) return errno;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  char* words[] = {(char*)interpreter, "-I", "-c", STARTUP, NULL};
  pid_t child;
  int error = posix_spawn(&child, interpreter, &actions, NULL, words, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  for (ssize_t size; (size = TEMP_FAILURE_RETRY(read(ends[0], answer, room))) > 0; room -= size) {
    answer += size;
  }
  close(ends[0]);
  if (!error) TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
  return error;
}

/* Replaces the defaults by the interpreter, or the environment's folder, in MXCOMPAT_PYTHON. */
static bool choose_environment(void) {
  static char path[PATH_MAX], answer[1 << 16];
  const char* chosen = secure_getenv("MXCOMPAT_PYTHON");
  if (!chosen || !*chosen) return true;
  struct stat status;
  bool is_folder = !stat(chosen, &status) && S_ISDIR(status.st_mode);
  snprintf(path, sizeof path, "%s%s", chosen, is_folder ? "/bin/python" : "");
  interpreter = path;
  int error = ask_interpreter(answer, sizeof answer - 3);
  if (error) return FAIL("MXCOMPAT_PYTHON: cannot run %s: %s", path, strerror(error));
  if (strcmp(answer, "python")) {
    return FAIL("MXCOMPAT_PYTHON: %s is not a working Python 3.10 or later", path);
  }
  libpython = answer + sizeof "python";
  environment = libpython + strlen(libpython) + 1;
  return true;
}

/* Starting */

static void connected(void* (*finder)(const char*), const char* failure) {
  if (failure) snprintf(start_failure, sizeof start_failure, "%s", failure);
  STORE(find, finder);
}

static void import_mxcompat(void) {
  static char code[sizeof STARTUP_LITERAL + sizeof RELEASE_LITERAL + 256];
  snprintf(code, sizeof code,
           "(lambda scope: exec(%s, scope) or scope['connect'](%s, %ju, %ju, %d))({'__name__': "
           "'mxnet'})",
           STARTUP_LITERAL, RELEASE_LITERAL, (uintmax_t)(uintptr_t)environment,
           (uintmax_t)(uintptr_t)connected, !own_python);
  int lock = PyGILState_Ensure();
  PyRun_SimpleStringFlags(code, NULL);
  PyGILState_Release(lock);
}

static bool start_own_python(void) {
  if (*libpython != '/') return FAIL("MXCOMPAT_PYTHON: %.1000s", libpython);
  /* Extension modules expect Python's symbols to be global. */
  void* python = access(interpreter, X_OK) ? NULL : dlopen(libpython, RTLD_NOW | RTLD_GLOBAL);
  void (*set_program)(const void*) = python ? dlsym(python, "Py_SetProgramName") : NULL;
  void* (*decode)(const char*, size_t*) = python ? dlsym(python, "Py_DecodeLocale") : NULL;
  if (!set_program || !decode || !look_up(python)) {
    return FAIL(
        "cannot load the Python %.4000s with its %.4000s. If it has moved, set "
        "MXCOMPAT_PYTHON to its new place, or run `mxcompat build-lib` again",
        interpreter, libpython);
  }
  /* The host's PYTHONHOME may be meant for another Python, and a wrong one ends the process. */
  int* ignore_environment = dlsym(python, "Py_IgnoreEnvironmentFlag");
  if (ignore_environment) *ignore_environment = 1;
  struct sigaction interrupt;
  sigaction(SIGINT, NULL, &interrupt);
  char* locale = strdup(setlocale(LC_CTYPE, NULL));

  set_program(decode(interpreter, NULL));
  Py_InitializeEx(0);
  PyEval_SaveThread();
  own_python = true;
  import_mxcompat();

  sigaction(SIGINT, &interrupt, NULL);
  setlocale(LC_CTYPE, locale);
  free(locale);
  /* This comes after PyTorch's static objects, so that it runs before they are destroyed. */
  atexit(at_exit);
  return true;
}

static void start(void) {
  pthread_key_create(&kept_state, drop_thread_state);
  if (!choose_environment()) return;
  if (look_up(RTLD_DEFAULT) && Py_IsInitialized()) {
    import_mxcompat();
  } else if (!start_own_python()) {
    return;
  }
  /* Added last, so that in a child the libraries under PyTorch recover before Python runs. */
  pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}
