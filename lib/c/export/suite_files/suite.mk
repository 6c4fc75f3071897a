# Written by SeaCoral, and replaced on its next run.
#
#   make check      builds and runs the covering tests
#   make findings   runs each finding's test under the sanitizers
#
# Both obey CC and CFLAGS, and always compile afresh. RUN goes before each program, as an emulator
# or a flashing script would.

CFLAGS ?= -g
HASH := \#

# Where the folder seacoral is.
TOP := @TOP@
TESTS := @TESTS@
FINDINGS := @FINDINGS@
# The other sources, each behind a file that includes it.
SOURCES := @SOURCES@
SOURCE_FLAGS := @SOURCE_FLAGS@
LIBRARIES := @LIBRARIES@
# Functions that stubs replace even for the callers in their own file.
REPLACED := @REPLACED@
SUPPORT := @SUPPORT@
SUPPORT_FLAGS := @SUPPORT_FLAGS@
# What runs the covering tests.
RUNNER := @RUNNER@
build/check/%: RUNNER_LIBRARIES := @RUNNER_LIBRARIES@

# Code that no test reaches is dropped, so what it calls need not exist.
COMPILE = $(CC) -ffunction-sections -fdata-sections -ffp-contract=off $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--gc-sections,--wrap=free,--wrap=realloc
OBJECTS := $(SOURCES:=.o) $(SUPPORT:=.o)

build/check/seacoral/main_unity.o: SUPPORT_FLAGS += -I'$(UNITY_DIR)/src' -I'$(UNITY_DIR)/.'
build/findings/%: SANITIZE := -O0 -g -fsanitize=address,undefined,float-cast-overflow \
  -fno-sanitize=nonnull-attribute -ftrivial-auto-var-init=pattern -fno-omit-frame-pointer

.PHONY: check findings clean always
.SECONDARY:

check: $(TESTS:%=build/check/%)
findings: $(FINDINGS:%=build/findings/%)
check findings:
	@rm -rf build/scratch && mkdir -p build/scratch && cd build/scratch && status=0 && \
	  for program in $^; do $(RUN) ../../$$program </dev/null || status=1; done && exit $$status

define RULES
build/$(1)/seacoral/%.o: $(TOP)/seacoral/%.c always
	@mkdir -p $$(@D)
	$$(COMPILE) $$(SUPPORT_FLAGS) -c $$< -o $$@

build/$(1)/seacoral/%.o: $(TOP)/seacoral/%.cc always
	@mkdir -p $$(@D)
	$$(CXX) $$(CPPFLAGS) $$(CXXFLAGS) -c $$< -o $$@

build/$(1)/%.o: %.c always
	@mkdir -p $$(@D)
ifeq ($(REPLACED),)
	$$(COMPILE) $$(SANITIZE) $$(SOURCE_FLAGS) -I$(TOP) -c $$< -o $$@
else
	$$(COMPILE) $$(SANITIZE) $$(SOURCE_FLAGS) -I$(TOP) -E $$< -o $$@.whole
	awk -v names='$(REPLACED)' -f $(TOP)/seacoral/replace.awk $$@.whole > $$@.c
	$$(COMPILE) $$(SANITIZE) $$(SOURCE_FLAGS) -w -c $$@.c -o $$@
endif

$(2:%=build/$(1)/%): %: %.o $(OBJECTS:%=build/$(1)/%) $(3:%=build/$(1)/%.o)
	$$(LINK) $$(SANITIZE) $$^ -o $$@ $$(LIBRARIES) $$(RUNNER_LIBRARIES) $$(LDLIBS) -lm
endef

$(eval $(call RULES,check,$(TESTS),$(RUNNER)))
$(eval $(call RULES,findings,$(FINDINGS),seacoral/main seacoral/run_forked))

clean:
	rm -rf build
