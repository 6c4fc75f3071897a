/* Work for a fuzzer and a solver, with one defect and one dead branch. */
struct link {
  int state;
  unsigned sum;
};

int step(struct link* link, unsigned char kind, unsigned word) {
  if (!link) return -1;
  if (kind > 200 && kind < 100) return -2;
  switch (link->state) {
    case 0:
      if (word * 2654435761U == 0x12345678) link->state = 1;
      break;
    case 1:
      for (int i = 0; i < (kind & 7); i++) link->sum += word >> i;
      if (link->sum == 0xC0FFEE) link->state = 2;
      break;
    case 2:
      return 1000 / (kind - 9);
    default:
      link->state = 0;
  }
  return link->state;
}
