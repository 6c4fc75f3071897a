/* Serves the harness's draws, and records them with the spans around them.
 *
 * A mutation that changes a pointer or a length moves every later byte. So the inputs are built
 * again, each draw taking its value from the matching node of the old tree; what has no match is
 * generated. That way the mutator needs no knowledge of the flat form. */
#include "target.h"

enum { MAX_NESTING = 1024, ARENA_BYTES = 1 << 28, MAX_FRESH = 12 };

/* An open span: its node, and the part of its match in the old tree that is not used yet. */
struct level {
  int node;
  int match;
  int cursor;
  int end;
};

struct trace* trace;
bool may_share;
bool fits_to_bounds;
unsigned sc_fuzz_bounds[SC_BOUND_COUNT];

static struct trace traces[2];
static const struct trace* old; /* Null when drawing from bytes. */
static struct edit edit;
static const uint8_t* input;
static size_t input_size;
static struct level levels[MAX_NESTING];
static int depth;
static unsigned char* arena; /* Stands in for the heap when no call is made. */
static size_t arena_used;
static bool is_dry;
static bool repeats;               /* New values of this build may be copies of earlier ones. */
static const unsigned char* again; /* Where the next draw is, if the nodes stay as they are. */
static uint64_t fresh_left;

void start_traces(void) {
  for (int i = 0; i < 2; i++) {
    traces[i].nodes = reserve(MAX_NODES * sizeof(struct node));
    traces[i].bytes = reserve(MAX_FLAT);
  }
  arena = reserve(ARENA_BYTES);
  trace = traces;
}

static void begin(const struct trace* source, int source_nodes) {
  old = source;
  again = NULL;
  trace = trace == traces ? traces + 1 : traces;
  *trace =
      (struct trace){.nodes = trace->nodes, .bytes = trace->bytes, .is_current = true, .cut = NONE};
  levels[depth = 0] = (struct level){NONE, NONE, 0, source_nodes};
  repeats = source != NULL && one_in(2);
  fresh_left = source != NULL ? 1 + random_below(MAX_FRESH) : 0;
}

void draw_from(const uint8_t* data, size_t size) {
  begin(NULL, 0);
  input = data;
  input_size = size;
}

bool is_traced(const uint8_t* data, size_t size) {
  if (!trace->whole || trace->size != size) return false;
  /* libFuzzer would learn from a call of memcmp, as if the code under test had made it. */
  unsigned char differences = 0;
  for (size_t i = 0; i < size; i++) differences |= data[i] ^ trace->bytes[i];
  return differences == 0;
}

bool draw_again(const uint8_t* data, size_t size) {
  if (!trace->is_current || !is_traced(data, size)) return false;
  again = trace->bytes;
  trace->whole = false;
  return true;
}

static bool build_dry(void) {
  is_dry = true;
  arena_used = 0;
  trace->whole = sc_native_run(sc_build_inputs, 0)->ending == SC_RETURNED;
  is_dry = false;
  return trace->whole;
}

bool parse(const uint8_t* data, size_t size) {
  draw_from(data, size);
  return build_dry();
}

bool rebuild(struct edit change) {
  edit = change;
  begin(trace, trace->count);
  return build_dry();
}

bool generate(void) {
  edit.kind = KEEP;
  begin(trace, 0);
  return build_dry();
}

void* sc_fuzz_alloc(size_t size) {
  if (!is_dry) return sc_native_input(size);
  if (size >= ARENA_BYTES - arena_used) sc_native_reject();
  arena_used += size + 1;
  return arena + arena_used - size;
}

void sc_fuzz_cut(int bound) { trace->cut = bound; }

/* The old node that stands for the next new one, or NONE. */
static int match(int kind, int tag, const struct sc_domain* domain) {
  struct level* level = &levels[depth];
  if (old == NULL) return NONE;
  if (edit.kind == INSERT && level->match == edit.parent && level->cursor == edit.node) {
    edit.kind = KEEP;
    return edit.from;
  }
  if (edit.kind == REMOVE && level->cursor == edit.node && level->cursor < level->end) {
    edit.kind = KEEP;
    level->cursor = old->nodes[edit.node].next;
  }
  const int found = level->cursor;
  if (found >= level->end) return NONE;
  const struct node* node = &old->nodes[found];
  if (node->kind != kind || node->tag != tag || node->domain != domain) return NONE;
  level->cursor = node->next;
  if (edit.kind != REPLACE || found != edit.node) return found;
  edit.kind = KEEP;
  return edit.from;
}

static struct node* add_node(int kind, int tag) {
  if (trace->count == MAX_NODES) sc_native_reject();
  struct node* node = &trace->nodes[trace->count++];
  *node = (struct node){.kind = kind, .tag = tag, .next = trace->count, .offset = trace->size};
  return node;
}

void sc_fuzz_open(int kind, int tag) {
  if (again != NULL) return;
  const int found = match(kind, tag, NULL);
  if (depth + 1 == MAX_NESTING) sc_native_reject();
  levels[++depth] = found == NONE
                        ? (struct level){trace->count, NONE, 0, 0}
                        : (struct level){trace->count, found, found + 1, old->nodes[found].next};
  add_node(kind, tag);
}

void sc_fuzz_close(void) {
  if (again == NULL) trace->nodes[levels[depth--].node].next = trace->count;
}

static uint32_t generate_choice(const struct sc_domain* domain, unsigned most) {
  if (domain->kind == SC_CHOICE) return random_below((uint64_t)most + 1);
  if (domain->kind == SC_LENGTH) {
    return random_below((most > 8 && !one_in(32) ? 8 : (uint64_t)most) + 1);
  }
  /* A pointer that may not be NULL can only end a cycle of types by sharing. */
  if (may_share && one_in(most == SC_NULL ? 2 : 10)) return SC_SHARED;
  if (most == SC_NULL || fresh_left == 0 || one_in(5)) return SC_NULL;
  fresh_left--;
  return SC_FRESH;
}

/* Calls on one object mostly agree on such numbers as the size of an element, or a mode. */
static bool repeat_earlier_value(unsigned char* to, const struct sc_domain* domain) {
  enum { NEAR_THE_START = 16, TRIES = 6 };
  for (int i = 0; i < TRIES && trace->count > 0; i++) {
    const int among = trace->count > NEAR_THE_START && one_in(2) ? NEAR_THE_START : trace->count;
    const struct node* node = &trace->nodes[random_below(among)];
    if (node->domain != domain || node->count != 1) continue;
    copy_bytes(to, trace->bytes + node->offset, domain->size);
    return true;
  }
  return false;
}

static void draw_anew(unsigned char* to, size_t count, const struct sc_domain* domain,
                      unsigned most) {
  const int found = match(DRAW, 0, domain);
  size_t given = 0;
  if (found != NONE) {
    const bool is_resized = edit.kind == RESIZE && edit.node == found;
    given = is_resized ? edit.count : old->nodes[found].count;
    if (given > count) given = count;
    copy_bytes(to, is_resized ? edit.bytes : old->bytes + old->nodes[found].offset,
               given * domain->size);
    /* A subtree that has been copied deeper is cut off at the bound. */
    if (domain->kind == SC_POINTER && most == SC_NULL && *to % 4 != SC_SHARED) *to = SC_NULL;
  }
  if (given < count) memset(to + given * domain->size, 0, (count - given) * domain->size);
  if (given == 0 && domain->kind >= SC_POINTER) {
    const uint32_t choice = generate_choice(domain, most);
    copy_bytes(to, &choice, domain->size);
    return;
  }
  if (given == 0 && count == 1 && repeats && repeat_earlier_value(to, domain)) return;
  /* Large arrays start as zeros, which keeps tests small. */
  for (size_t i = given; i < count && i < given + 32; i++) {
    generate_value(to + i * domain->size, domain);
  }
}

static void note_shape(const unsigned char* value, const struct node* node) {
  const struct sc_domain* domain = node->domain;
  uint32_t length = 0;
  if (domain->kind == SC_POINTER && *value % 4 == SC_NULL) trace->nulls++;
  if (domain->kind == SC_POINTER && node->most == SC_NULL) exchange->pressed[SC_DEPTH] = 1;
  if (domain->kind == SC_CHOICE && node != trace->nodes && node[-1].domain != NULL) {
    trace->shares |=
        node[-1].domain->kind == SC_POINTER && trace->bytes[node[-1].offset] % 4 == SC_SHARED;
  }
  if (domain->kind != SC_LENGTH) return;
  memcpy(&length, value, sizeof length);
  for (int bound = SC_ARRAY_LENGTH; bound <= SC_STRING_LENGTH; bound++) {
    if (length == node->most && length == sc_fuzz_bounds[bound]) exchange->pressed[bound] = 1;
  }
}

/* A length falls back on its low bits, and so stays the same as the bound grows. */
static void fit_to_bound(unsigned char* value, const struct sc_domain* domain, unsigned most) {
  uint32_t length = 0;
  if (domain->kind == SC_POINTER && most == SC_NULL && *value % 4 != SC_SHARED) *value = SC_NULL;
  if (domain->kind != SC_LENGTH) return;
  memcpy(&length, value, sizeof length);
  if (length > most) length %= 16;
  if (length > most) length = most;
  memcpy(value, &length, sizeof length);
}

/* Apart, so that a draw that only copies saves no registers. */
__attribute__((noinline)) static void draw_and_note(void* to, size_t count,
                                                    const struct sc_domain* domain, unsigned most) {
  const size_t size = count * domain->size;
  if (size > MAX_FLAT - trace->size) sc_native_reject();
  unsigned char* value = trace->bytes + trace->size;
  if (old != NULL) {
    draw_anew(value, count, domain, most);
  } else {
    const size_t left = input_size > trace->size ? input_size - trace->size : 0;
    if (left < size) memset(value, 0, size);
    if (left > 0) copy_bytes(value, input + trace->size, left < size ? left : size);
    if (fits_to_bounds) fit_to_bound(value, domain, most);
  }
  struct node* node = add_node(DRAW, 0);
  node->count = count;
  node->most = most;
  node->domain = domain;
  if (domain->kind >= SC_POINTER) note_shape(value, node);
  trace->size += size;
  copy_bytes(to, value, size);
}

void sc_fuzz_draw(void* to, size_t count, const struct sc_domain* domain, unsigned most) {
  if (again == NULL) return draw_and_note(to, count, domain, most);
  const unsigned char* from = again;
  again += count * domain->size;
  copy_bytes(to, from, again - from);
}
