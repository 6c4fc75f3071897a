// seacoral: --compile-commands compile_commands.json --entrypoint f
// The flag only tunes the code that gcc makes, and Clang does not know it.
int f(int x) {
  if (x > 3) return 1;
  return 0;
}
