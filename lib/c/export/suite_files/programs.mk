# Builds and runs the programs of the folders in SUITES. It runs in the output folder.
#
# Each folder's suite.mk adds to TESTS and FINDINGS. For a file NAME.c it may set NAME.flags,
# NAME.replaced and NAME.rewritten, and for a program also NAME.objects and NAME.libraries. The
# programs for each of MACHINES are made by a run of their own, which machine.mk sets up.

HASH := \#
SUPPORT := seacoral/support
OUT := build

.PHONY: check check-target findings clean always
.SECONDARY:
.SECONDEXPANSION:

check:

include $(sort $(SUITES:=/suite.mk))

ifdef MACHINE
include $(SUPPORT)/machine.mk
else
check check-target findings: $$(addprefix machine/$$@/,$(sort $(MACHINES)))

machine/%: always
	@$(MAKE) -f $(SUPPORT)/programs.mk $(*D) MACHINE=$(*F)

check-target:
	$(if $(MACHINES),,$(if $(TESTS)$(FINDINGS),$(error these tests are for the host; give seacoral a --target)))
endif

CFLAGS ?= -g

# Code that no test reaches is dropped, so what it calls need not exist. An optimizer would drop or
# merge allocations, and so change which one is to fail.
COMMON = -ffunction-sections -fdata-sections -ffp-contract=off -DSC_WITH_MAIN -I. -I$(SUPPORT) \
  $(addprefix -fno-builtin-,malloc calloc realloc aligned_alloc strdup strndup free) \
  $(if $(UNITY_DIR),-I'$(UNITY_DIR)/src' -I'$(UNITY_DIR)/.') $(CPPFLAGS)
COMPILE = $(CC) $(COMMON) $(FOR_MACHINE) $(if $(filter $(SUPPORT)/%,$*),,$(FOR_CODE)) $(CFLAGS) \
  $(SANITIZE) $($*.flags)

$(OUT)/findings/%: SANITIZE := -O0 -g -fsanitize=address,undefined,float-cast-overflow \
  -fno-sanitize=nonnull-attribute -ftrivial-auto-var-init=pattern -fno-omit-frame-pointer
$(OUT)/findings/$(SUPPORT)/%: SANITIZE := -fno-omit-frame-pointer

check: $(TESTS:%=$(OUT)/check/%.run)
ifdef FINDING
WITH_FINDING := $(basename $(shell grep -lsw -e '$(FINDING)' $(SUITES:=/findings_*.c) </dev/null))
$(if $(WITH_FINDING),,$(error no finding has the test $(FINDING)))
FINDINGS := $(filter $(WITH_FINDING),$(FINDINGS))
endif
findings: $(FINDINGS:%=$(OUT)/findings/%.run)

LAUNCH ?= $(RUN)

$(OUT)/%.run: $(OUT)/% always
	@rm -rf $<.scratch && mkdir $<.scratch && cd $<.scratch && $(LAUNCH) ../$(<F) $(FINDING) </dev/null

# A stub takes the place of each replaced function, even for the callers in its own file, and of the
# assembly of another machine.
define COMPILE_COPY
$(COMPILE) -E $< -o $@.whole
cat $@.whole $(if $($*.rewritten),$(REWRITES:%=| awk -f $(SUPPORT)/tokens.awk -f $(SUPPORT)/%.awk)) \
  $(if $($*.replaced),| awk -v names='$($*.replaced)' -f $(SUPPORT)/replace.awk) > $@.c
$(COMPILE) -w $(if $(MACHINE),-x cpp-output) -c $@.c -o $@
endef

define RULES
$(OUT)/$(1)/%.o: %.c always
	@mkdir -p $$(@D)
	$$(if $$($$*.replaced)$$($$*.rewritten),$$(COMPILE_COPY),$$(COMPILE) -c $$< -o $$@)

$(OUT)/$(1)/%.o: %.cc always
	@mkdir -p $$(@D)
	$$(CXX) $$(COMMON) $$(CXXFLAGS) $$($$*.flags) -c $$< -o $$@

$(2:%=$(OUT)/$(1)/%): $(OUT)/$(1)/%: $(OUT)/$(1)/%.o \
    $$$$(addprefix $(OUT)/$(1)/,$$$$(addsuffix .o,$$$$($$$$*.objects) $(MACHINE_OBJECTS)))
	$$(CC) $$(FOR_MACHINE) $$(FOR_LINK) $$(CFLAGS) $$(LDFLAGS) $$(SANITIZE) -Wl,--gc-sections $$^ -o $$@ \
	  $$($$*.libraries) $$(LDLIBS) -lm
endef
$(eval $(call RULES,check,$(TESTS)))
$(eval $(call RULES,findings,$(FINDINGS)))

clean:
	rm -rf build
