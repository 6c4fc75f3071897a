/* 0x7E, a length, the bytes, their sum. */
int is_valid(const unsigned char *frame, unsigned size) {
  unsigned char sum = 0;
  if (size < 3 || frame[0] != 0x7E) return 0;
  unsigned length = frame[1];
  if (length + 2 > size) return 0;
  for (unsigned i = 0; i < length; i++)
    sum += frame[2 + i];
  return sum == frame[2 + length];
}
