#include "stb_perlin.h"

static float place(void) { return between(-100, 100) / 4.0f; }

void drive_stb_perlin_noise3_wrap_nonpow2(void) {
  const float x = place(), y = place(), z = place();
  const int x_wrap = between(0, 255), y_wrap = between(0, 255), z_wrap = between(0, 255);
  stb_perlin_noise3_wrap_nonpow2(x, y, z, x_wrap, y_wrap, z_wrap, 0);
}
