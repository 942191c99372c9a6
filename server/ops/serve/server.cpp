#include "server/ops/serve/server.hpp"

#include <cerrno>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include "server/ops/serve/resume.hpp"
#include "server/ops/serve/retention.hpp"
#include "shared/base/files.hpp"
#include "shared/base/journal.hpp"

namespace fracas {
namespace {

Result<> make_private_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (create_directories(folder, error))
    permissions(folder, std::filesystem::perms::owner_all, error);
  if (error) return fail("can't make the folder {}: {}", folder.string(), error.message());
  return {};
}

// The kernel lets go of the lock however the process ends.
Result<Descriptor> lock_folder(const std::filesystem::path& folder) {
  Descriptor lock{open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  if (lock && flock(lock.number(), LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) return fail("can't lock {}: {}", folder.string(), last_system_error());
  return fail("another server is using {}; give this one its own with --data", folder.string());
}

void report_log_notice(const LogNotice& notice) {
  const About about{.room = notice.room};
  switch (notice.type) {
    case LogNotice::Type::paused:
      journal(Severity::error, about, "recording is paused, and play goes on: {}", notice.cause);
      break;
    case LogNotice::Type::resumed:
      journal(Severity::info, about, "recording goes on in {}", notice.path.string());
      break;
    case LogNotice::Type::closed:
      journal(Severity::info, about, "saved {}", notice.path.string());
      break;
  }
}

}  // namespace

Server::Server(Invocation invocation, Config config)
    : invocation_{std::move(invocation)}, config_{std::move(config)} {}

Result<std::unique_ptr<Server>> Server::open(const Invocation& invocation, Config config) {
  std::unique_ptr<Server> server{new Server{invocation, std::move(config)}};
  if (invocation.from.empty()) {
    auto planner = RoomPlanner::make(server->config_);
    if (!planner) return fail(summarise(planner.error()));
    server->planner_ = std::move(*planner);
  }
  return server->claim_data_folder()
      .and_then([&] { return server->listen(); })
      .and_then([&] { return server->enforce_bans().map([](int /*dismissed*/) {}); })
      .and_then([&] { return server->open_first_rooms(); })
      .map([&] { return std::move(server); });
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
  }
  auto store = Store::open(invocation_.is_guest() ? "" : config_.data / "store.sqlite");
  if (!store) return fail(store.error());
  store_ = std::move(*store);
  disk_.emplace(
      LogDiskSettings{.folder = logs_folder(),
                      .reserve_bytes = config_.disk_reserve_megabytes * bytes_per_megabyte,
                      .notify = report_log_notice});
  return {};
}

Result<> Server::listen() {
  // A fleet reuses addresses, so a key that one pod made for itself must not be pinned.
  const bool fleeting = invocation_.sidecar_port && config_.key_file == config_.data / own_key_name;
  if (fleeting) {
    journal(Severity::warning, {},
            "players can't tell this server from an impostor: set key_file to the fleet's key");
  }
  const auto key = fleeting ? Key::throw_away() : Key::load_or_create(config_.key_file);
  if (!key) return fail(key.error());
  fingerprint_ = key->fingerprint();
  auto host = Host::listen(*parse_ip_address(config_.bind), config_.port, *key);
  if (!host) return fail(host.error());
  host_ = std::move(*host);
  return store_->now(saved_mutes).map([&](Mutes mutes) {
    rooms_.emplace(*host_, *store_, *disk_, std::move(mutes), resumable());
  });
}

Result<> Server::open_first_rooms() {
  if (!invocation_.from.empty()) {
    return take_over_room(config_.rooms.front(), invocation_.from, invocation_.tick)
        .and_then([&](RoomRequest request) { return rooms_->open(std::move(request)); });
  }
  if (invocation_.sidecar_port) return {};
  if (invocation_.sources.local) return rooms_->open({planner_->configured().front()});
  probation_.emplace(*store_, config_.data);
  probation_ends_ = std::chrono::steady_clock::now() + probation_time;
  return reopen_rooms(*rooms_, *planner_, *store_, *probation_, logs_folder());
}

void Server::tend(Instant now) {
  rooms_->tend(now, std::chrono::seconds{config_.empty_room_seconds});
  if (now >= probation_ends_) probation_.reset();
  if (config_.retention.is_limited() && now >= next_retention_) {
    next_retention_ = now + retention_interval;
    delete_old_logs(logs_folder(), config_.retention, rooms_->logs_in_use());
  }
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
  style_journal(config_.log_format, config_.log_level);
  rooms_->reconfigure(*planner_);
  open_missing_rooms();
  return enforce_bans().map([&](int /*dismissed*/) -> std::string {
    if (kept.empty()) return "reloaded";
    return fmt::format("reloaded; {} will change at the next start", fmt::join(kept, ", "));
  });
}

Result<> Server::open_room(const RoomOrder& order, Opener opener) {
  if (rooms_->draining()) return fail("the server is draining");
  return planner_->plan(order).and_then(
      [&](RoomPlan plan) { return rooms_->open({std::move(plan), opener, order}); });
}

void Server::open_missing_rooms() {
  if (rooms_->draining() || invocation_.sidecar_port) return;
  for (const RoomPlan& plan : planner_->configured()) {
    if (rooms_->contains(plan.settings.name)) continue;
    if (const auto opened = rooms_->open({plan}); !opened) {
      journal_text(Severity::error, {.room = plan.settings.name}, opened.error().message);
    }
  }
}

Result<int> Server::enforce_bans() {
  auto bans = store_->now(bans_in_force, wall_time_now());
  if (!bans) return fail(bans.error());
  const Admission admission = [bans = std::move(*bans)](const Digest& identity,
                                                        const IpAddress& address) {
    return refusal_under(bans, to_hex(identity), address, wall_time_now());
  };
  host_->set_policy({config_.name, config_.limits, admission});

  int dismissed = 0;
  host_->with_each_room([&](Room& room) {
    for (const Occupant& occupant : room.occupants()) {
      const auto refusal = admission(occupant.identity, ip_of(occupant.address));
      if (refusal && room.dismiss(occupant.player, *refusal)) ++dismissed;
    }
  });
  return dismissed;
}

}  // namespace fracas
