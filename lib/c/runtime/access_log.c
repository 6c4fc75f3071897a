#include "lib/c/runtime/access_log.h"

#include "lib/c/runtime/internal.h"

enum { READS = 1, WRITES = 2, MAX_WITH_WRITES = SC_MAX_ACCESSES / 2 };

struct sc_accesses sc_accesses;
static struct sc_access pending;
static const unsigned long long* pending_cell;

static void add(struct sc_access access) {
  if (access.size < sizeof access.value) access.value &= (1ULL << 8 * access.size) - 1;
  for (uint32_t i = sc_accesses.count; i-- > 0;) {
    struct sc_access* last = &sc_accesses.items[i];
    if (last->address != access.address) continue;
    if (last->is_write != access.is_write || last->value != access.value) break;
    last->count++;
    return;
  }
  /* A test can do without its writes, but needs each read and the place of each register. */
  sc_accesses.has_more |= sc_accesses.count >= MAX_WITH_WRITES;
  for (uint32_t i = 0; sc_accesses.has_more && access.is_write && i < sc_accesses.count; i++) {
    if (sc_accesses.items[i].address / 4096 == access.address / 4096) return;
  }
  if (sc_accesses.count == SC_MAX_ACCESSES && sc_running) sc_native_reject();
  if (sc_accesses.count < SC_MAX_ACCESSES) sc_accesses.items[sc_accesses.count++] = access;
}

void sc_settle_accesses(void) {
  const unsigned long long* cell = pending_cell;
  pending_cell = NULL;
  if (cell == NULL) return;
  pending.value = *cell;
  add(pending);
}

void sc_note_access(const volatile void* address, unsigned size, int access,
                    const unsigned long long* read, const unsigned long long* cell) {
  sc_settle_accesses();
  if (access & READS) add((struct sc_access){(uintptr_t)address, *read, size, 0, 1});
  if (access & WRITES) {
    pending = (struct sc_access){(uintptr_t)address, 0, size, 1, 1};
    pending_cell = cell;
  }
}

void sc_forget_accesses(void) {
  sc_accesses.count = sc_accesses.has_more = 0;
  pending_cell = NULL;
}
