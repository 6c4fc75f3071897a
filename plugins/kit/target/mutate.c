/* Mutations that know the inputs' structure: a value changes within its type, an array gains or
 * loses elements, a pointer changes its target, a subtree is replaced. */
#include "target.h"

enum { TRIES = 8, MAX_RESIZED = 1 << 16, MAX_LOOKS = 256 };

static unsigned char* bytes_of(int node) { return trace->bytes + trace->nodes[node].offset; }

static bool is_scalars(const struct node* node) {
  return node->kind == DRAW && node->domain->kind < SC_POINTER;
}

static uint32_t read_number(int node) {
  uint32_t number = 0;
  copy_bytes(&number, bytes_of(node), trace->nodes[node].domain->size);
  return number;
}

static void write_number(int node, uint32_t number) {
  copy_bytes(bytes_of(node), &number, trace->nodes[node].domain->size);
}

/* Half of the time by size, so that long arrays get their share. */
static int pick_node(void) {
  if (one_in(2)) return (int)random_below(trace->count);
  const uint32_t offset = random_below(trace->size);
  int low = 0;
  for (int high = trace->count; high - low > 1;) {
    const int middle = (low + high) / 2;
    *(trace->nodes[middle].offset <= offset ? &low : &high) = middle;
  }
  return low;
}

static const unsigned char* pick_peer(const struct sc_domain* domain) {
  for (int i = 0; i < TRIES; i++) {
    const int other = (int)random_below(trace->count);
    const struct node* node = &trace->nodes[other];
    if (node->kind == DRAW && node->count > 0 && node->domain->size == domain->size &&
        (node->domain->kind == SC_FLOAT) == (domain->kind == SC_FLOAT)) {
      return bytes_of(other) + random_below(node->count) * domain->size;
    }
  }
  return NULL;
}

/* The draw that says how many elements this span has, or NONE. */
static int length_of(int span) {
  const struct node* elements = &trace->nodes[span];
  if (elements->kind != SC_ELEMENTS || elements->tag == SC_NO_LENGTH) return NONE;
  for (int i = span; i-- > 0;) {
    const struct sc_domain* domain = trace->nodes[i].domain;
    if (domain != NULL && domain->kind == SC_LENGTH && domain->tag == elements->tag) return i;
  }
  return NONE;
}

/* Text is left to mutate_bytes, which may know what words the code compares with. */
static bool resize_scalars(int index, int length) {
  static unsigned char buffer[MAX_RESIZED];
  const struct node* node = &trace->nodes[index];
  const size_t width = node->domain->size;
  const size_t fitting = MAX_RESIZED / width;
  const size_t most = trace->nodes[length].most < fitting ? trace->nodes[length].most : fitting;
  size_t count = node->count;
  if (most == 0 || count > most) return false;
  copy_bytes(buffer, bytes_of(index), count * width);
  uint32_t added = 0;
  const unsigned char* word = one_in(6) ? pick_word(node->domain, &added) : NULL;
  if (word != NULL && count + added <= most) {
    unsigned char* gap = buffer + (one_in(2) ? count : random_below(count + 1)) * width;
    memmove(gap + added * width, gap, buffer + count * width - gap);
    copy_bytes(gap, word, added * width);
    count += added;
  } else if (width == 1 && !one_in(3)) {
    count = mutate_bytes(buffer, count, most);
  } else if (count < most && (count == 0 || one_in(2))) {
    unsigned char* gap = buffer + random_below(count + 1) * width;
    memmove(gap + width, gap, buffer + count++ * width - gap);
    if (count == 1 || one_in(2)) generate_value(gap, node->domain);
  } else {
    unsigned char* gap = buffer + random_below(count--) * width;
    memmove(gap, gap + width, buffer + count * width - gap);
  }
  write_number(length, count);
  return rebuild((struct edit){.kind = RESIZE, .node = index, .bytes = buffer, .count = count});
}

/* A comparison of strings stops at the first zero, and so tells nothing of a buffer of zeros. */
static void mutate_as_text(unsigned char* bytes, size_t size) {
  enum { SHORTEST = 2, MOST_ADDED = 8 };
  size_t length = strnlen((const char*)bytes, size);
  const size_t wanted = length < SHORTEST ? SHORTEST + random_below(MOST_ADDED) : length;
  while (length < wanted && length < size) bytes[length++] = 'a' + random_below(26);
  length = mutate_bytes(bytes, length, size);
  if (length < size) bytes[length] = 0;
}

static bool overwrite_with_word(int index) {
  const struct node* node = &trace->nodes[index];
  uint32_t count = 0;
  const unsigned char* word = pick_word(node->domain, &count);
  if (word == NULL) return false;
  if (count > node->count) count = node->count;
  const size_t first = one_in(2) ? 0 : random_below(node->count - count + 1);
  copy_bytes(bytes_of(index) + first * node->domain->size, word,
             (size_t)count * node->domain->size);
  return true;
}

/* Numbers that are equal may have to stay so. */
static void mutate_with_equals(int index) {
  const struct sc_domain* domain = trace->nodes[index].domain;
  const uint64_t before = load_integer(bytes_of(index), domain);
  mutate_value(bytes_of(index), domain, pick_peer(domain));
  for (int i = 0; i < trace->count && before != 0; i++) {
    const struct node* node = &trace->nodes[i];
    if (i != index && node->domain == domain && node->count == 1 &&
        load_integer(bytes_of(i), domain) == before) {
      copy_bytes(bytes_of(i), bytes_of(index), domain->size);
    }
  }
}

static bool mutate_scalars(int index) {
  const struct node* node = &trace->nodes[index];
  const struct sc_domain* domain = node->domain;
  const int length = index > 0 && (node->count == 0 || one_in(3)) ? length_of(index - 1) : NONE;
  const size_t size = (size_t)node->count * domain->size;
  if (length != NONE) return resize_scalars(index, length);
  if (size == 0) return false;
  if (domain->kind != SC_ENUM && one_in(16) && overwrite_with_word(index)) return true;
  if (node->count > 4 && domain->size == 1 &&
      (domain->kind == SC_SIGNED || domain->kind == SC_UNSIGNED) && one_in(8)) {
    mutate_as_text(bytes_of(index), size);
    return true;
  }
  if (node->count > 1 && domain->kind != SC_ENUM && one_in(4)) {
    mutate_bytes(bytes_of(index), size, size);
    return true;
  }
  if (node->count == 1 && one_in(4)) {
    mutate_with_equals(index);
    return true;
  }
  /* The start of a long array is the part most likely to be read. */
  const uint32_t element = random_below(node->count > 16 && one_in(2) ? 16 : node->count);
  mutate_value(bytes_of(index) + (size_t)element * domain->size, domain, pick_peer(domain));
  return true;
}

static uint32_t next_pointer_choice(uint32_t now) {
  if (may_share && one_in(4)) return SC_SHARED;
  if (one_in(16)) return SC_EMPTY;
  return now == SC_FRESH ? SC_NULL : SC_FRESH;
}

static uint32_t next_length(uint32_t now, uint32_t most) {
  const struct comparison* seen = one_in(4) ? some_comparison() : NULL;
  uint64_t length =
      one_in(2) ? now + 1 : random_below(one_in(16) ? (uint64_t)most + 1 : 2 * now + 8);
  if (seen != NULL && !seen->is_real && seen->right.integer <= most) {
    length = seen->right.integer + random_below(2);
  }
  if (now > 0 && one_in(4)) length = now - 1;
  return length < most ? length : most;
}

static bool mutate_choice(int index) {
  const struct node* node = &trace->nodes[index];
  const uint32_t now = read_number(index);
  if (node->domain->kind == SC_POINTER) write_number(index, next_pointer_choice(now % 4));
  if (node->domain->kind == SC_CHOICE) write_number(index, random_below((uint64_t)node->most + 1));
  if (node->domain->kind == SC_LENGTH) write_number(index, next_length(now, node->most));
  return rebuild((struct edit){.kind = KEEP});
}

static int child_of(int span, uint32_t position) {
  int child = span + 1;
  while (position-- > 0 && child < trace->nodes[span].next) child = trace->nodes[child].next;
  return child;
}

static bool mutate_elements(int span) {
  const int length = length_of(span);
  const int end = trace->nodes[span].next;
  if (span + 1 < end && is_scalars(&trace->nodes[span + 1])) return mutate_scalars(span + 1);
  if (length == NONE) return false;
  const uint32_t count = read_number(length);
  if (count > 0 && (count >= trace->nodes[length].most || one_in(3))) {
    write_number(length, count - 1);
    return rebuild((struct edit){.kind = REMOVE, .node = child_of(span, random_below(count))});
  }
  const int model = child_of(span, random_below(count));
  write_number(length, count + 1);
  return rebuild((struct edit){.kind = INSERT,
                               .node = child_of(span, random_below(count + 1)),
                               .parent = span,
                               .from = model < end && one_in(2) ? model : NONE});
}

/* A copy of another value of the type; if that holds this one, a list or tree grows by it. */
static bool replace_value(int span) {
  int from = NONE;
  for (int i = one_in(2) ? TRIES : 0; i < TRIES && from == NONE; i++) {
    const int other = (int)random_below(trace->count);
    const struct node* node = &trace->nodes[other];
    if (other != span && node->kind == SC_VALUE && node->tag == trace->nodes[span].tag) {
      from = other;
    }
  }
  return rebuild((struct edit){.kind = REPLACE, .node = span, .from = from});
}

/* Finds among the inputs a value that the code compared, and gives it what it was compared with. */
static bool follow_comparison(void) {
  const struct comparison* seen = one_in(3) ? some_comparison() : recent_comparison();
  const int first = pick_node();
  unsigned looks = MAX_LOOKS;
  for (int i = 0; seen != NULL && i < trace->count; i++) {
    const int index = (first + i) % trace->count;
    const struct node* node = &trace->nodes[index];
    if (!is_scalars(node)) continue;
    for (uint32_t j = 0, start = random_below(node->count); j < node->count; j++) {
      const size_t element = (start + j) % node->count;
      if (aim_value(bytes_of(index) + element * node->domain->size, node->domain, seen)) {
        return true;
      }
      if (--looks == 0) return false;
    }
  }
  return false;
}

bool mutate(void) {
  if (trace->count == 0 || one_in(64)) return generate();
  if (one_in(4) && follow_comparison()) return true;
  int index = pick_node();
  /* A change of structure throws away more of what made this input worth keeping. */
  if (!is_scalars(&trace->nodes[index]) && one_in(2)) index = pick_node();
  const struct node* node = &trace->nodes[index];
  if (node->kind == SC_VALUE) return replace_value(index);
  if (node->kind == SC_ELEMENTS) return mutate_elements(index);
  return is_scalars(node) ? mutate_scalars(index) : mutate_choice(index);
}
