// Who is a member, a moderator or an admin of this server.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "server/ops/store/store.hpp"
#include "shared/wire/user_role.hpp"

namespace fracas {

struct Grant {
  std::string name;  // that they had then, if it was known
  UserRole role = UserRole::none;
};

// Any thread may use it. A change holds at once, whether or not the store can take it yet.
class RoleList {
 public:
  explicit RoleList(Store& store) : store_(store) {}

  [[nodiscard]] Result<> load();
  // The role `none` revokes.
  void set(const Digest& identity, const Grant& grant);
  [[nodiscard]] UserRole of(const Digest& identity) const;
  [[nodiscard]] std::map<Digest, Grant> all() const;

 private:
  Store& store_;
  mutable std::mutex mutex_;
  std::map<Digest, Grant> grants_;
};

}  // namespace fracas
