# Builds and runs the programs of the folders in SUITES. It runs in the output folder.
#
# Each folder's suite.mk adds to TESTS and FINDINGS. For a file NAME.c it may set NAME.flags and
# NAME.replaced, and for a program also NAME.objects and NAME.libraries.

CFLAGS ?= -g
HASH := \#
SUPPORT := seacoral/support

.PHONY: check findings clean always
.SECONDARY:
.SECONDEXPANSION:
check:

include $(sort $(SUITES:=/suite.mk))

# Code that no test reaches is dropped, so what it calls need not exist. An optimizer would drop or
# merge allocations, and so change which one is to fail.
COMMON = -ffunction-sections -fdata-sections -ffp-contract=off -DSC_WITH_MAIN -I. -I$(SUPPORT) \
  $(addprefix -fno-builtin-,malloc calloc realloc aligned_alloc strdup strndup free) \
  $(if $(UNITY_DIR),-I'$(UNITY_DIR)/src' -I'$(UNITY_DIR)/.') $(CPPFLAGS)
COMPILE = $(CC) $(COMMON) $(CFLAGS) $(SANITIZE) $($*.flags)

build/findings/%: SANITIZE := -O0 -g -fsanitize=address,undefined,float-cast-overflow \
  -fno-sanitize=nonnull-attribute -ftrivial-auto-var-init=pattern -fno-omit-frame-pointer
build/findings/$(SUPPORT)/%: SANITIZE := -fno-omit-frame-pointer

check: $(TESTS:%=build/check/%.run)
findings: $(FINDINGS:%=build/findings/%.run)

build/%.run: build/% always
	@rm -rf $<.scratch && mkdir $<.scratch && cd $<.scratch && $(RUN) ../$(<F) </dev/null

# A stub takes the place of each replaced function, even for the callers in its own file.
define COMPILE_REPLACING
$(COMPILE) -E $< -o $@.whole
awk -v names='$($*.replaced)' -f $(SUPPORT)/replace.awk $@.whole > $@.c
$(COMPILE) -w -c $@.c -o $@
endef

define RULES
build/$(1)/%.o: %.c always
	@mkdir -p $$(@D)
	$$(if $$($$*.replaced),$$(COMPILE_REPLACING),$$(COMPILE) -c $$< -o $$@)

build/$(1)/%.o: %.cc always
	@mkdir -p $$(@D)
	$$(CXX) $$(COMMON) $$(CXXFLAGS) $$($$*.flags) -c $$< -o $$@

$(2:%=build/$(1)/%): build/$(1)/%: build/$(1)/%.o \
    $$$$(addprefix build/$(1)/,$$$$(addsuffix .o,$$$$($$$$*.objects)))
	$$(CC) $$(CFLAGS) $$(LDFLAGS) $$(SANITIZE) -Wl,--gc-sections $$^ -o $$@ $$($$*.libraries) $$(LDLIBS) -lm
endef

$(eval $(call RULES,check,$(TESTS)))
$(eval $(call RULES,findings,$(FINDINGS)))

clean:
	rm -rf build
