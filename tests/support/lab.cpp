#include "tests/support/lab.hpp"

#include <algorithm>
#include <stdexcept>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include "tests/support/process.hpp"

namespace fracas {
namespace {

Descriptor own_namespace() {
  return Descriptor{open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC)};
}

}  // namespace

LabNode::LabNode() {
  std::thread{[this] {
    if (unshare(CLONE_NEWNET) == 0) namespace_ = own_namespace();
  }}.join();
  // Link-local addresses are usable at once, and a bridge's traffic meets no rule of its router.
  shell(R"(ip link set lo up; cd /proc/sys/net; echo 1 > ipv4/ip_forward
           for file in ipv6/conf/*/accept_dad bridge/bridge-nf-call-ip*; do [ ! -e $file ] || echo 0 > $file; done)");
}

LabNode::Visit::Visit(const LabNode& node) : origin_(own_namespace()) {
  if (setns(node.namespace_.number(), CLONE_NEWNET) != 0)
    throw std::runtime_error("can't enter a namespace");
}

LabNode::Visit::~Visit() { setns(origin_.number(), CLONE_NEWNET); }

void LabNode::shell(const std::string& script) const {
  const Finished finished = run(
      [&] { return run_program({"sh", "-ec", script}, {"PATH=/usr/sbin:/usr/bin:/sbin:/bin"}); });
  if (finished.status != 0) throw std::runtime_error(script + ": " + finished.errors);
}

std::string LabNode::path() const {
  return fmt::format("/proc/{}/fd/{}", getpid(), namespace_.number());
}

Lab::Lab() {
  if (outer_) open_segment(nodes_.emplace_back(), "198.51.100");
}

void Lab::open_segment(const LabNode& owner, const std::string& prefix) {
  owner.shell(fmt::format(
      "ip link add lan up type bridge; ip address add {}.1/24 broadcast + dev lan", prefix));
  segments_.push_back({&owner, prefix});
}

LabNode& Lab::plug_into(const LabNode& upstream) {
  Segment& segment = *std::ranges::find(segments_, &upstream, &Segment::owner);
  LabNode& node = nodes_.emplace_back();
  node.ip = fmt::format("{}.{}", segment.prefix, segment.next_host++);
  upstream.shell(fmt::format("ip link add port{} master lan up type veth peer name eth0 netns {}",
                             nodes_.size(), node.path()));
  node.shell(fmt::format(R"(ip address add {}/24 broadcast + dev eth0; ip link set eth0 up
                            ip route add default via {}.1
                            until ip link show eth0 | grep -q 'state UP'; do sleep 0.02; done)",
                         node.ip, segment.prefix));
  return node;
}

const LabNode& Lab::public_machine() { return plug_into(nodes_.front()); }

const LabNode& Lab::router(Nat nat, const LabNode* upstream) {
  // A carrier's router must not number its customers as they number their machines.
  if (upstream) {
    upstream->shell("ip address flush dev lan; ip address add 100.64.0.1/24 dev lan");
    std::ranges::find(segments_, upstream, &Segment::owner)->prefix = "100.64.0";
  }
  const LabNode& node = plug_into(upstream ? *upstream : nodes_.front());
  open_segment(node, "192.168.1");
  node.shell(fmt::format(R"(nft 'table ip nat {{
      chain inward {{ type nat hook prerouting priority dstnat; }}
      chain outward {{ type nat hook postrouting priority srcnat; oifname eth0 masquerade {}; }}
      chain own {{ type filter hook input priority filter; iifname eth0 ct state new drop; }}
      chain through {{ type filter hook forward priority filter; {} ct status dnat accept; iifname eth0 ct state new drop; }}
    }}')",
                         nat == Nat::symmetric ? "fully-random" : "",
                         nat == Nat::blocks_udp ? "meta l4proto udp drop;" : ""));
  return node;
}

const LabNode& Lab::machine_behind(const LabNode& router) { return plug_into(router); }

}  // namespace fracas
