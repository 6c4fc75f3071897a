#include "filevercmp.c"
#include "memchr2.c"
#include "parse-duration.c"
#include "string-buffer.c"

void drive_parse_period(void) { parse_period(text()); }
void drive_parse_non_iso8601(void) { parse_non_iso8601(text()); }
void drive_parse_HMS(void) { parse_HMS(text()); }

void drive_filevercmp(void) {
  char* first = room(BOUND(17, 6));
  draw(first, BOUND(16, 5));
  filevercmp(first, text());
}

void drive_file_prefixlen(void) {
  size_t size;
  const int is_terminated = between(0, 1);
  const char* name = rest(&size, BOUND(256, 8));
  ptrdiff_t length = is_terminated ? -1 : (ptrdiff_t)size;
  file_prefixlen(name, &length);
}

void drive_memchr2(void) {
  size_t size;
  const int first = between(0, 255), second = between(0, 255), skipped = between(0, 7);
  const char* block = rest(&size, BOUND(256, 24));
  ASSUME((size_t)skipped <= size);
  memchr2(block + skipped, first, second, size - skipped);
}

void drive_sb_append(void) {
  struct string_buffer buffer;
  char* piece = room(3001);
  sb_init(&buffer);
  for (int i = between(1, 3); i > 0; i--) {
    const int length = between(0, 3) * 1000;
    memset(piece, 'a', length);
    piece[length] = 0;
    sb_append(&buffer, piece);
  }
  sb_free(&buffer);
}
