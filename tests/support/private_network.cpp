#include "tests/support/private_network.hpp"

#include <array>
#include <cerrno>
#include <cstddef>
#include <thread>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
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

void without_ipv6(const std::function<void()>& work) {
  std::jthread{[&] {
    std::array<sock_filter, 6> steps{
        {{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
         {BPF_JMP | BPF_JEQ, 0, 3, SYS_socket},
         {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, args)},
         {BPF_JMP | BPF_JEQ, 0, 1, AF_INET6},
         {BPF_RET, 0, 0, SECCOMP_RET_ERRNO | EAFNOSUPPORT},
         {BPF_RET, 0, 0, SECCOMP_RET_ALLOW}}};
    const sock_fprog filter{steps.size(), steps.data()};
    ASSERT_EQ(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
    ASSERT_EQ(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), 0);
    EXPECT_NO_THROW(work());
  }};
}

}  // namespace fracas
