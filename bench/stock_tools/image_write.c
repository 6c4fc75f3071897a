#include "stb_image_write.h"

static void discard(void* context, void* data, int size) {}

static stbi__write_context* output(void) {
  stbi__write_context* context = room(sizeof *context);
  stbi__start_write_callbacks(context, discard, NULL);
  return context;
}

void drive_stbiw__write_pixel(void) {
  stbi__write_context* context = output();
  const int direction = between(0, 1) * 2 - 1, components = between(1, 5);
  const int alpha = between(-1, 1), expands = between(0, 1);
  context->buf_used = between(0, sizeof context->buffer);
  stbiw__write_pixel(context, direction, components, alpha, expands, bytes(5));
}

void drive_stbi_write_tga_core(void) {
  const int width = between(-1, BOUND(140, 3)), height = between(-1, 2), components = between(1, 4);
  stbi_write_tga_with_rle = between(0, 1);
  stbi_flip_vertically_on_write(between(0, 1));
  stbi_write_tga_core(output(), width, height, components, bytes(BOUND(140, 3) * 2 * 4));
}

void drive_stbi_zlib_compress(void) {
  size_t size;
  int length;
  const int quality = between(0, 8);
  char* data = rest(&size, BOUND(4096, 8));
  free(stbi_zlib_compress((unsigned char*)data, size, &length, quality));
}

void drive_stbiw__write_hdr_scanline(void) {
  enum { MOST = BOUND(300, 9) };
  const int width = between(0, MOST), components = between(1, 5);
  float* line = room(sizeof *line * MOST * 5);
  const unsigned char* levels = bytes(MOST * 5);
  for (int i = 0; i < MOST * 5; i++) line[i] = levels[i] / 16.0f;
  stbiw__write_hdr_scanline(output(), width, components, room(MOST * 4), line);
}
