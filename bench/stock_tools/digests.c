#include "sha256.c"

/* Only the length and the alignment decide the path. */
void drive_sha256_buffer(void) {
  const int skipped = between(0, 3), size = between(0, 255);
  sha256_buffer((char*)room(260) + skipped, size, room(32));
}
