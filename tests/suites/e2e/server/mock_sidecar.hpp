// Stands in for the Agones sidecar on loopback, with the answers that it gives in a cluster.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace fracas {

struct GameServerRecord {
  std::string state = "Scheduled";
  std::string accepting;
  std::int64_t count = 0;
  std::vector<std::string> names;
  std::vector<std::string> calls;  // the paths of all that was asked, in order
  std::vector<std::string> mistakes;
};

class MockSidecar {
 public:
  MockSidecar();
  MockSidecar(const MockSidecar&) = delete;
  MockSidecar& operator=(const MockSidecar&) = delete;
  ~MockSidecar();

  // For the server's environment. Nothing answers there until `start`.
  std::string variable() const;
  void start();

  // As the allocator does. An empty name leaves the list alone.
  void allocate(int rooms, const std::string& name = "");
  // The cluster shows no change of the label while this is on, as when it is slow.
  void hold_label(bool held);
  GameServerRecord record() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fracas
