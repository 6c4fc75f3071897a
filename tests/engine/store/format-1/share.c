/* The source of the store beside it. */
int share(int total, int parts) {
  if (total < 0 && total > 9) return -1;
  return parts > 100 ? 0 : total / parts;
}
