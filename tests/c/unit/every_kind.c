/* One input of each kind. The fixture adds the pointer rules. */
struct node {
  unsigned char* bytes;
  unsigned size : 3;
  struct node* next;
};

struct all {
  int* one;
  int* loose;
  const signed narrow : 5;
  _Bool flag : 1;
  enum { OFF = -1, ON = 1 } mode : 2;
  union {
    int* held;
    short number;
    struct {
      char low, high;
    };
  };
  char* text;
  struct node list;
  unsigned char count;
  char** words;
  long double* reals;
  __int128 wide;
  _Bool switches[2][2];
  float (*row)[2];
  void (*callback)(void);
};

struct all argument;
int table[3];
struct node spare = {0, 0, &spare};

int f(struct all all) {
  __builtin_memcpy(&argument, &all, sizeof all);
  spare.size = spare.size;
  return table[0];
}
