// One function takes the place of another, so that the pointer is set before and after.
// seacoral: --entrypoint port_set_handler
// suite: SC_CHECK(port->handler == handler_stub);
#include <stdlib.h>

struct port { void (*handler)(void *); };

void port_init(struct port *port) { port->handler = free; }

void port_set_handler(struct port *port, void (*handler)(void *))
{
    if (port != NULL && handler != NULL)
        port->handler = handler;
}
