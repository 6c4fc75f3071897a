/* Conditions that the program skips. CC counts those in HOLDS, and none of those in UNSAFE. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>

static int never;
#define HOLDS(condition) (void)(never && (condition))
#define UNSAFE(condition) (void)(never && (condition))

struct node {
  struct node* next;
  int values[2];
  unsigned flag : 1;
  union {
    unsigned char byte;
    _Bool truth;
  };
};

static void arithmetic(int zero, int two, int most, long least, double huge) {
  HOLDS(most / two > 0);
  UNSAFE(two / zero);
  UNSAFE(2u % zero);
  UNSAFE(least / -1);
  HOLDS(most - two + two == most);
  UNSAFE(most + 1);
  UNSAFE(least - 1);
  UNSAFE(-least);
  HOLDS(most * 2L > 0);
  UNSAFE(most * two);
  UNSAFE(least * -1);
  HOLDS(most + 1u);
  HOLDS(two << 29);
  UNSAFE(two << 30);
  UNSAFE(-two << 1);
  UNSAFE(1u >> 16 * two);
  UNSAFE(1 >> -two);
  HOLDS((int)(two * 1.5) == 3);
  UNSAFE((long)huge);
  UNSAFE((unsigned)-huge);
  UNSAFE((int)(huge * NAN));
  HOLDS(huge / zero == INFINITY);
}

static void memory(struct node* node, struct node* none, int* freed, long far) {
  int table[3] = {1, 2, 3};
  int sized[far % 7 + 1];
  sized[0] = 1;
  HOLDS(node->values[1] == 0);
  UNSAFE(node->values[2]);
  UNSAFE(node[1].next);
  UNSAFE(node[far].next);
  UNSAFE(node->next->next);
  UNSAFE(&none->values[1]);
  HOLDS(node->flag == 0);
  UNSAFE(none->flag);
  HOLDS(node->byte == 2);
  UNSAFE(node->truth);
  UNSAFE(*freed);
  UNSAFE(*(int*)((char*)node + 1));
  HOLDS(*(table + 2) == 3);
  HOLDS(&table[3] != freed);
  UNSAFE(table[3]);
  UNSAFE(table[-1]);
  UNSAFE(table + 4 != freed);
  UNSAFE(node - far);
  UNSAFE(none + 1);
  HOLDS(sized[0]);
  UNSAFE(sized[7]);
  HOLDS("ab"[sized[0]] == 'b');
  UNSAFE("ab"[table[2]]);
}

static void state(int* fresh, volatile int* port) {
  int set;
  int unset;
  register int fast = 1;
  _Atomic int shared = 1;
  set = 1;
  HOLDS(set);
  HOLDS(fast);
  UNSAFE(unset);
  UNSAFE(*fresh);
  UNSAFE(*port);
  UNSAFE(shared);
  UNSAFE(set++);
  UNSAFE(set = 2);
  UNSAFE(abs(set));
  UNSAFE(({ set; }));
  goto past;
  int jumped = 1;
past:
  UNSAFE(jumped);
}

int main(void) {
  struct node* node = calloc(1, sizeof *node);
  int* freed = calloc(1, sizeof *freed);
  int port = 1;
  free(freed);
  node->byte = 2;
  arithmetic(0, 2, INT_MAX, LONG_MIN, 1e30);
  memory(node, NULL, freed, LONG_MAX);
  state(malloc(sizeof(int)), &port);
}
