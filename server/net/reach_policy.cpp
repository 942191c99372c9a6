#include "server/net/reach_policy.hpp"

#include "shared/reach/fields.hpp"

namespace fracas {

Access access_under(const ReachPolicy& policy, Entrance entrance, const std::optional<Pass>& pass,
                    const std::string* room) {
  if (!pass)
    return entrance == Entrance::port || policy.is_listed ? Access::open_to_all : Access::denied;
  const bool is_for_that_room = !room || pass->room.empty() || pass->room == *room;
  // Digests are compared, so that the time taken tells nothing about the secret.
  const bool is_genuine =
      sha256(pass->secret) == sha256(bytes_of(secret_for_room(policy.secret, pass->room)));
  return is_for_that_room && is_genuine ? Access::invited : Access::denied;
}

}  // namespace fracas
