// What a command that changes something works with, and what it gives.
#pragma once

#include "server/ops/admin/caller.hpp"
#include "server/ops/serve/server.hpp"

namespace fracas {

struct Order {
  Server& server;
  const Caller& caller;
  const AdminRequest& request;

  // Only an admin learns addresses.
  bool shows_addresses() const {
    return !caller.is_person() || server.roles().of(caller.person.identity) == UserRole::admin;
  }
};

// What was done, in words.
using Deed = Result<std::string>;

}  // namespace fracas
