# Written by SeaCoral, and replaced on its next run.
#
#   make check          builds and runs the covering tests of every function
#   make check-target   does so with the target's own compiler, on its simulator
#   make findings       runs each finding's test under the sanitizers; FINDING=TEST runs one
#
# All obey CC, CFLAGS and -j, and always compile afresh. RUN goes before each program, as an
# emulator or a flashing script would. SUITES=FOLDER chooses the tests of one source.

@LISTS@

.PHONY: check check-target findings clean always nothing

# One function's failure must not hide the next one's.
check findings clean:
	@$(MAKE) --keep-going --no-print-directory $(if $(SUITES),joined/$@) $(UNITS:%=%.$@) nothing

check-target:
	$(if $(UNITS),$(error $(UNITS) has no suite for a target; run seacoral replay))
	@$(MAKE) --keep-going --no-print-directory joined/$@

nothing: ; @:

joined/%: always
	@$(MAKE) -f seacoral/support/programs.mk $* SUITES='$(SUITES)'

MAKE_UNIT = if [ -f $*/Makefile ]; then $(MAKE) -C $* $(1); else \
  echo "test-data/$*.toml has no suite; run seacoral replay" >&2; exit 1; fi

%.check: always
	+@$(call MAKE_UNIT,check)
%.findings: always
	+@$(call MAKE_UNIT,findings)
%.clean: always
	+@$(call MAKE_UNIT,clean)

# The suite of a function that was the only one here, and has not been written again since.
first.check first.findings first.clean: always
	@$(MAKE) -f first.mk $(@:first.%=%)
