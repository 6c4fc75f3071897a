// seacoral: --entrypoint is_wide --eacsl
// says: no contract is checked: Frama-C cannot read the sources: unreadable.c:6:

//@ ensures \result == 7;
int is_wide(long value) {
  const __int128 narrow = 5;
  return value > narrow ? 1 : 0;
}
