// KLEE runs vector operations only once it has split them.
// seacoral: --entrypoint masked
typedef int quad __attribute__((vector_size(16)));

int masked(int x) {
  const quad lanes = (quad){x, 1, 2, 3} & (quad){0xF0, 0, 0, 0};
  return lanes[0] == 0x50 ? 1 : 0;
}
