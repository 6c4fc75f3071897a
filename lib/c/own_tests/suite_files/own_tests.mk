# Written by SeaCoral, and replaced on its next run.
#
#   make check   builds and runs those of your own tests whose coverage was counted
#
# It obeys CC and CFLAGS, and always compiles afresh.

CFLAGS ?= -g
export CC CPPFLAGS CFLAGS LDFLAGS LDLIBS

.PHONY: check clean

check:
	@status=0; for script in test-*.sh; do sh $$script || status=1; done; exit $$status

clean:
	rm -rf build
