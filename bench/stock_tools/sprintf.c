#include "stb_sprintf.h"

void drive_stbsp__raise_to_power10(void) {
  double high, low;
  stbsp__raise_to_power10(&high, &low, 1.5, between(-323, 350));
}
