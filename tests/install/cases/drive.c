#include <stddef.h>
#include <string.h>

enum mode { SLOW, FAST = 77 };
struct limits { int low; unsigned flags : 3; };
struct config { enum mode mode; struct limits limits; double gain; };
int sensor(int channel);
unsigned total;

int drive(struct config *config, const char *name, unsigned n) {
  if (config == NULL) return -1;
  if (config->mode == FAST) {
    total += n;
    config->gain = 1.5;
    return 2;
  }
  if (config->limits.low == -5) return 3;
  if (name != NULL && strcmp(name, "idle") == 0) return sensor(4) > 3;
  return 0;
}
