/* Random calls on a stream that tests give contents, and the same on a real file. */
#define _GNU_SOURCE
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static jmp_buf round_end;
#define SC_FILE FILE
#define SC_HAS_FILES
#define SC_REJECT() longjmp(round_end, 1)
#include <streams.c> /* NOLINT(bugprone-suspicious-include) */

enum { ROUNDS = 3000, CALLS = 12, ROOM = 64 };

static struct {
  char file[SC_FILE_ROOM];
  struct sc_stream inputs;
} stream;
static FILE* real;
static char got[ROOM];
static char wanted[ROOM];
static unsigned seed;
static long comparisons;

static int below(int count) { return rand_r(&seed) % count; }

#define SAME(ours, theirs) expect_same(#theirs, (long long)(ours), (long long)(theirs))
static void expect_same(const char* call, long long ours, long long theirs) {
  comparisons++;
  if (ours == theirs && memcmp(got, wanted, ROOM) == 0) return;
  printf("%s gives %lld, and the model %lld; comparison %ld\n", call, theirs, ours, comparisons);
  exit(1);
}

static int call_with(int (*function)(void*, const char*, va_list), const char* format, ...) {
  va_list list;
  va_start(list, format);
  const int result = function(&stream, format, list);
  va_end(list);
  return result;
}

static void seek(void) {
  const int offset = below(12) - 4;
  const int whence = below(3);
  SAME(sc_fseek(&stream, offset, whence), fseek(real, offset, whence));
}

static void read_line(void) {
  char* ours = NULL;
  char* theirs = NULL;
  size_t rooms[2] = {0, 0};
  const long length = getline(&theirs, &rooms[0], real);
  SAME(sc_getline((void*)&ours, &rooms[1], &stream), length);
  if (length > 0) SAME(memcmp(ours, theirs, length + 1), 0);
  free(ours);
  free(theirs);
}

static void call_on_stream(void) {
  const int n = below(6);
  switch (below(10)) {
    case 0:
      return SAME(sc_fgetc(&stream), fgetc(real));
    case 1:
      return SAME(sc_fgets(got, n, &stream) != NULL, fgets(wanted, n, real) != NULL);
    case 2:
      return SAME(sc_fread(got, 1, n, &stream), fread(wanted, 1, n, real));
    case 3:
      return SAME(call_with(sc_vfscanf, "%d ,%3s", got, got + 8),
                  fscanf(real, "%d ,%3s", (int*)wanted, wanted + 8));
    case 4: {
      const int last = sc_fgetc(&stream);
      SAME(last, fgetc(real));
      return SAME(sc_ungetc(last, &stream), ungetc(last, real));
    }
    case 5:
      return seek();
    case 6:
      return read_line();
    case 7:
      SAME(sc_fseek(&stream, 0, SEEK_CUR), fseek(real, 0, SEEK_CUR));
      SAME(call_with(sc_vfprintf, "%d%s", n, "x\n"), fprintf(real, "%d%s", n, "x\n"));
      SAME(sc_fwrite("abcde", 1, n, &stream), fwrite("abcde", 1, n, real));
      return SAME(sc_fseek(&stream, 0, SEEK_CUR), fseek(real, 0, SEEK_CUR));
    case 8:
      return SAME(sc_ftell(&stream), ftell(real));
    default:
      return SAME(sc_feof(&stream), feof(real) != 0);
  }
}

static void call_on_descriptor(void) {
  const int file = fileno(real);
  const int n = below(6);
  const int offset = below(12) - 2;
  switch (below(5)) {
    case 0:
      return SAME(sc_read(file, got, n), read(file, wanted, n));
    case 1:
      return SAME(sc_write(file, "abcde", n), write(file, "abcde", n));
    case 2:
      return SAME(sc_pread(file, got, n, offset), pread(file, wanted, n, offset));
    case 3:
      return SAME(sc_pwrite(file, "vwxyz", n, offset), pwrite(file, "vwxyz", n, offset));
    default:
      return SAME(sc_lseek(file, offset, n % 3), lseek(file, offset, n % 3));
  }
}

static void start_round(void) {
  static char contents[ROOM];
  memset(sc_own_states, 0, sizeof sc_own_states);
  memset(sc_own_stream_results, 0, sizeof sc_own_stream_results);
  memset(sc_own_stream_bytes, 0, sizeof sc_own_stream_bytes);
  sc_own_stream_count = sc_own_descriptor_count = 0;
  stream.inputs = (struct sc_stream){contents, below(20)};
  for (unsigned i = 0; i < stream.inputs.size; i++) contents[i] = "12-, \na\xff"[below(9)];
  sc_io.descriptors[0] = &stream;
  if (real != NULL) fclose(real);
  real = tmpfile();
  if (real == NULL || pwrite(fileno(real), contents, stream.inputs.size, 0) < 0) exit(2);
}

int main(void) {
  for (volatile int round = 0; round < ROUNDS; round++) {
    start_round();
    if (setjmp(round_end) != 0) continue;
    /* Only a descriptor that has been sought in is known to be a file's. */
    if (round % 2 == 1) SAME(sc_lseek(fileno(real), 0, SEEK_SET), 0);
    for (int i = 0; i < CALLS; i++) round % 2 == 0 ? call_on_stream() : call_on_descriptor();
  }
  printf("%ld comparisons\n", comparisons);
  return comparisons > (long)ROUNDS * CALLS / 2 ? 0 : 1;
}
