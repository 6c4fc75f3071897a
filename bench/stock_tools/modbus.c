#include <modbus.c>

void drive_modbus_serve(void) {
  struct modbus_device device = {.locked = between(0, 1)};
  struct modbus_reply reply;
  size_t size;
  const char* request = rest(&size, BOUND(64, 12));
  modbus_serve(&device, (const uint8_t*)request, size, &reply);
}
