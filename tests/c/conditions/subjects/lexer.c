#define STB_C_LEXER_IMPLEMENTATION
#include "stb_c_lexer.h"

/* The kind of the first token. */
long first_token(const char* text) {
  char store[16];
  stb_lexer lexer;
  const char* end = text;

  while (*end) end++;
  stb_c_lexer_init(&lexer, text, end, store, sizeof store);
  return stb_c_lexer_get_token(&lexer) ? lexer.token : -1;
}
