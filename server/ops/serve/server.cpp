#include "server/ops/serve/server.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/ops/serve/resume.hpp"
#include "server/ops/serve/retention.hpp"
#include "server/ops/store/records.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/platform/files.hpp"

namespace fracas {
namespace {

constexpr const char* store_name = "store.sqlite";

Result<> make_private_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (create_directories(folder, error))
    permissions(folder, std::filesystem::perms::owner_all, error);
  if (error) return fail("can't make the folder {}: {}", folder.string(), explain(error).message);
  return {};
}

Result<FileLock> lock_folder(const std::filesystem::path& folder) {
  auto lock = FileLock::take(folder, FileLock::IfHeld::give_up);
  if (!lock) return fail("can't lock {}: {}", folder.string(), lock.error().message);
  if (*lock) return std::move(**lock);
  return fail("another server is using {}; give this one its own with --data", folder.string());
}

void report_log_notice(const LogNotice& notice) {
  const About about{.room = notice.room};
  switch (notice.type) {
    case LogNotice::Type::paused:
      diagnostic(Severity::error, about, "recording is paused, and play goes on: {}", notice.cause);
      break;
    case LogNotice::Type::resumed:
      diagnostic(Severity::info, about, "recording goes on in {}", notice.path.string());
      break;
    case LogNotice::Type::closed:
      diagnostic(Severity::info, about, "saved {}", notice.path.string());
      break;
    case LogNotice::Type::restored:
      diagnostic(Severity::warning, about,
                 "{} was deleted while its match ran, and is back in full", notice.path.string());
      break;
    case LogNotice::Type::unfinished:
      diagnostic(Severity::error, about, "the end of the match is not saved in {}: {}",
                 notice.path.string(), notice.cause);
      break;
    case LogNotice::Type::unsuspended:
      diagnostic(Severity::error, about,
                 "the match is not saved, so the next start loses what was played since recording "
                 "paused: {}",
                 notice.cause);
      break;
  }
}

}  // namespace

Server::Server(Invocation invocation, Config config, AdminDesk& desk)
    : invocation_{std::move(invocation)}, config_{std::move(config)}, desk_{desk} {}

Result<std::unique_ptr<Server>> Server::open(const Invocation& invocation, Config config,
                                             AdminDesk& desk) {
  std::unique_ptr<Server> server{new Server{invocation, std::move(config), desk}};
  if (invocation.from.empty()) {
    auto planner = RoomPlanner::make(server->config_);
    if (!planner) return fail(summarise(planner.error()));
    server->planner_ = std::move(*planner);
  }
  return server->claim_data_folder()
      .and_then([&] { return server->listen(); })
      .and_then([&] { return server->open_first_rooms(); })
      .map([&] {
        server->enforce_bans();
        server->warn_of_few_open_files();
        return std::move(server);
      });
}

Server::~Server() {
  if (host_) host_->stop({resumable() ? RefusalReason::restarting : RefusalReason::room_closed});
}

Result<> Server::claim_data_folder() {
  if (auto made = make_private_folder(config_.data); !made) return made;
  if (!invocation_.is_guest()) {
    auto lock = lock_folder(config_.data);
    if (!lock) return fail(lock.error());
    lock_ = std::move(*lock);
    if (auto writable = check_writable(config_.data, 0); !writable) return writable;
  }
  auto store = Store::open(invocation_.is_guest() ? "" : config_.data / store_name);
  if (!store) return fail(store.error());
  store_ = std::move(*store);
  auto bans = BanList::load(*store_, wall_time_now());
  if (!bans) return fail(bans.error());
  bans_ = std::move(*bans);
  disk_.emplace(
      LogDiskSettings{.folder = logs_folder(),
                      .reserve_bytes = config_.disk_reserve_megabytes * bytes_per_megabyte,
                      .notify = report_log_notice});
  return visits_.emplace(*store_)
      .load()
      .and_then([&] { return results_.emplace(*store_).load(); })
      .and_then([&] { return roles_.emplace(*store_).load(); })
      .map([&] {
        if (invocation_.host) roles_->set(*invocation_.host, {.role = UserRole::admin});
      });
}

Result<> Server::listen() {
  // A fleet reuses addresses, so a key that one pod made for itself must not be pinned.
  const bool fleeting = invocation_.sidecar_port && config_.key_file == config_.data / own_key_name;
  if (fleeting) {
    diagnostic(Severity::warning, {},
               "players can't tell this server from an impostor: set key_file to the fleet's key");
  }
  const auto key = fleeting ? Key::throw_away() : Key::load_or_create(config_.key_file);
  if (!key) return fail(key.error());
  key_ = *key;
  auto host = Host::listen(*parse_ip_address(config_.bind), config_.port, *key);
  if (!host) return fail(host.error());
  host_ = std::move(*host);
  reach_.emplace(*host_, *store_, fingerprint(), config_.data / "known_hubs",
                 invocation_.sources.local);
  if (auto loaded = reach_->load(); !loaded) return loaded;
  return store_->now(saved_mutes).map([&](Mutes mutes) {
    rooms_.emplace(*host_, fingerprint(), storage(), desk_, std::move(mutes), resumable());
  });
}

Result<> Server::open_first_rooms() {
  if (!invocation_.from.empty()) {
    return take_over_room(config_.rooms.front(), invocation_.from, invocation_.tick,
                          !invocation_.sources.flags.contains("bots"))
        .and_then([&](RoomRequest request) { return rooms_->open(std::move(request)); });
  }
  if (invocation_.sidecar_port) return {};
  if (invocation_.sources.local) {
    return rooms_->open({planner_->configured().front()}).map([&] {
      reloader_.emplace(config_, *planner_, *rooms_, *host_, author_);
    });
  }
  crash_loop_guard_.emplace(*store_, config_.data);
  guard_ends_ = std::chrono::steady_clock::now() + crash_loop_guard_time;
  return reopen_rooms(*rooms_, *planner_, storage(), *crash_loop_guard_, logs_folder());
}

void Server::start() {
  host_->start();
  reach_->configure(config_.reach);
}

void Server::tend(Instant now) {
  reach_->tend(config_.name);
  rooms_->tend(now, std::chrono::seconds{config_.empty_room_seconds},
               planner_ ? &*planner_ : nullptr);
  visits_->forget_old(wall_time_now());
  restore_deleted_key();
  if (now >= guard_ends_) crash_loop_guard_.reset();
  if (config_.retention.is_limited() && now >= next_retention_) {
    next_retention_ = now + retention_interval;
    clear_out_logs();
  }
  if (reloader_) reloader_->tend();
  author_.print();
}

void Server::clear_out_logs() {
  // Only the server that has the store knows which logs prove a record.
  if (std::error_code error; invocation_.is_guest() && exists(config_.data / store_name, error))
    return;
  // A match's runs are on their way to the store before its log goes out of use.
  std::set<std::filesystem::path> spared = rooms_->logs_in_use();
  const auto proofs = store_->flush().and_then([&] { return store_->now(logs_with_records); });
  if (!proofs) {
    diagnostic_rarely(Severity::warning, {}, "no old log is deleted while the store fails: {}",
                      proofs.error().message);
    return;
  }
  for (const std::string& log : *proofs) spared.insert(logs_folder() / log);
  delete_old_logs(logs_folder(), config_.retention, spared);
}

Result<std::string> Server::reload() {
  if (!planner_) return fail("a server that took over a log has nothing to reload");
  auto config = load_config(invocation_.sources);
  if (!config) return fail(summarise(config.error()));
  auto planner = RoomPlanner::make(*config);
  if (!planner) return fail(summarise(planner.error()));

  const Words kept = keep_until_restart(config_, *config);
  config_ = std::move(*config);
  planner_ = std::move(*planner);
  next_retention_ = {};
  style_diagnostics(config_.log_format, config_.log_level);
  const Words closing = rooms_->reconfigure(*planner_);
  const Words opened = open_missing_rooms();
  reach_->configure(config_.reach);
  enforce_bans();
  warn_of_few_open_files();
  std::string report = "reloaded";
  if (!opened.empty()) report += fmt::format("; opened {}", fmt::join(opened, ", "));
  if (!closing.empty())
    report += fmt::format("; closed {}, once any match there has ended", fmt::join(closing, ", "));
  if (!kept.empty())
    report += fmt::format("; {} will change at the next start", fmt::join(kept, ", "));
  return report;
}

Result<RoomPlan> Server::open_room(const RoomOrder& order, Opener opener) {
  if (rooms_->draining()) return fail("the server is draining");
  if (!planner_) return fail("a server that took over a log has only that room");
  return planner_->plan(order).and_then([&](const RoomPlan& plan) {
    return rooms_->open({plan, opener, order}).map([&] { return plan; });
  });
}

Result<> Server::change_room(const std::string& name, const RoomChanges& changes) {
  if (!planner_) return fail("a server that took over a log plays only that log's pack and map");
  return rooms_->change(name, changes, *planner_);
}

Words Server::open_missing_rooms() {
  Words names;
  if (rooms_->draining() || invocation_.sidecar_port) return names;
  for (const RoomPlan& plan : planner_->configured()) {
    if (rooms_->contains(plan.settings.name)) continue;
    if (const auto opened = rooms_->open({plan})) {
      names.push_back(plan.settings.name);
    } else {
      diagnostic_text(Severity::error, {.room = plan.settings.name}, opened.error().message);
    }
  }
  return names;
}

int Server::enforce_bans() {
  const Admission admission = [this, bans = bans_->in_force(wall_time_now())](
                                  const Digest& identity, const IpAddress& address,
                                  const std::string& room) {
    // Or a moderator could be kept out along with a neighbour, and a host by their own ban.
    const bool is_trusted = roles_->of(identity) >= UserRole::moderator;
    return refusal_under(bans, to_hex(identity), is_trusted ? std::nullopt : std::optional{address},
                         room, wall_time_now());
  };
  host_->set_policy({config_.name, config_.limits, admission,
                     std::bind_front(&AdminDesk::take_from_afar, &desk_)});

  int dismissed = 0;
  host_->with_each_room([&](Room& room) {
    const std::string name = room.status().name;
    for (const Occupant& occupant : room.occupants()) {
      const auto refusal = admission(occupant.identity, occupant.address.ip, name);
      if (refusal && room.dismiss(occupant.player, *refusal)) ++dismissed;
    }
  });
  return dismissed;
}

std::set<std::filesystem::path> Server::own_files() const {
  std::set<std::filesystem::path> files = rooms_->pack_files();
  if (!invocation_.sources.file.empty())
    files.insert(absolute(invocation_.sources.file).lexically_normal());
  if (key_->lasting()) files.insert(config_.key_file);
  return files;
}

void Server::warn_of_few_open_files() const {
  std::size_t places = 0;
  for (const RoomConfig& room : config_.rooms)
    places += room.settings.max_players + room.settings.max_spectators;
  places = std::min(places, config_.limits.connections);
  if (host_->most_connections() >= places) return;
  diagnostic(
      Severity::warning, {},
      "the limit on open files allows only {} connections, and the rooms have {} places; raise "
      "it with ulimit -n or LimitNOFILE",
      host_->most_connections(), places);
}

// The store and the logs see to themselves. Without its key, the next start would alarm every
// player.
void Server::restore_deleted_key() {
  std::error_code error;
  if (invocation_.is_guest() || !key_->lasting() ||
      config_.key_file != config_.data / own_key_name || exists(config_.key_file, error) || error) {
    return;
  }
  const auto saved =
      make_private_folder(config_.data).and_then([&] { return key_->save(config_.key_file); });
  // This fails if the folder is still the one that is locked.
  if (auto lock = lock_folder(config_.data)) {
    lock_ = std::move(*lock);
    permissions(config_.data, std::filesystem::perms::owner_all, error);
  }
  diagnostic_rarely(saved ? Severity::warning : Severity::error, {},
                    "{} was deleted while the server ran, and {}", config_.key_file.string(),
                    saved ? "is back" : saved.error().message);
}

}  // namespace fracas
