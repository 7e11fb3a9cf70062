#include "common.h"

void records(void) {
  RecordIOHandle file;
  const char* record;
  size_t second, size, position;
  OK(MXRecordIOWriterCreate("data.rec", &file));
  OK(MXRecordIOWriterWriteRecord(file, "first", 5));
  OK(MXRecordIOWriterTell(file, &second));
  OK(MXRecordIOWriterWriteRecord(file, "zero\0byte", 9));
  OK(MXRecordIOWriterWriteRecord(file, "", 0));
  OK(MXRecordIOWriterFree(file));

  OK(MXRecordIOReaderCreate("data.rec", &file));
  for (int i = 0; i < 6; i++) {
    if (i == 3) OK(MXRecordIOReaderSeek(file, second));
    OK(MXRecordIOReaderReadRecord(file, &record, &size));
    OK(MXRecordIOReaderTell(file, &position));
    printf("'%s' of %zu bytes, then at %zu\n", record ? record : "(null)", size, position);
  }
  OK(MXRecordIOReaderFree(file));
  STATUS("missing", MXRecordIOReaderCreate("missing.rec", &file));
}

static DataIterCreator creator(const char* wanted) {
  uint32_t count, arguments;
  DataIterCreator* creators;
  const char *name, *description, **names, **types, **descriptions;
  OK(MXListDataIters(&count, &creators));
  while (count--) {
    OK(MXDataIterGetIterInfo(creators[count], &name, &description, &arguments, &names, &types, &descriptions));
    if (!strcmp(name, wanted)) return creators[count];
  }
  return NULL;
}

static void write_text(const char* name, const char* text) {
  FILE* file = fopen(name, "w");
  fputs(text, file);
  fclose(file);
}

void iterators(void) {
  DataIterHandle iterator;
  write_text("data.csv", "1,2\n3,4\n5,6\n"), write_text("labels.csv", "7\n8\n9\n");
  Params given = params(PARAMS("data_csv", "data.csv", "data_shape", "(2,)", "label_csv", "labels.csv", "batch_size", "2"));
  OK(MXDataIterCreateIter(creator("CSVIter"), given.count, given.keys, given.values, &iterator));
  for (int epoch = 0, more, padding; epoch < 2; epoch++) {
    OK(MXDataIterBeforeFirst(iterator));
    while (!MXDataIterNext(iterator, &more) && more) {
      NDArrayHandle data, labels;
      uint64_t *ids, count;
      OK(MXDataIterGetData(iterator, &data));
      OK(MXDataIterGetLabel(iterator, &labels));
      OK(MXDataIterGetPadNum(iterator, &padding));
      OK(MXDataIterGetIndex(iterator, &ids, &count));
      show("data", data), show("labels", labels);
      printf("padding %d, %d ids, the first %d\n", padding, (int)count, (int)ids[0]);
    }
  }
  OK(MXDataIterFree(iterator));
  STATUS("no parameters", MXDataIterCreateIter(creator("CSVIter"), 0, NULL, NULL, &iterator));
}
