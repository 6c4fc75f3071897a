#!/bin/sh
# Runs its arguments if CBMC is installed, and otherwise has CTest report the test as skipped.
if command -v cbmc >/dev/null || [ -x "${XDG_DATA_HOME:-$HOME/.local/share}/seacoral/bin/cbmc" ]; then
  exec "$@"
fi
echo "cbmc is not installed; make extras gets it"
exit 77
