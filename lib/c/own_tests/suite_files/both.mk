# Written by SeaCoral, and replaced on its next run.
#
# The generated tests cover only what your own leave, so `make check` runs both.
# `make -f Makefile check` runs the generated ones alone.

include Makefile

.PHONY: check-own-tests clean-own-tests

check: | check-own-tests
clean: | clean-own-tests

check-own-tests clean-own-tests:
	@$(MAKE) --no-print-directory -C own-tests $(@:%-own-tests=%)
