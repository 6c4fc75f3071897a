/* Saves and restores the user's variables, which lie between the marks of marker.c. */
#include <sys/mman.h>
#include <unistd.h>

#include "lib/c/runtime/internal.h"

extern long sc_data_first, sc_data_last, sc_bss_first, sc_bss_last;
extern _Thread_local long sc_thread_data_first, sc_thread_data_last;
extern _Thread_local long sc_thread_bss_first, sc_thread_bss_last;

/* ASan's memcpy would object to the redzones between the variables. */
void* __memcpy_chk(void* to, const void* from, size_t size, size_t room);
static void* (*const volatile plain_copy)(void*, const void*, size_t, size_t) = __memcpy_chk;

void sc_plain_copy(void* to, const void* from, size_t size) { plain_copy(to, from, size, size); }

static struct region {
  void* begin;
  size_t size;
  void* saved;
} regions[4];
static size_t region_count;

static void save(long* first, long* last) {
  const size_t size = (uintptr_t)last - (uintptr_t)first;
  if (size <= sizeof *first) return;
  void* saved = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (saved == MAP_FAILED) _exit(1);
  sc_plain_copy(saved, first, size);
  regions[region_count++] = (struct region){first, size, saved};
}

void sc_save_globals(void) {
  save(&sc_data_first, &sc_data_last);
  save(&sc_bss_first, &sc_bss_last);
  save(&sc_thread_data_first, &sc_thread_data_last);
  save(&sc_thread_bss_first, &sc_thread_bss_last);
}

void sc_restore_globals(void) {
  for (const struct region* region = regions; region != regions + region_count; region++) {
    sc_plain_copy(region->begin, region->saved, region->size);
  }
}

void sc_visit_changed_globals(void (*visit)(const uintptr_t* word)) {
  for (const struct region* region = regions; region != regions + region_count; region++) {
    const uintptr_t* now = region->begin;
    const uintptr_t* saved = region->saved;
    for (size_t i = 0; i < region->size / sizeof *now; i++) {
      if (now[i] != saved[i]) visit(now + i);
    }
  }
}
