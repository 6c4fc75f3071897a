struct stack {
  int items[CAPACITY];
  int size;
};

extern int pushes;
extern int limit; /* No source defines it. */

/*@ requires \valid(s) && 0 <= s->size <= CAPACITY && pushes == 0;
    behavior full:
      assumes s->size == CAPACITY;
      ensures \result == 0 && s->size == \old(s->size);
    behavior room:
      assumes s->size < CAPACITY;
      requires v != 13;
      ensures s->items[\old(s->size)] == v; // @finding contract-violation
    complete behaviors;
*/
int push(struct stack* s, int v);
void note(void);
