#include <varint.c>

void drive_varint(void) {
  const int value = ANY(int);
  varint(value, ANY(unsigned char), room(5));
}
