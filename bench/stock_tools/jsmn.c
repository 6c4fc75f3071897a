#include "jsmn.h"

void drive_jsmn_parse(void) {
  jsmn_parser parser;
  jsmntok_t tokens[16];
  size_t size;
  const int count = between(0, 17);
  const char* json = rest(&size, BOUND(256, 8));
  jsmn_init(&parser);
  jsmn_parse(&parser, json, size, count == 17 ? NULL : tokens, count);
}
