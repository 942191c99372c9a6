// A small closed internet with home routers, in network namespaces that have no link to the
// machine's network.
#pragma once

#include <list>
#include <string>

#include "shared/platform/descriptor.hpp"
#include "tests/support/private_network.hpp"

namespace fracas {

// One namespace.
class LabNode {
 public:
  LabNode();

  // While the result lasts, this thread and what it starts are in here.
  class Visit {
   public:
    explicit Visit(const LabNode& node);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit();

   private:
    Descriptor origin_;
  };

  // Gives what `work` does, which may be a program that goes on running here.
  auto run(auto work) const {
    const Visit visit{*this};
    return work();
  }
  // Throws if it fails.
  void shell(const std::string& script) const;
  // As `ip` names it.
  std::string path() const;

  std::string ip;  // toward its upstream

 private:
  Descriptor namespace_;
};

enum class Nat { keeps_port, symmetric, blocks_udp };

class Lab {
 public:
  static constexpr auto refused = PrivateNetwork::refused;

  Lab();
  // False if the system didn't allow it.
  explicit operator bool() const { return static_cast<bool>(outer_); }

  const LabNode& public_machine();
  // On the internet, or behind another router. It drops what nobody inside has asked for.
  const LabNode& router(Nat nat, const LabNode* upstream = nullptr);
  // All homes number their machines alike, from 192.168.1.11.
  const LabNode& machine_behind(const LabNode& router);
  const LabNode& home(Nat nat) { return machine_behind(router(nat)); }

 private:
  struct Segment {
    const LabNode* owner;
    std::string prefix;
    int next_host = 11;
  };

  LabNode& plug_into(const LabNode& upstream);
  void open_segment(const LabNode& owner, const std::string& prefix);

  PrivateNetwork outer_;
  std::list<LabNode> nodes_;
  std::list<Segment> segments_;
};

}  // namespace fracas
