/* What Process and the seacoral-launch helper agree on. */
#ifndef SEACORAL_LIB_SUPPORT_LAUNCH_H_
#define SEACORAL_LIB_SUPPORT_LAUNCH_H_

/* The helper's descriptors. It ends the child as soon as the lifeline closes. */
enum { SC_LAUNCH_CHANNEL = 3, SC_LAUNCH_LIFELINE = 4 };

/* A contained program with more processes and threads than this is ended. */
enum { SC_LAUNCH_MOST_TASKS = 256 };

/* Bytes that the holder may send on it. */
enum { SC_LAUNCH_PAUSE = 'p', SC_LAUNCH_RESUME = 'r' };

/* Sent on the lifeline once when the program has started or failed to, and once when it ends. */
struct sc_launch_report {
  int start_error; /* An errno. */
  int wait_status;
  int out_of_memory;
  int out_of_tasks;
};

#endif /* SEACORAL_LIB_SUPPORT_LAUNCH_H_ */
