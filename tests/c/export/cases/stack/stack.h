#ifndef STACK_H
#define STACK_H

#define TOO_DEEP (-3)

struct stack { int depth; int items[2]; };

void stack_init(struct stack *stack);
int push(struct stack *stack, unsigned char item);

#endif
