# shellcheck shell=sh disable=SC2034,SC2065 # It sees neither into eval nor past `test`.
# Written by SeaCoral: the steps that build and run one of your own tests.
set -e

# begin NAME PROJECT_FOLDER
begin() {
  top=$PWD/..
  build=$PWD/build/$1
  count=10000
  rm -rf "$build"
  mkdir -p "$build/scratch"
  cd "$2"
}

# The variables hold shell text, as they do for make.
compiler() {
  eval "${CC:-cc} $CFLAGS" '"$@"'
}

# compile SOURCE FLAG...
compile() {
  source=$1
  shift
  count=$((count + 1))
  eval compiler "$CPPFLAGS" '-ffunction-sections -fdata-sections -ffp-contract=off "$@"' \
    '-I"$top" -x c -c "$source" -o "$build/$count.o"'
}

# link FLAG...
link() {
  eval compiler "$LDFLAGS" '-Wl,--gc-sections "$build"/*.o -o "$build/test" "$@"' "$LDLIBS" -lm
}

# run SOURCE. As under SeaCoral, it runs in a folder of links to what the project's holds.
run() {
  find "$PWD/." ! -name . -prune -exec ln -s -t "$build/scratch" {} +
  cd "$build/scratch"
  if ../test </dev/null >../output 2>&1; then
    printf 'ok   %s\n' "$1"
  else
    printf 'FAIL %s\n' "$1"
    cat ../output
    exit 1
  fi
}
