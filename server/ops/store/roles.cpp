#include "server/ops/store/roles.hpp"

namespace fracas {
namespace {

Result<> save_grant(Database& database, const Digest& identity, const Grant& grant) {
  if (grant.role == UserRole::none)
    return database.run("DELETE FROM roles WHERE identity = ?", {to_hex(identity)});
  return database.run("REPLACE INTO roles VALUES (?, ?, ?)",
                      {to_hex(identity), grant.name, std::string{name_of(grant.role)}});
}

}  // namespace

Result<> RoleList::load() {
  const auto read = [&](const SqlRow& row) {
    const std::scoped_lock lock{mutex_};
    if (const auto identity = row.digest(0))
      grants_[*identity] = {row.text(1), user_role_named(row.text(2))};
  };
  return store_.now(
      [&](Database& database) { return database.run("SELECT * FROM roles", {}, read); });
}

void RoleList::set(const Digest& identity, const Grant& grant) {
  const std::scoped_lock lock{mutex_};
  grants_[identity] = grant;
  if (grant.role == UserRole::none) grants_.erase(identity);
  store_.later(save_grant, identity, grant);
}

UserRole RoleList::of(const Digest& identity) const {
  const std::scoped_lock lock{mutex_};
  const auto found = grants_.find(identity);
  return found == grants_.end() ? UserRole::none : found->second.role;
}

std::map<Digest, Grant> RoleList::all() const {
  const std::scoped_lock lock{mutex_};
  return grants_;
}

}  // namespace fracas
