/* A server's end of its channel. Each call says whether all the bytes went through. */
#ifndef SEACORAL_LIB_C_RUNTIME_CHANNEL_H_
#define SEACORAL_LIB_C_RUNTIME_CHANNEL_H_

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

static inline int sc_receive(int channel, void* to, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = read(channel, (char*)to + done, size - done);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return 0;
    done += count;
  }
  return 1;
}

static inline int sc_transmit(int channel, const void* from, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = send(channel, (const char*)from + done, size - done, MSG_NOSIGNAL);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return 0;
    done += count;
  }
  return 1;
}

#endif /* SEACORAL_LIB_C_RUNTIME_CHANNEL_H_ */
