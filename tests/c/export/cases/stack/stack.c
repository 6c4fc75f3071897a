#include "stack.h"

void stack_init(struct stack *stack) { stack->depth = 0; }

int push(struct stack *stack, unsigned char item)
{
    if (stack->depth == 2)
        return TOO_DEEP;
    stack->items[stack->depth++] = item;
    return 0;
}
