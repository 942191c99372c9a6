// What a server has granted to an identity. Each role may do all that those before it may.
#pragma once

#include <array>
#include <string_view>

#include "shared/base/ids.hpp"

namespace fracas {

enum class UserRole { none, member, moderator, admin };

inline constexpr std::array<std::string_view, 4> user_role_names{"none", "member", "moderator",
                                                                 "admin"};

constexpr std::string_view name_of(UserRole role) { return user_role_names.at(index_of(role)); }

// `none` for any other name.
constexpr UserRole user_role_named(std::string_view name) {
  auto role = UserRole::admin;
  while (role != UserRole::none && name_of(role) != name) role = UserRole{number_of(role) - 1};
  return role;
}

}  // namespace fracas
