#include "stb_ds.h"

static char* name_of(int key) {
  static char names[256][3];
  names[key][0] = 'a' + key / 16;
  names[key][1] = 'a' + key % 16;
  return names[key];
}

/* The tables' functions need each other, so one harness makes a series of calls. */
static void use_tables(void) {
  struct {
    int key, value;
  }* by_int = NULL;
  struct {
    long key, value;
  }* by_long = NULL;
  struct {
    struct {
      char bytes[7];
    } key;
    int value;
  }* by_bytes = NULL;
  struct {
    char* key;
    int value;
  }* by_name = NULL;
  const int mode = between(0, 2);
  if (mode == 1) sh_new_strdup(by_name);
  if (mode == 2) sh_new_arena(by_name);
  for (int i = between(0, BOUND(255, 4)); i > 0; i--) {
    const int action = between(0, 6), key = between(0, 255);
    __typeof__(by_bytes->key) wide = {{key, 1, 2, 3, 4, 5, 6}};
    if (action == 0) hmput(by_int, key, i);
    if (action == 1) hmdel(by_int, key);
    if (action == 2) hmput(by_long, key, i);
    if (action == 3) hmput(by_bytes, wide, i);
    if (action == 4) shput(by_name, name_of(key), i);
    if (action == 5) shdel(by_name, name_of(key));
    if (action == 6) hmdefault(by_int, i);
  }
  hmfree(by_int);
  hmfree(by_long);
  hmfree(by_bytes);
  shfree(by_name);
}

void drive_stbds_make_hash_index(void) { use_tables(); }
void drive_stbds_hmput_key(void) { use_tables(); }

void drive_stbds_shmode_func(void) {
  const size_t size = 8 * between(1, 4);
  stbds_hmfree_func((char*)stbds_shmode_func(size, between(0, 3)) - size, size);
}
