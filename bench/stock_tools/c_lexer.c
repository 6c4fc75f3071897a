#include "stb_c_lexer.h"

static void start(stb_lexer* lexer, int is_string) {
  size_t size;
  const int stored = between(1, 16);
  char* source = rest(&size, BOUND(256, 8));
  /* The lexer reads an open string, or an escape, past the end of its input. */
  char* closed = room(BOUND(size, 8) + 8);
  memcpy(closed, source, BOUND(size, 8));
  memcpy(closed + BOUND(size, 8), "\0\0\"'\"'", 6);
  if (is_string) closed[0] = '"';
  stb_c_lexer_init(lexer, closed, closed + size, room(16), stored);
}

void drive_stb_c_lexer_get_token(void) {
  stb_lexer lexer;
  start(&lexer, 0);
  stb_c_lexer_get_token(&lexer);
}

void drive_stb__clex_parse_string(void) {
  stb_lexer lexer;
  start(&lexer, 1);
  stb__clex_parse_string(&lexer, lexer.parse_point, CLEX_dqstring);
}
