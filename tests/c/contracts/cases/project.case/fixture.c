extern int pushes;

void set_up(void) { pushes = 0; }
