/* What a simulated board needs in order to start a program, print its text and stop. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(__AVR__)

#include <avr/io.h>

static int put(char character, FILE* stream) {
  (void)stream;
  loop_until_bit_is_set(UCSR0A, UDRE0);
  UDR0 = (uint8_t)character;
  return 0;
}

static FILE serial_port = FDEV_SETUP_STREAM(put, NULL, _FDEV_SETUP_WRITE);

/* simavr ends when nothing can wake the processor. */
__attribute__((destructor)) static void stop(void) { __asm__ volatile("cli\n\tsleep"); }

__attribute__((constructor)) static void start(void) {
  /* A program that has gone astray comes back here. */
  static uint8_t has_started __attribute__((section(".noinit")));
  if (has_started) stop();
  has_started = 1;
  UCSR0B = _BV(TXEN0);
  stdout = stderr = &serial_port;
}

void abort(void) {
  for (;;) stop();
}

#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'

#define COPROCESSOR_ACCESS (*(volatile uint32_t*)0xE000ED88)
#define FLOATS_ALLOWED (0xFU << 20)

void _start(void);

static void reset(void) {
  COPROCESSOR_ACCESS |= FLOATS_ALLOWED;
  _start();
}

static void on_fault(void) {
  puts("The processor has faulted.");
  exit(1);
}

/* _start moves to the stack that the simulator names. */
static uint64_t first_stack[32];

__attribute__((section(".sc_vectors"))) void* const sc_vectors[] = {
    first_stack + 32, reset, on_fault, on_fault, on_fault, on_fault, on_fault};

#endif
