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
