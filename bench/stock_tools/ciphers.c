#include "arctwo.c"

void drive_arctwo_setkey_ekb(void) {
  arctwo_context context;
  const int size = between(0, 128), bits = between(0, 1030);
  arctwo_setkey_ekb(&context, size, room(128), bits);
}
