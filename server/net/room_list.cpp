#include "server/net/room_list.hpp"

#include <algorithm>

namespace fracas {

void RoomList::add(std::shared_ptr<HostedRoom> room) {
  const std::scoped_lock lock{mutex_};
  rooms_.push_back(std::move(room));
}

void RoomList::remove(const std::shared_ptr<HostedRoom>& room) {
  const std::scoped_lock lock{mutex_};
  std::erase(rooms_, room);
}

std::shared_ptr<HostedRoom> RoomList::first() const {
  const std::scoped_lock lock{mutex_};
  return rooms_.empty() ? nullptr : rooms_.front();
}

std::shared_ptr<HostedRoom> RoomList::find(std::string_view name) const {
  const std::scoped_lock lock{mutex_};
  const auto found = std::ranges::find(rooms_, name, &HostedRoom::name);
  return found == rooms_.end() ? nullptr : *found;
}

std::vector<std::shared_ptr<HostedRoom>> RoomList::all() const {
  const std::scoped_lock lock{mutex_};
  return rooms_;
}

std::vector<RoomStatus> RoomList::statuses() const {
  std::vector<RoomStatus> statuses;
  for (const auto& room : all()) statuses.push_back(room->status());
  return statuses;
}

}  // namespace fracas
