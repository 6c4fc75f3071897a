#!/bin/sh
# usage: run.sh FUZZER [FLAG...]    Fuzzes from the seeds, and leaves them as they are.
set -eu
corpus=$(mktemp -d)
trap 'rm -rf "$corpus"' EXIT
"$@" -max_len=2048 -timeout=20 "$corpus" "$(dirname "$0")/seeds"
