#include "stb_hexwave.h"

static float fraction(void) { return between(0, 16) / 16.0f; }

void drive_hexwave_generate_samples(void) {
  HexWave wave;
  float samples[64];
  if (hexblep.width == 0) hexwave_init(8, 2, NULL);
  for (int i = 0; i < 2; i++) {
    const int reflects = between(0, 1);
    const float peak = fraction(), height = fraction(), wait = fraction();
    (i == 0 ? hexwave_create : hexwave_change)(&wave, reflects, peak, height, wait);
    const int count = between(0, BOUND(64, 10));
    hexwave_generate_samples(samples, count, &wave, fraction() / 2);
  }
}
