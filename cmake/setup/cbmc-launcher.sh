#!/bin/sh
# Starts the CBMC that setup-cbmc.sh unpacked, through the loader of the libc that came with it.
root=$(dirname "$(readlink -f "$0")")/../cbmc
for loader in "$root"/usr/lib/*/ld-linux*.so.*; do break; done
exec "$loader" --library-path "${loader%/*}:$root/usr/lib" "$root/usr/bin/cbmc" "$@"
