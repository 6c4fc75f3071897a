/* What each tool calls. It follows the harnesses, of which HARNESS names one. */
#if defined(IN_KLEE)
int main(void) {
  HARNESS();
  return 0;
}
#elif defined(IN_CBMC)
int main(void) {
  struct {
    unsigned char bytes[CBMC_BYTES];
  } any;
  __CPROVER_input("flat", any);
  memcpy(flat, any.bytes, sizeof flat);
  HARNESS();
  return 0;
}
#else
int LLVMFuzzerTestOneInput(const unsigned char* data, size_t size) {
  flat = data;
  flat_left = size;
  if (setjmp(rejected) == 0) HARNESS();
  while (block_count > 0) free(blocks[--block_count]);
  return 0;
}
#endif
