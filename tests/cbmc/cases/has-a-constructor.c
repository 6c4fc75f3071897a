// Other analyzers build the argument with earlier calls. CBMC drops that part of the harness.
// seacoral: --entrypoint gauge_is_full
struct gauge {
  int level;
  int most;
};

void gauge_init(struct gauge *gauge, const int *most) {
  gauge->level = 0;
  gauge->most = *most;
}

int gauge_is_full(const struct gauge *gauge) { return gauge && gauge->level == gauge->most; }
