/* The C library's functions on streams and descriptors. Each hands a real FILE to the real
 * function, and otherwise does the work itself. A failure that the test asks for comes before
 * either. */
#include "stream_state.h"

#ifndef SC_IS_SAME
#define SC_IS_SAME(file, standard) ((file) == (void*)(standard))
#endif
#if defined(SEACORAL_PLUGIN_DRAW_H_) && defined(SC_IS_STREAM_TYPE)
static int sc_is_input_stream(const void* file) {
  for (unsigned i = 0; i < sc_object_count; i++) {
    if (SC_OBJECTS[i].address == file) return SC_IS_STREAM_TYPE(SC_OBJECTS[i].type);
  }
  return 0;
}
#define SC_IS_INPUT_STREAM(file) sc_is_input_stream(file)
#elif !defined(SC_IS_INPUT_STREAM) /* Without a harness, nothing tells. */
#define SC_IS_INPUT_STREAM(file) 1
#endif
#ifndef SC_IS_REAL_FILE
#define SC_IS_REAL_FILE(file) 0
#endif
#ifndef SC_REALLOC
#define SC_REALLOC(old, size) __builtin_realloc(old, size)
#endif

#ifndef SC_FILE /* A harness may include no system header. */
#define SC_FILE void
extern void* stdin;
extern void* stdout;
extern void* stderr;
int vsnprintf(char* to, __SIZE_TYPE__ room, const char* format, __builtin_va_list list);
int vsscanf(const char* text, const char* format, __builtin_va_list list);
#ifdef SC_HAS_FILES
void* fmemopen(void* bytes, __SIZE_TYPE__ size, const char* mode);
int fgetc(void* file);
int ungetc(int character, void* file);
char* fgets(char* to, int room, void* file);
__SIZE_TYPE__ fread(void* to, __SIZE_TYPE__ size, __SIZE_TYPE__ count, void* file);
__SIZE_TYPE__ fwrite(const void* from, __SIZE_TYPE__ size, __SIZE_TYPE__ count, void* file);
int vfprintf(void* file, const char* format, __builtin_va_list list);
int fflush(void* file);
int fseek(void* file, long offset, int whence);
long ftell(void* file);
int feof(void* file);
void clearerr(void* file);
int fclose(void* file);
#endif
#endif

#ifdef SC_HAS_FILES
/* Headers give vfscanf another symbol, which a stub may have taken. */
int sc_real_vfscanf(void* file, const char* format, __builtin_va_list list) __asm__("vfscanf");
#define SC_IF_REAL(state, statement) \
  if ((state)->real != 0) statement

static int sc_is_codes_own(const struct sc_state* state) {
  return state->real != 0 && state->given == &sc_own_empty_stream;
}
#else
#define SC_IF_REAL(state, statement)
#endif

struct sc_io sc_io;
static char sc_own_text[SC_STREAM_ROOM + 2];
static int sc_own_open_has_failed;

int sc_streams_are_real(void) {
#if defined(SC_LETS_STUBS_ANSWER)
  return !sc_io.stubs_answer;
#elif defined(SEACORAL_PLUGIN_DRAW_H_) /* The harness has drawn it. */
  if (sc_io.stubs_answer) SC_REJECT();
#endif
  return 1;
}

/* The C library would crash too. */
static void sc_misuse_stream(void) { *(volatile char*)sc_own_empty_stream.contents; }

static struct sc_state* sc_state_of(void* file) {
  if (SC_IS_SAME(file, stdin)) return sc_state_in(&sc_io.standard_input, SC_STDIN);
  if (SC_IS_SAME(file, stdout)) return sc_state_in(&sc_io.standard_output, SC_STDOUT);
  if (SC_IS_SAME(file, stderr)) return sc_state_in(&sc_io.standard_error, SC_STDERR);
  /* Only a caller could tell why it passes NULL. */
  if (file == 0 && !sc_own_open_has_failed) SC_REJECT();
  if (file == 0) sc_misuse_stream();
  struct sc_state* state = sc_find_state(file);
  if (state != 0 && state->result->is_closed) sc_misuse_stream();
  if (state != 0) return state;
  if (SC_IS_INPUT_STREAM(file)) return sc_add_state(file, sc_given(file));
  /* The code has made this one itself, as with fmemopen, or has cast something else. */
  if (!SC_IS_REAL_FILE(file)) SC_REJECT();
  state = sc_add_state(file, &sc_own_empty_stream);
  state->real = file;
  return state;
}

void* sc_opened(void* file, const char* mode) {
  if (!sc_streams_are_real()) return file;
  sc_own_open_has_failed |= file == 0;
  if (file == 0) return file;
  struct sc_state* state = sc_find_state(file);
  if (state == 0) state = sc_add_state(file, sc_given(file));
  /* Each call opens a file of its own. */
  if (state->calls > 0) SC_REJECT();
  if (*mode == 'w') state->size = 0;
  if (*mode == 'a') state->position = state->size;
  return file;
}

static int sc_next(struct sc_state* state) {
  SC_IF_REAL(state, return fgetc(state->real));
  if (state->has_pushed) {
    state->has_pushed = 0;
    return state->pushed;
  }
  if (state->position < state->size) {
    if (state->position >= SC_STREAM_ROOM) SC_REJECT();
    return (unsigned char)sc_bytes_of(state)[state->position++];
  }
  state->is_at_end = 1;
  return -1;
}

int sc_fgetc(void* file) {
  struct sc_state* state = sc_state_of(file);
  return sc_fails(state) ? -1 : sc_next(state);
}

int sc_getchar(void) { return sc_fgetc(stdin); }

int sc_ungetc(int character, void* file) {
  struct sc_state* state = sc_state_of(file);
  if (character == -1) return -1;
  SC_IF_REAL(state, return ungetc(character, state->real));
  if (state->has_pushed) SC_REJECT(); /* C promises room for one only. */
  state->has_pushed = 1;
  state->is_at_end = 0;
  return state->pushed = (unsigned char)character;
}

/* Reads into sc_own_text, and returns the length. */
static __SIZE_TYPE__ sc_read_line(struct sc_state* state, __SIZE_TYPE__ most, int delimiter) {
  __SIZE_TYPE__ length = 0;
  while (length < most && length <= SC_STREAM_ROOM) {
    const int character = sc_next(state);
    if (character == -1) break;
    sc_own_text[length++] = (char)character;
    if (character == delimiter) break;
  }
  sc_own_text[length] = '\0';
  return length;
}

char* sc_fgets(char* to, int room, void* file) {
  struct sc_state* state = sc_state_of(file);
  if (sc_fails(state) || room <= 0) return 0;
  SC_IF_REAL(state, return fgets(to, room, state->real));
  const __SIZE_TYPE__ length = sc_read_line(state, (__SIZE_TYPE__)room - 1, '\n');
  if (length == 0 && room > 1) return 0;
  SC_COPY_BYTES(to, sc_own_text, length + 1);
  return to;
}

/* The line must be a block of the code's, so the real function would not do. */
long sc_getdelim(void* line, void* room, int delimiter, void* file) {
  enum { FIRST_ROOM = 120 };
  char** block = (char**)line;
  __SIZE_TYPE__* size = (__SIZE_TYPE__*)room;
  struct sc_state* state = sc_state_of(file);
  if (block == 0 || size == 0) return sc_fail_with(SC_EINVAL);
  if (sc_fails(state)) return -1;
  const __SIZE_TYPE__ length = sc_read_line(state, SC_STREAM_ROOM + 1, (unsigned char)delimiter);
  if (*block == 0 || *size <= length) {
    const __SIZE_TYPE__ needed = length < FIRST_ROOM ? FIRST_ROOM : length + 1;
    char* larger = (char*)SC_REALLOC(*block, needed);
    if (larger == 0) return sc_fail_with(SC_ENOMEM);
    *block = larger;
    *size = needed;
  }
  if (length == 0) return -1;
  SC_COPY_BYTES(*block, sc_own_text, length + 1);
  return (long)length;
}

long sc_getline(void* line, void* room, void* file) { return sc_getdelim(line, room, '\n', file); }

__SIZE_TYPE__ sc_fread(void* to, __SIZE_TYPE__ size, __SIZE_TYPE__ count, void* file) {
  struct sc_state* state = sc_state_of(file);
  const __SIZE_TYPE__ wanted = size * count;
  if (wanted == 0 || sc_fails(state)) return 0;
  SC_IF_REAL(state, return fread(to, size, count, state->real));
  __SIZE_TYPE__ taken = 0;
  if (state->has_pushed) ((char*)to)[taken++] = (char)sc_next(state);
  taken += sc_take(state, (char*)to + taken, wanted - taken);
  if (taken == wanted) return count;
  state->is_at_end = 1;
  return taken / size;
}

/* Scans sc_own_text. Sets how much of it was used, which is one more if that met its end. */
static int sc_scan(long length, const char* format, __builtin_va_list list, long* used) {
  *used = length + 1;
#if defined(SC_SCAN)
  return SC_SCAN(sc_own_text, format, list, used);
#elif defined(SC_HAS_FILES)
  /* Not every C library opens an empty buffer, so a byte that is passed over comes first. */
  __builtin_memmove(sc_own_text + 1, sc_own_text, (__SIZE_TYPE__)length);
  void* text = fmemopen(sc_own_text, (__SIZE_TYPE__)length + 1, "r");
  if (text == 0) SC_REJECT();
  fgetc(text);
  const int count = sc_real_vfscanf(text, format, list);
  if (!feof((SC_FILE*)text)) *used = ftell(text) - 1;
  fclose(text);
  return count;
#else
  return vsscanf(sc_own_text, format, list);
#endif
}

int sc_vfscanf(void* file, const char* format, __builtin_va_list list) {
  struct sc_state* state = sc_state_of(file);
  if (sc_fails(state)) return -1;
  SC_IF_REAL(state, return sc_real_vfscanf(state->real, format, list));
  const struct sc_state before = *state;
  const long length = (long)sc_read_line(state, SC_STREAM_ROOM + 1, -1);
  long used = 0;
  *state = before;
  const int count = sc_scan(length, format, list, &used);
  while (used-- > 0) sc_next(state);
  return count;
}

int sc_vscanf(const char* format, __builtin_va_list list) {
  return sc_vfscanf(stdin, format, list);
}

static __SIZE_TYPE__ sc_emit(struct sc_state* state, const void* from, __SIZE_TYPE__ count) {
  SC_IF_REAL(state, return fwrite(from, 1, count, state->real));
  if (state->has_pushed) SC_REJECT(); /* C wants a seek between a read and a write. */
  return sc_put(state, from, count);
}

__SIZE_TYPE__ sc_fwrite(const void* from, __SIZE_TYPE__ size, __SIZE_TYPE__ count, void* file) {
  struct sc_state* state = sc_state_of(file);
  if (size * count == 0 || sc_fails(state)) return 0;
  return sc_emit(state, from, size * count) == size * count ? count : 0;
}

int sc_fputc(int character, void* file) {
  const unsigned char byte = (unsigned char)character;
  return sc_fwrite(&byte, 1, 1, file) == 1 ? byte : -1;
}

int sc_fputs(const char* text, void* file) {
  struct sc_state* state = sc_state_of(file);
  if (sc_fails(state)) return -1;
#ifndef SC_FORGETS_WRITES
  sc_emit(state, text, __builtin_strlen(text));
#endif
  return 1;
}

/* Some C libraries print a string that is NULL, and a test must not come to rely on that. */
static void sc_check_strings(const char* format, __builtin_va_list given) {
  __builtin_va_list list;
  __builtin_va_copy(list, given);
  while ((format = __builtin_strchr(format, '%')) != 0) {
    int longs = 0;
    for (format++; *format != '\0' && __builtin_strchr("-+ #'.0123456789*hljzt", *format);
         format++) {
      if (*format == '*') (void)__builtin_va_arg(list, int);
      longs += *format == 'j' ? 2 : *format == 'l' || *format == 'z' || *format == 't';
    }
    const char letter = *format++;
    if (letter == 's') {
      if (__builtin_va_arg(list, const char*) == 0) sc_misuse_stream();
    } else if (letter == 'f' || letter == 'e' || letter == 'g') {
      (void)__builtin_va_arg(list, double);
    } else if (letter == '\0' || __builtin_strchr("%diouxXcp", letter) == 0) {
      break;
    } else if (longs > 1) {
      (void)__builtin_va_arg(list, long long);
    } else if (longs == 1 || letter == 'p') {
      (void)__builtin_va_arg(list, long);
    } else if (letter != '%') {
      (void)__builtin_va_arg(list, int);
    }
  }
  __builtin_va_end(list);
}

int sc_vfprintf(void* file, const char* format, __builtin_va_list list) {
  struct sc_state* state = sc_state_of(file);
  sc_check_strings(format, list);
  if (sc_fails(state)) return -1;
#ifdef SC_HAS_FILES
  if (sc_is_codes_own(state)) return vfprintf(state->real, format, list);
#endif
#ifdef SC_FORGETS_WRITES
  return 1;
#else
  const int length = vsnprintf(sc_own_text, sizeof sc_own_text, format, list);
  if (length > SC_STREAM_ROOM) SC_REJECT();
  if (length > 0) sc_emit(state, sc_own_text, (__SIZE_TYPE__)length);
  return length;
#endif
}

int sc_fflush(void* file) {
  if (!SC_IS_SAME(file, stdout) && !SC_IS_SAME(file, stderr) && file == 0) return 0;
  struct sc_state* state = sc_state_of(file);
  if (sc_fails(state)) return -1;
#ifdef SC_HAS_FILES
  if (sc_is_codes_own(state)) return fflush(state->real);
#endif
  return 0;
}

/* ferror tells of reads and writes only. */
static int sc_seek_fails(struct sc_state* state) {
  const unsigned char had_failed = state->has_failed;
  const int fails = sc_fails(state);
  state->has_failed = had_failed;
  return fails;
}

int sc_fseek(void* file, long long offset, int whence) {
  struct sc_state* state = sc_state_of(file);
  if (sc_seek_fails(state)) return -1;
  if (offset != (long)offset) SC_REJECT();
  SC_IF_REAL(state, return fseek(state->real, (long)offset, whence));
  const int pushed = whence == 1 && state->has_pushed;
  if (pushed && state->position == 0) SC_REJECT(); /* C gives it no position. */
  if (sc_move(state, offset < -__INT32_MAX__ ? offset : offset - pushed, whence) < 0) {
    /* C libraries differ on whether a failure discards what was pushed back. */
    if (state->has_pushed) SC_REJECT();
    return -1;
  }
  state->has_pushed = state->is_at_end = 0;
  return 0;
}

long long sc_ftell(void* file) {
  struct sc_state* state = sc_state_of(file);
  if (sc_seek_fails(state)) return -1;
  SC_IF_REAL(state, return ftell(state->real));
  if (state->has_pushed && state->position == 0) SC_REJECT();
  return state->position - state->has_pushed;
}

void sc_rewind(void* file) {
  sc_fseek(file, 0, 0);
  sc_clearerr(file);
}

int sc_feof(void* file) {
  const struct sc_state* state = sc_state_of(file);
  SC_IF_REAL(state, return feof((SC_FILE*)state->real) != 0);
  return state->is_at_end;
}

int sc_ferror(void* file) { return sc_state_of(file)->has_failed; }

void sc_clearerr(void* file) {
  struct sc_state* state = sc_state_of(file);
  state->has_failed = state->is_at_end = 0;
  SC_IF_REAL(state, clearerr((SC_FILE*)state->real));
}

int sc_fclose(void* file) {
  struct sc_state* state = sc_state_of(file);
  const int fails = sc_fails(state);
#ifdef SC_HAS_FILES
  if (sc_is_codes_own(state)) {
    /* The C library may give its address to the next stream that the code makes. */
    state->result->file.pointer = 0;
    return fclose(state->real);
  }
#endif
  state->result->is_closed = 1;
  return fails ? -1 : 0;
}

/* Null if the call fails. Lowers the size to what one call moves. */
static struct sc_state* sc_begin_transfer(int descriptor, __SIZE_TYPE__* size) {
  if (descriptor < 0) {
    sc_fail_with(SC_EBADF);
    return 0;
  }
  struct sc_state* state = sc_state_of_descriptor(descriptor);
  if (sc_fails(state)) return 0;
  const unsigned most = state->given->most_per_call;
  if ((most != 0) & (*size > most)) *size = most;
  return state;
}

long sc_read(int descriptor, void* to, __SIZE_TYPE__ size) {
  struct sc_state* state = sc_begin_transfer(descriptor, &size);
  return state != 0 ? (long)sc_take(state, to, size) : -1;
}

long sc_write(int descriptor, const void* from, __SIZE_TYPE__ size) {
  struct sc_state* state = sc_begin_transfer(descriptor, &size);
  if (state == 0) return -1;
  return (long)(state->is_duplex ? sc_send(state, from, size) : sc_put(state, from, size));
}

static long sc_transfer_at(int descriptor, void* to, const void* from, __SIZE_TYPE__ size,
                           long long offset) {
  struct sc_state* state = sc_begin_transfer(descriptor, &size);
  if (state == 0) return -1;
  sc_make_file(state);
  const long long position = state->position;
  if (sc_move(state, offset, 0) < 0) return -1;
  size = from != 0 ? sc_put(state, from, size) : sc_take(state, to, size);
  state->position = position;
  return (long)size;
}

long sc_pread(int descriptor, void* to, __SIZE_TYPE__ size, long long offset) {
  return sc_transfer_at(descriptor, to, 0, size, offset);
}

long sc_pwrite(int descriptor, const void* from, __SIZE_TYPE__ size, long long offset) {
  return sc_transfer_at(descriptor, 0, from, size, offset);
}

long long sc_lseek(int descriptor, long long offset, int whence) {
  __SIZE_TYPE__ size = 0;
  struct sc_state* state = sc_begin_transfer(descriptor, &size);
  if (state == 0) return -1;
  sc_make_file(state);
  return sc_move(state, offset, whence);
}
