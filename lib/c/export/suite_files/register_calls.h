/* Part of registers.c: follows accesses on a target, where target_tokens.awk has made each
 * `*(volatile T*)address` ask sc_register for a cell. The real registers are never touched. */

enum { READS = 1, WRITES = 2 };

union cell {
  uint8_t of_1;
  uint16_t of_2;
  uint32_t of_4;
  uint64_t of_8;
};

/* Code may be given a cell long before it writes there, so each expectation has its own. */
static union cell cells[MAX_ACCESSES];
static unsigned char is_unchecked[MAX_ACCESSES];

static void fill(union cell* cell, unsigned size, uint64_t value) {
  cell->of_8 = value;
  if (size == 1) cell->of_1 = (uint8_t)value;
  if (size == 2) cell->of_2 = (uint16_t)value;
  if (size == 4) cell->of_4 = (uint32_t)value;
}

static void check_cell(size_t index) {
  const union cell* cell = &cells[index];
  const unsigned size = accesses[index].size;
  if (!is_unchecked[index]) return;
  is_unchecked[index] = 0;
  check_written(&accesses[index], size == 1   ? cell->of_1
                                  : size == 2 ? cell->of_2
                                  : size == 4 ? cell->of_4
                                              : cell->of_8);
}

/* The next access of this kind that is expected, or else the last, or else access_count. */
static size_t next_at(uintptr_t address, unsigned size, int is_write) {
  size_t last = access_count;
  for (size_t i = 0; i < access_count; i++) {
    const struct access* access = &accesses[i];
    if (access->address != address || access->size != size || access->is_write != is_write)
      continue;
    last = i;
    if (access->left > 0) break;
  }
  return last;
}

void* sc_register(uintptr_t address, unsigned size, int kind, int is_constant);
void* sc_register(uintptr_t address, unsigned size, int kind, int is_constant) {
  static union cell spare;
  const size_t read = next_at(address, size, 0);
  const size_t write = next_at(address, size, 1);
  union cell* cell = read < access_count ? &cells[read] : &spare;
  if (read == access_count && write == access_count && !is_constant) return (void*)address;
  if (kind & WRITES && write < access_count && accesses[write].left > 0) {
    check_cell(write);
    accesses[write].left--;
    is_unchecked[write] = 1;
    cell = &cells[write];
  } else if (kind & WRITES) {
    complain(address, "had a write too many", "");
  }
  if (kind & READS) fill(cell, size, read < access_count ? accesses[read].value : 0);
  if (kind & READS && read < access_count && accesses[read].left > 0) accesses[read].left--;
  return cell;
}

static void watch_register(uintptr_t address) {
  (void)address;
#ifndef SC_CROSS_BUILD
  sc_need_register_traps();
#endif
}

static void check_last_writes(void) {
  for (size_t i = 0; i < access_count; i++) check_cell(i);
}

static void release_registers(void) { memset(is_unchecked, 0, sizeof is_unchecked); }

void sc_need_register_traps(void) {
  sc_skip("only an x86 Linux host can stand in for the registers that this test uses");
}
