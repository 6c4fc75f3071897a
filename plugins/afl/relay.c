/* What afl-fuzz takes for its target: a fork server that passes each input on. */
#include <stdbool.h>
#include <stdlib.h>
#include <sys/shm.h>

#include "hand_over.h"

enum { CONTROL_DESCRIPTOR = 198, STATUS_DESCRIPTOR = 199 };

/* The bits of a fork server's greeting. */
static const uint32_t has_options = 0x80000001;
static const uint32_t gives_map_size = 0x40000000;
static const uint32_t takes_shared_input = 0x01000000;

struct shared_input {
  uint32_t size;
  uint8_t bytes[];
};

static void* attach(const char* variable) {
  const char* text = getenv(variable);
  if (text == NULL) _exit(1);
  const int id = (int)strtol(text, NULL, 10);
  void* memory = shmat(id, NULL, 0);
  if ((intptr_t)memory == -1) _exit(1);
  /* Or it would outlast an afl-fuzz that is killed. */
  shmctl(id, IPC_RMID, NULL);
  return memory;
}

static bool tell(uint32_t word) { return write(STATUS_DESCRIPTOR, &word, sizeof word) > 0; }

static bool hear(void) {
  uint32_t word = 0;
  return read(CONTROL_DESCRIPTOR, &word, sizeof word) > 0;
}

int main(void) {
  struct hand_over* shared = (struct hand_over*)map_exchange()->own;
  uint8_t* map = attach("__AFL_SHM_ID");
  const struct shared_input* input = attach("__AFL_SHM_FUZZ_ID");
  const uint32_t self = getpid();
  if (!tell(has_options | takes_shared_input | gives_map_size | (MAP_BYTES - 1) << 1) || !hear()) {
    return 1;
  }
  while (hear()) {
    const uint32_t size = input->size < MOST_INPUT ? input->size : MOST_INPUT;
    const uint32_t before = shared->answered;
    memcpy(shared->input, input->bytes, size);
    shared->size = size;
    announce(&shared->asked, before + 1);
    await_change(&shared->answered, before);
    memcpy(map, shared->map, MAP_BYTES);
    /* The target offers its faults itself, so to afl-fuzz every run ends cleanly. */
    const uint32_t reply[] = {self, 0};
    if (write(STATUS_DESCRIPTOR, reply, sizeof reply) < 0) return 1;
  }
  return 0;
}
