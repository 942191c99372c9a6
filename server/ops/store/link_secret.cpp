#include "server/ops/store/link_secret.hpp"

namespace fracas {

Result<std::optional<LinkSecret>> saved_link_secret(Database& database) {
  std::optional<LinkSecret> saved;
  const auto read = [&](const SqlRow& row) {
    if (const auto secret = row.digest(1))
      saved = {static_cast<std::uint32_t>(row.number(0)), *secret};
  };
  return database.run("SELECT instance, secret FROM link", {}, read).map([&] { return saved; });
}

Result<> save_link_secret(Database& database, const LinkSecret& link) {
  return database.run("REPLACE INTO link VALUES (?, ?)",
                      {std::int64_t{link.instance}, to_hex(link.secret)});
}

}  // namespace fracas
