/* A back end for running labelled text in tests. driver.c has its functions. */
#ifndef SEACORAL_TESTS_C_PROGRAM_BACKEND_H_
#define SEACORAL_TESTS_C_PROGRAM_BACKEND_H_

void test_hit(unsigned site);
void test_note(const char* text);
double test_operand(const char* side, double value);
int test_within(const void* base, long offset);
int test_readable(const void* base, long offset, unsigned long size, unsigned long alignment);

#define SC_HIT(label) test_hit(label)
#define SC_VARIES test_note("varies")
#define SC_WITHIN(base, index, size) test_within(base, (index) * (size))
#define SC_READABLE(base, offset, size, alignment) test_readable(base, offset, size, alignment)
#define SC_SETTLED(base, offset, size, alignment) test_readable(base, offset, size, alignment)
#define SC_MAY_FAULT(base, index, stride, offset, size, alignment, writes) \
  (!test_within((const void*)((unsigned long)(base) + (index) * (stride) + (offset)), size))

#ifdef TEST_OPERANDS
#define SC_LEFT(site, kind) test_operand(#kind,
#define SC_RIGHT(site, kind, relation) test_operand(#relation,
#define SC_OPERAND_END )
#endif

#endif /* SEACORAL_TESTS_C_PROGRAM_BACKEND_H_ */
