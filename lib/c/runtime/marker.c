/* Compiled twice, and linked just before and just after the user's objects, so that all their
 * variables, static locals too, lie between the two sets of marks. */
#define JOIN(a, b) a##b
#define MARK(name, side) JOIN(name, side)

long MARK(sc_data_, SIDE) = 1;
long MARK(sc_bss_, SIDE);
_Thread_local long MARK(sc_thread_data_, SIDE) = 1;
_Thread_local long MARK(sc_thread_bss_, SIDE);
