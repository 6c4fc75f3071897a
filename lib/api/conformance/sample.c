/* What `seacoral conform` tries analyzers on. */
#include <stddef.h>

int easy(int x) { return x > 3 ? 1 : 0; }

/* No analyzer decides this soon. */
int endless(unsigned long n) {
  unsigned steps = 0;
  for (; n > 1 && steps < 5000; steps++) n = n % 2 ? 3 * n + 1 : n / 2;
  return steps == 4999 ? 1 : 0;
}

/* A test can cover each label from here on. */
struct node {
  struct node* next;
};

int mode;

static int wraps(unsigned x) { return x + 1 < x ? 1 : 0; }

static int is_unordered(double x) { return x != x ? 1 : 0; }

static int reads_a_global(void) { return mode == 77 ? 1 : 0; }

static int loops_long(unsigned short count) {
  unsigned turns = 0;
  while (turns < count) turns++;
  return turns == 3000 ? 1 : 0;
}

static int follows_a_long_list(const struct node* node) {
  int length = 0;
  for (; node != NULL && length < 20; node = node->next) length++;
  return length == 12 ? 1 : 0;
}

static int aliases(int* a, int* b) {
  if (a == NULL || b == NULL) return 0;
  *a = 1;
  *b = 2;
  return *a == 2 ? 1 : 0;
}

int traps(unsigned x, double real, unsigned short count, const struct node* list, int* a, int* b) {
  return wraps(x) + is_unordered(real) + reads_a_global() + loops_long(count) +
         follows_a_long_list(list) + aliases(a, b);
}
