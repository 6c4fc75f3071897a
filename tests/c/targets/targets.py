#!/usr/bin/python3
"""Results are those of the user's microcontroller. Its compiler and its simulator judge them."""

import json
import re
import shutil
import unittest

from project import CLANG
from workplace import Workplace

HEADERS = "".join(f"#include <{name}.h>\n" for name in
                  ("limits", "math", "stddef", "stdint", "stdio", "stdlib", "string"))
CORTEX_M4 = "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16"
RISC_V = "riscv64-unknown-elf-gcc -march=rv32imc_zicsr -mabi=ilp32 --specs=picolibc.specs"
AVR = "avr-gcc -mmcu=atmega328p -Os -DF_CPU=16000000UL"
LATE = """int late(unsigned long now, unsigned long period) {
  if (now <= 0xFFFFFFFF && period <= 0xFFFFFFFF && now + period < now) return 1;
  return 0;
}
"""


class Target(Workplace):
    def generate(self, source, command, *flags, status=0):
        self.write("unit.c", source)
        self.write("compile_commands.json", json.dumps(
            [{"directory": ".", "file": "unit.c", "command": f"{command} -c unit.c"}]))
        said = self.seacoral("--compile-commands", ".", "--tools", "symex", "--time", "100",
                             "--output", "out", "--mutants-enable=false", *flags, status=status)
        self.assertNotIn("failed", said)
        return said

    def unit(self, name):
        (unit,) = [unit for unit in self.report()["units"] if unit["entrypoint"] == name]
        return unit

    def verdicts(self, name):
        return [label["verdict"] for label in self.unit(name)["labels"]]

    def faults(self, name):
        return [finding["kind"] for finding in self.unit(name)["findings"]]

    def make(self, *arguments, status=0):
        return self.expect(status, "make", "-s", "-C", "out", *arguments)

    def assert_passes(self, *arguments):
        said = self.make(*arguments)
        self.assertRegex(said, r"[1-9]\d* (passed|Tests)")
        self.assertNotIn("skip", said)

    def assert_results(self, command, head, table, *flags):
        """A row is an expression and its value on the target."""
        self.generate(HEADERS + head + "".join(
            f"long long f{i}(void) {{ return {text}; }}\n" for i, text in enumerate(table)),
            command, *flags)
        found = {text: re.findall(r"return == (-?\w+)", self.read(f"out/test-data/unit/f{i}.toml"))
                 for i, text in enumerate(table)}
        self.assertEqual({text: [int(one.rstrip("L"), 0) for one in values]
                          for text, values in found.items()},
                         {text: [value] for text, value in table.items()})


class Types(Target):
    LAYOUT = "struct node { char tag; double weight; struct node *next; };\nenum e { A, B };\n"

    def test_arm(self):
        self.assert_results(CORTEX_M4, self.LAYOUT, {
            "sizeof(struct node)": 24, "offsetof(struct node, next)": 16, "sizeof(enum e)": 1,
            "(char)200": 200, "~0UL": 2**32 - 1, "-1L < 1U": 0, "sizeof(long double)": 8,
            'strtol("99999999999", 0, 10)': 2**31 - 1, "__ARM_ARCH": 7,
            "_Generic((int32_t)0, long: 1, default: 0)": 1})
        self.assertEqual(self.report()["provenance"]["target"], "arm-none-eabi")
        for arguments in ["check", "CC=gcc"], ["check", f"CC={CLANG}"], ["check-target"]:
            self.assert_passes(*arguments)

    def test_risc_v(self):
        self.assert_results(RISC_V, self.LAYOUT, {
            "sizeof(struct node)": 24, "sizeof(enum e)": 4, "sizeof(long double)": 16,
            "__riscv_xlen": 32})
        self.assert_passes("check")
        self.assert_passes("check-target")

    def test_i386(self):
        self.assert_results("gcc -m32", self.LAYOUT,
                            {"sizeof(struct node)": 16, "(char)200": -56, "LONG_MAX": 2**31 - 1})
        self.assert_passes("check")
        self.assert_passes("check-target")

    def test_each_analyzer_sees_a_sum_wrap(self):
        for tool in "symex", "libfuzzer", "cbmc":
            with self.subTest(tool):
                self.generate(LATE, CORTEX_M4, "--tools", tool, "--clean-start", "--rte-time", "0",
                              "--libfuzzer-runs", "50000", "--output", tool)
                (unit,) = json.loads(self.read(f"{tool}/report.json"))["units"]
                verdicts = [label["verdict"] for label in unit["labels"]]
                self.assertEqual(verdicts.count("COVERED"), 4)

    def test_proofs_and_findings(self):
        self.generate(HEADERS + LATE + "long sum(int a) { return (long)a + 1; }\n"
                      "int kept(void) { int x = 7; uint32_t at = (uint32_t)&x; "
                      "return *(int *)at; }",
                      CORTEX_M4)
        self.assertEqual(self.verdicts("late").count("UNCOVERABLE"), 2)
        self.assertEqual((self.faults("sum"), self.faults("kept")),
                         (["signed-integer-overflow"], []))
        self.assertIn("reproduced test_sum_signed_integer", self.make("findings", f"CC={CLANG}"))

    def test_another_target_is_searched_anew(self):
        self.write("unit.c", LATE)
        self.configure("unit.c")
        self.seacoral()
        self.assertEqual(self.verdicts("late").count("COVERED"), 5)
        self.assertIn("give seacoral a --target", self.make("check-target", status=2))
        self.assertIn("arm-none-eabi", self.seacoral("--target", "arm-none-eabi"))
        self.assertEqual(self.verdicts("late").count("UNCOVERABLE"), 2)


class Avr(Target):
    def test_arithmetic_and_the_c_library(self):
        head = ("static volatile double two = 2;\nstruct bits { unsigned a : 7, b : 7; };\n"
                "static const struct odd { char tag; short value; } odd = {1, 7};\n"
                "static short at(const short *place) { return *place; }\n"
                "static int printed(void) {\n  char text[24];\n"
                '  return sprintf(text, "%d %u %ld", -1, -1, 70000L);\n}\n')
        self.assert_results(AVR, head, {
            "200 * 1000u": 3392, "(uint16_t)1 - 2": 65535, "(size_t)-1": 65535, "INT_MAX": 32767,
            "(double)16777217 * (two - 1)": 16777216, "pow(two, 10) + 0.5": 1024,
            "sizeof(struct bits)": 2, 'atoi("123")': 123, "printed()": 14,
            "sizeof odd + at(&odd.value)": 10})
        self.assert_passes("check-target")

    def test_an_int_overflows_at_16_bits(self):
        source = "int area(unsigned char w, unsigned char h) { return w * h; }\n" \
                 "int near(double x) { if (x > 2.5 && x < 2.6) return 1; return 0; }\n"
        self.generate(source, AVR, "--tools", "libfuzzer,symex,coral", "--libfuzzer-runs", "9000")
        self.assertEqual(self.faults("area"), ["signed-integer-overflow"])
        self.assertEqual(set(self.verdicts("near")), {"COVERED"})
        self.assert_passes("check")

    def test_registers_flash_and_interrupts(self):
        source = """#include <avr/interrupt.h>
#include <avr/pgmspace.h>
#include <util/atomic.h>
#include <util/delay.h>
static const uint8_t steps[] PROGMEM = {3, 5};
static volatile uint8_t ticks;
ISR(TIMER0_OVF_vect) { if (ticks < 9) ticks++; }
void blink(void) {
  loop_until_bit_is_set(UCSR0A, UDRE0);
  if (PINB & _BV(PB0)) PORTB |= _BV(PB5); else PORTB = PORTB & ~_BV(PB5);
  _delay_ms(1000);
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) OCR1A = 300 + pgm_read_byte(&steps[ticks & 1]);
}
"""
        self.generate(source, AVR)
        self.assertEqual(set(self.verdicts("blink") + self.verdicts("__vector_16")), {"COVERED"})
        self.assert_passes("check-target")
        self.edit("unit.c", "|= _BV(PB5)", "|= _BV(PB4)")
        self.assertIn("the register at 0x00000025 was given", self.make("check-target", status=2))

    def test_the_runner_fits_8_kb(self):
        self.generate("#include <avr/io.h>\nint read(void);\n"
                      "void f(void) { if (read() > 3) PORTB = 1; }\n", AVR)
        self.assert_passes("check-target", "AVR_PART=atmega1280")


class Hardware(Target):
    def test_registers_run_on_the_host_and_are_followed_or_skipped_on_the_simulator(self):
        self.generate(HEADERS + """#define STATUS (*((volatile uint32_t *)0x40001000))
#define UART ((struct uart *)0xE0001000)
struct uart { volatile uint32_t flags, data; };
int plain(void) { if (STATUS & 4) return STATUS++; return 0; }
void in_struct(void) { UART->data = UART->flags; }
""", CORTEX_M4)
        self.assert_passes("check")
        said = self.make("check-target")
        self.assertIn("2 passed, 0 failed, 1 skipped", said)
        self.assertIn("skip test_in_struct", said)

    def test_assembly_is_a_stub_whose_outputs_are_inputs(self):
        self.generate("""static inline unsigned mask(void) {
  unsigned bits;
  __asm volatile("mrs %0, primask" : "=r"(bits) : : "memory");
  return bits;
}
int is_masked(void) { __asm volatile("dsb"); if (mask() == 77) return 1; return 0; }
__attribute__((naked)) int raw(void) { __asm("mov r0, #1\\n bx lr"); }
__attribute__((interrupt("IRQ"))) void handler(void) { if (raw() > 5) __asm("wfi"); }
""", CORTEX_M4)
        self.assertEqual(set(self.verdicts("is_masked") + self.verdicts("handler")), {"COVERED"})
        self.assert_passes("check")
        self.assert_passes("check-target")

    @unittest.skipUnless(shutil.which("frama-c"), "it needs Frama-C")
    def test_assembly_leaves_proofs_about_what_it_cannot_write(self):
        self.generate("int state;\nint f(unsigned char byte) {\n  state = 1;\n"
                      '  __asm volatile("svc 0" : : : "memory");\n'
                      "  if (byte > 300) return 1;\n  if (state == 2) return 2;\n  return 0;\n}\n",
                      CORTEX_M4, "--tools", "symex,luncov", "--luncov-plugins", "eva")
        self.assertEqual(self.verdicts("f"), ["UNCOVERABLE", "COVERED", "UNKNOWN", "COVERED"])

    def test_a_call_into_a_rom_is_no_defect(self):
        self.generate("static void (*const rom)(void) = (void (*)(void))0x1FFF1FF1;\n"
                      "void f(void) { rom(); }\n", CORTEX_M4, "--tools", "libfuzzer",
                      "--libfuzzer-runs", "100")
        self.assertEqual([one["grade"] for one in self.unit("f")["findings"]], ["PRECONDITION"])


class Vendors(Target):
    BRANCH = "int f(int x) { if (x > 3) return g(x); return 0; }\n"

    def assert_reads(self, command, head, *goals):
        self.generate(HEADERS + head + self.BRANCH, command)
        self.assertEqual(self.verdicts("f"), ["COVERED", "COVERED"])
        for goal in goals:
            self.assert_passes(goal)

    def test_as_stm32cubemx_writes_it(self):
        self.assert_reads(
            CORTEX_M4 + " -std=gnu11 -g3 -O0 -fstack-usage -fcyclomatic-complexity -MMD -MP "
            '-MF"unit.d" --specs=nano.specs', """#include <errno.h>
#include <sys/stat.h>
#ifndef __weak
#define __weak __attribute__((weak))
#endif
register char *stack_top asm("sp");
void Default_Handler(void) {}
void NMI_Handler(void) __attribute__((weak, alias("Default_Handler")));
__attribute__((section(".isr_vector"))) void (*const vectors[])(void) = {NMI_Handler};
__weak int _fstat(int file, struct stat *st) { st->st_mode = S_IFCHR; errno = EINVAL; return -1; }
#define SSAT(value, bits) __extension__ ({ int32_t out, in = (value); \\
  __asm volatile("ssat %0, %1, %2" : "=r"(out) : "I"(bits), "r"(in) : "cc"); out; })
__attribute__((always_inline)) static inline uint32_t exclusive(volatile uint32_t *at) {
  uint32_t value;
  __asm volatile("ldrex %0, %1" : "=r"(value) : "Q"(*at));
  return value;
}
static int g(int x) {
  uint32_t word = 1;
  return (SSAT(x, 8) ^ exclusive(&word) ^ __builtin_arm_get_fpscr()) + (stack_top == 0);
}
""", "check", "check-target")

    def test_as_esp_idf_builds_it(self):
        self.assert_reads(
            "xtensa-esp32-elf-gcc -mlongcalls -Wno-frame-address -fno-builtin-memcpy -gdwarf-4 -Og "
            "-fno-shrink-wrap -fstrict-volatile-bitfields -fno-jump-tables -std=gnu17 "
            "-fno-tree-switch-conversion -mtext-section-literals", """#ifndef __XTENSA__
#error not for this chip
#endif
_Static_assert(sizeof(long) == 4, "");
__attribute__((section(".iram1." "3"), optimize("-O3"))) static int g(int x) {
  unsigned now;
  asm volatile("rsr %0, ccount" : "=a"(now));
  return now > x;
}
""", "check")
        self.assertIn("no simulator is known", self.make("check-target", status=2))

    def test_as_zephyr_builds_it(self):
        self.write("types.h", "#undef __INT32_TYPE__\n#define __INT32_TYPE__ int\n")
        self.assert_reads(
            "arm-zephyr-eabi-gcc -fno-strict-aliasing -Os -imacros types.h "
            "-fno-printf-return-value "
            "-fno-common -mcpu=cortex-m33 -mthumb -mabi=aapcs -mfp16-format=ieee -mtp=soft "
            "-fno-pic -fno-pie -ftls-model=local-exec --param=min-pagesize=0 -fno-defer-pop "
            "-std=c99 -ffreestanding", """
static const int entry __attribute__((section("." "z_init" "." "POST"), used, aligned(4))) = 1;
__asm__(".globl offset\\n.equ offset, 4");
static int g(int x) {
  register uint32_t first __asm__("r0") = x;
  __asm__ volatile("svc %[id]\\n" : "=r"(first) : [id] "i"(3), "r"(first) : "r8", "memory", "ip");
  return first & 1;
}
""", "check", "check-target")

    def test_iar_s_keywords(self):
        command = "iccarm --cpu=Cortex-M4 -e --endian=little -Ohs"
        self.assert_results(command, "__packed struct frame { char tag; int length; };\n"
                            "__no_init static int kept;\n__weak __ramfunc void hook(void) {}\n",
                            {"sizeof(struct frame)": 5})
        self.assert_passes("check-target")
        said = self.generate("\nint status @ 0x4000;\nint f(void) { return status; }\n", command,
                             status=2)
        self.assertRegex(said, r"unit.c:2:.*cannot honour `@'")


class Running(Target):
    SOURCE = "float f(float x) { if (x > 3) return x / 2; return 0; }\n"

    def test_each_cortex_m_has_a_simulator(self):
        for processor in "m0", "m7 -mfloat-abi=hard", "m33", "m55 -mfloat-abi=hard":
            with self.subTest(processor):
                self.generate(self.SOURCE, f"arm-none-eabi-gcc -mthumb -mcpu=cortex-{processor}")
                self.assert_passes("check-target")

    def test_it_fails_when_a_test_does_or_the_program_stops(self):
        for command in CORTEX_M4, RISC_V, AVR:
            for new, words in ("x / 4", "1 failed"), ("(__builtin_trap(), 0)", "stopped or hung"):
                with self.subTest(command=command, new=new):
                    self.enter(f"{len(command)} {len(new)}")
                    self.generate(self.SOURCE, command)
                    self.edit("unit.c", "x / 2", new)
                    self.assertIn(words, self.make("check-target", status=2))

    def test_a_board_is_reached_through_run(self):
        self.generate(self.SOURCE, "arm-none-eabi-gcc")
        flash = """RUN=sh -c 'echo flashing; qemu-arm "$$0"'"""
        said = self.make("check-target", flash, "LDFLAGS=--specs=rdimon.specs")
        self.assertRegex(said, r"(?s)flashing.*2 passed")
        self.assertIn("install qemu-user", self.make("check-target", "RUN=no-such", status=2))

    def test_line_coverage_is_measured_with_the_target_s_types(self):
        self.generate(LATE + 'void idle(void) {\n  __asm("wfi");\n}\n', CORTEX_M4, "--lcov-enable")
        self.assertIn("LH:7", next(self.folder.glob("out/lcov/*.info")).read_text())


class OtherMachines(Target):
    def test_msp430(self):
        self.assert_results("msp430-elf-gcc -mmcu=msp430g2553",
                            "__attribute__((interrupt(2))) void handler(void) {}\n",
                            {"200 * 1000u": 3392, "sizeof(double)": 8, "SIZE_MAX": 65535})

    def test_a_test_comp_task_has_the_data_model_that_it_states(self):
        self.write("task.c", "long __VERIFIER_nondet_long(void);\nint main(void) {\n"
                   "  if (__VERIFIER_nondet_long() > 2147483647LL) return 1;\n  return 0;\n}\n")
        self.write("goal.prp", "COVER( init(main()), FQL(COVER EDGES(@DECISIONEDGE)) )\n")
        for model, is_covered in ("ILP32", False), ("LP64", True):
            self.write("task.yml", f"input_files: task.c\noptions:\n  data_model: {model}\n")
            self.seacoral("task.c", "--test-comp", "goal.prp", "--tools", "symex",
                          "--output", model)
            (unit,) = json.loads(self.read(f"{model}/report.json"))["units"]
            self.assertEqual(unit["labels"][0]["verdict"] == "COVERED", is_covered)


if __name__ == "__main__":
    unittest.main()
