/* The types of MXNet's headers, for where those are not installed. The prototypes are generated. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef void *NDArrayHandle, *SymbolHandle, *OpHandle, *AtomicSymbolCreator, *GraphHandle,
    *ExecutorHandle, *CachedOpHandle, *PredictorHandle, *NDListHandle, *KVStoreHandle,
    *DataIterCreator, *DataIterHandle, *RecordIOHandle;

struct MXCallbackList {
  int num_callbacks;
  int (**callbacks)(void);
  void** contexts;
};

const char* MXGetLastError(void);
const char* NNGetLastError(void);
void NNAPISetLastError(const char* msg);
