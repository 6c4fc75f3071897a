struct part {
  const char *text;
  struct part *next;
};

struct request {
  const unsigned short *codes;
  unsigned kind : 3;
  int count;
  union {
    char tag;
    long number;
  } id;
  struct part *parts;
};

extern unsigned salt;

unsigned digest(const struct request *request);
int login(register const struct request *request, unsigned char action);
