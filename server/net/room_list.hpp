// The open rooms, in the order of opening. Any thread may use it.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "server/net/hosted_room.hpp"

namespace fracas {

class RoomList {
 public:
  void add(std::shared_ptr<HostedRoom> room);
  void remove(const std::shared_ptr<HostedRoom>& room);
  // Both give null if there is none.
  [[nodiscard]] std::shared_ptr<HostedRoom> first() const;
  [[nodiscard]] std::shared_ptr<HostedRoom> find(std::string_view name) const;
  [[nodiscard]] std::vector<std::shared_ptr<HostedRoom>> all() const;
  [[nodiscard]] std::vector<RoomStatus> statuses() const;

 private:
  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<HostedRoom>> rooms_;
};

}  // namespace fracas
