#include "server/ops/store/visits.hpp"

#include "shared/transport/address.hpp"

namespace fracas {
namespace {

Result<> save_visit(Database& database, const Visit& visit) {
  const Visitor& visitor = visit.visitor;
  return database.run(
      "REPLACE INTO visits VALUES (?, ?, ?, ?, ?)",
      {visit.room, to_hex(visitor.identity), visitor.name,
       to_string(IpAddress{visitor.address.bytes}), visit.seen.time_since_epoch().count()});
}

Result<> delete_visit(Database& database, const Visit& visit) {
  return database.run("DELETE FROM visits WHERE room = ? AND identity = ? AND name = ?",
                      {visit.room, to_hex(visit.visitor.identity), visit.visitor.name});
}

}  // namespace

Result<> RecentVisits::load() {
  const auto read = [&](const SqlRow& row) {
    const std::scoped_lock lock{mutex_};
    remember({row.text(0),
              {row.digest(1).value_or(Digest{}), row.text(2),
               parse_ip_address(row.text(3)).value_or(IpAddress{})},
              WallTime{std::chrono::seconds{row.number(4)}}});
  };
  return store_.now([&](Database& database) {
    return database.run("SELECT room, identity, name, address, seen FROM visits ORDER BY seen", {},
                        read);
  });
}

void RecentVisits::note(const Visit& visit) {
  const std::scoped_lock lock{mutex_};
  remember(visit);
  store_.later(save_visit, visits_.back());
}

void RecentVisits::remember(const Visit& visit) {
  const auto added = visits_.insert(visits_.end(), visit);
  if (const auto [place, is_new] = places_.try_emplace(key_of(visit), added); !is_new) {
    // An owner who never came back after a restart has no address.
    if (visit.visitor.address.is_wildcard()) added->visitor = place->second->visitor;
    visits_.erase(std::exchange(place->second, added));
  }
  if (visits_.size() > most_visits) forget_oldest();
}

void RecentVisits::forget_old(WallTime now) {
  const std::scoped_lock lock{mutex_};
  while (!visits_.empty() && now - visits_.front().seen > visit_memory) forget_oldest();
}

void RecentVisits::forget_oldest() {
  store_.later(delete_visit, visits_.front());
  places_.erase(key_of(visits_.front()));
  visits_.pop_front();
}

std::vector<Visit> RecentVisits::all() const {
  const std::scoped_lock lock{mutex_};
  return {visits_.begin(), visits_.end()};
}

}  // namespace fracas
