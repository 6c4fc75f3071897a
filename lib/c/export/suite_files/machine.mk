# Sets programs.mk up for the programs of one MACHINE. FOR_MACHINE has the flags of every file,
# FOR_CODE more for those that are not the support code's, and FOR_LINK those of the linker.

OUT := build/$(MACHINE)
TESTS := $($(MACHINE).TESTS)
FINDINGS := $($(MACHINE).FINDINGS)
NAME := $($(MACHINE).name)
SIMULATOR := $($(MACHINE).simulator)
REWRITES := target_tokens
# The headers of the target's C library.
LIBC ?= $($(MACHINE).libc)

IS_GIVEN = $(if $(filter default undefined,$(origin $(1))),,yes)
BUILDS_FOR_HOST := $(filter $(shell uname -m)-%,$(shell $(CC) -dumpmachine 2>/dev/null))
MISSING = $(if $(shell command -v $(firstword $(1))),,$(error $(firstword $(1)) is missing; $(2)))

check-target: check

ifeq ($(and $($(MACHINE).host),$(BUILDS_FOR_HOST),$(filter-out check-target,$(MAKECMDGOALS))),)

# On the target, or its simulator. `make check` comes here too if the host cannot stand in for it.

$(if $(HOST_ONLY),$(error tests for $(NAME) cannot run on this host))

arm.package := gcc-arm-none-eabi and libnewlib-arm-none-eabi
arm.link := --specs=rdimon.specs -Wl,--no-enum-size-warning
arm.run := qemu-arm
arm.run_package := qemu-user

QEMU_SYSTEM := -display none -monitor none -serial none -semihosting -kernel

# The simulator's name, its board, and the address of that board's vector table.
define CORTEX_M
$(1).package := $(arm.package)
$(1).link := $(arm.link) -Wl,--undefined=sc_vectors,--section-start=.sc_vectors=$(3)0000000,-Ttext-segment=$(3)0010000
$(1).run := qemu-system-arm -M $(2) $(QEMU_SYSTEM)
$(1).run_package := qemu-system-arm
endef
$(eval $(call CORTEX_M,cortex-m7,mps2-an500,0x0))
$(eval $(call CORTEX_M,cortex-m33,mps2-an505,0x1))
$(eval $(call CORTEX_M,cortex-m55,mps3-an547,0x0))

riscv32.package := gcc-riscv64-unknown-elf and picolibc-riscv64-unknown-elf
riscv32.compile := --specs=picolibc.specs
riscv32.link := --oslib=semihost --crt0=semihost -Wl,--defsym=__flash=0x80000000,--defsym=__flash_size=0x400000 \
  -Wl,--defsym=__ram=0x80400000,--defsym=__ram_size=0x4000000,--defsym=__stack_size=0x400000
riscv32.run := qemu-system-riscv32 -M virt -bios none $(QEMU_SYSTEM)
riscv32.run_package := qemu-system-misc

# Most parts have too little memory for tests. The code still sees the registers of its own part.
AVR_PART ?= atmega1284p
avr.package := gcc-avr and avr-libc
avr.compile := -mmcu=$(AVR_PART)
avr.code := $(if $($(MACHINE).part),-U__AVR_$(shell echo $(AVR_PART) | tr a-z A-Z | sed s/MEGA/mega/)__ $($(MACHINE).part))
avr.link := -Wl,-u,vfprintf -lprintf_flt
avr.run := simavr -m $(AVR_PART)
avr.run_package := simavr

x86.package := libc6-dev-i386
x86.compile := -m32 -idirafter /usr/include/x86_64-linux-gnu
x86.run := env

ifeq ($(and $(call IS_GIVEN,CC),$(or $(filter x86,$(SIMULATOR)),$(if $(BUILDS_FOR_HOST),,yes))),)
override CC := $($(MACHINE).compiler)
endif
REWRITES += register_calls
FOR_MACHINE := -DSC_CROSS_BUILD -DSC_REAL=double $($(MACHINE).flags)
FOR_CODE := $(if $(LIBC),-isystem $(SUPPORT)/libc)

# With a way to run them and flags of the user's, the programs are for a board.
ifeq ($(and $(call IS_GIVEN,RUN),$(call IS_GIVEN,CFLAGS)$(call IS_GIVEN,LDFLAGS)),)
# Debian's libraries for RISC-V are chosen by the base instruction set alone.
FOR_MACHINE := $(foreach flag,$(filter-out -mmcu=%,$(FOR_MACHINE)),$(if $(filter -march=rv%,$(flag)),$(firstword $(subst _, ,$(flag))),$(flag)))
FOR_MACHINE += -DSC_ON_SIMULATOR $($(SIMULATOR).compile)
FOR_CODE += $($(SIMULATOR).code)
FOR_LINK := $($(SIMULATOR).link)
MACHINE_OBJECTS := $(SUPPORT)/on_simulator
RUN ?= $($(SIMULATOR).run)
endif
CFLAGS ?= $(if $(filter avr,$(SIMULATOR)),-Os,-g)
# From a program's scratch folder, since the path of this one may have any character.
LAUNCH = sh $(subst / ,/,$(patsubst %,../,$(subst /, ,$<)))$(SUPPORT)/run_on_target.sh $(RUN)

ifeq ($(MAKECMDGOALS),findings)
$(foreach program,$(FINDINGS),$(info skip $(program): no sanitizer runs on $(NAME); seacoral replay reproduces its findings))
FINDINGS :=
else ifneq ($(TESTS),)
$(if $(RUN),,$(error no simulator is known for $(NAME); give CC, and RUN with what runs a program there))
$(call MISSING,$(CC),$(if $(SIMULATOR),install $($(SIMULATOR).package) or )give CC)
$(call MISSING,$(RUN),$(if $(SIMULATOR),install $($(SIMULATOR).run_package) or )give RUN)
endif

else ifeq ($($(MACHINE).host),32)

# On the host, as a 32-bit program with the target's types, macros and headers. Debian keeps the
# kernel's headers in that folder.

FOR_MACHINE := -m32 -msse2 -mfpmath=sse -idirafter /usr/include/x86_64-linux-gnu -DSC_REAL=double
FOR_CODE := $($(MACHINE).likeness) -w
# For the 32-bit ASan, Clang exports every symbol, and so no code would be dropped.
FOR_LINK := -Wl,--no-export-dynamic
ifneq ($(LIBC),)
$(if $(wildcard $(LIBC)/stdio.h),,$(error $(LIBC) is missing; install the C library of $(NAME), or give LIBC))
FOR_CODE += -nostdinc -isystem $(SUPPORT)/libc -isystem $(shell $(CC) -print-file-name=include) -isystem $(LIBC)
endif

endif
