struct meter {
  int total, limit;
};

int read_step(void);

void meter_init(struct meter* meter, int limit) {
  meter->total = 0;
  meter->limit = limit;
}

int meter_poll(struct meter* meter, int parts) {
  meter->total = read_step() & 255;
  if (meter->total > meter->limit) return 2;
  return 100 / parts;
}
