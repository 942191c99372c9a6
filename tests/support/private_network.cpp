#include "tests/support/private_network.hpp"

#include <fcntl.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace fracas {

PrivateNetwork::PrivateNetwork()
    : original_(open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC)),
      entered_(unshare(CLONE_NEWNET) == 0) {
  if (!entered_) return;
  const int handle = socket(AF_INET, SOCK_DGRAM, 0);
  ifreq loopback{.ifr_ifrn = {"lo"}, .ifr_ifru = {.ifru_flags = IFF_UP}};
  ioctl(handle, SIOCSIFFLAGS, &loopback);
  close(handle);
}

PrivateNetwork::~PrivateNetwork() {
  if (entered_) setns(original_, CLONE_NEWNET);
  close(original_);
}

}  // namespace fracas
