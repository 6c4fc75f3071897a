/* Streams and descriptors whose contents are inputs. Analysis and exported tests share this code.
 */
#ifndef SEACORAL_LIB_C_UNIT_STREAM_CODE_STREAMS_H_
#define SEACORAL_LIB_C_UNIT_STREAM_CODE_STREAMS_H_

enum {
  SC_FILE_ROOM = 256, /* A stream's block starts with this many zeros, where a FILE would be. */
  SC_STREAM_ROOM = 4096,
  SC_MAX_STREAMS = 8,
  SC_DESCRIPTORS = 3
};

/* What follows those zeros. Calls that can fail are counted from 1. */
struct sc_stream {
  const char* contents;
  unsigned size;
  int error; /* The errno of a failure; EIO if 0. */
  unsigned char failing_call;
  unsigned char more_failures;
  unsigned char most_per_call; /* The bytes that read and write move, unless 0. */
};

/* The streams that the code gets without being given them. NULL stands for an empty one. */
struct sc_io {
  void* standard_input;
  void* standard_output;
  void* standard_error;
  void* descriptors[SC_DESCRIPTORS]; /* In the order in which the code first uses them. */
  unsigned char stubs_answer;        /* No stream has contents, and each call has its own answer. */
};
extern struct sc_io sc_io;

enum sc_stream_kind { SC_UNUSED, SC_GIVEN, SC_STDIN, SC_STDOUT, SC_STDERR, SC_DESCRIPTOR };

/* What has become of a stream. The judge reads it, so a 32-bit process must lay it out alike. */
union sc_wide_pointer {
  char* pointer;
  unsigned long long number;
};
struct sc_stream_result {
  union sc_wide_pointer file;
  union sc_wide_pointer bytes;
  int kind;
  int descriptor;
  unsigned written; /* The bytes up to the last that was written. */
  int is_closed;
};

/* Each of these does what the function without the prefix does. */
int sc_fgetc(void* file);
int sc_getchar(void);
int sc_ungetc(int character, void* file);
char* sc_fgets(char* to, int room, void* file);
__SIZE_TYPE__ sc_fread(void* to, __SIZE_TYPE__ size, __SIZE_TYPE__ count, void* file);
long sc_getdelim(void* line, void* room, int delimiter, void* file);
long sc_getline(void* line, void* room, void* file);
int sc_vfscanf(void* file, const char* format, __builtin_va_list list);
int sc_vscanf(const char* format, __builtin_va_list list);
int sc_fputc(int character, void* file);
int sc_fputs(const char* text, void* file);
__SIZE_TYPE__ sc_fwrite(const void* from, __SIZE_TYPE__ size, __SIZE_TYPE__ count, void* file);
int sc_vfprintf(void* file, const char* format, __builtin_va_list list);
int sc_fflush(void* file);
int sc_fseek(void* file, long long offset, int whence);
long long sc_ftell(void* file);
void sc_rewind(void* file);
int sc_feof(void* file);
int sc_ferror(void* file);
void sc_clearerr(void* file);
int sc_fclose(void* file);
long sc_read(int descriptor, void* to, __SIZE_TYPE__ size);
long sc_write(int descriptor, const void* from, __SIZE_TYPE__ size);
long sc_pread(int descriptor, void* to, __SIZE_TYPE__ size, long long offset);
long sc_pwrite(int descriptor, const void* from, __SIZE_TYPE__ size, long long offset);
long long sc_lseek(int descriptor, long long offset, int whence);

int sc_streams_are_real(void);
/* For what fopen and its kin answer, which it returns. */
void* sc_opened(void* file, const char* mode);

#endif /* SEACORAL_LIB_C_UNIT_STREAM_CODE_STREAMS_H_ */
