#include "server/ops/admin/feed.hpp"

#include "proto/admin.pb.h"
#include "server/ops/admin/replies.hpp"
#include "server/ops/admin/reports.hpp"
#include "shared/base/text.hpp"

namespace fracas {
namespace {

using proto::admin::Activity;

// While the server's own thread is blocked, as by a disk.
constexpr std::size_t most_waiting_activity_bytes = 16 << 20;

std::string heartbeat() {
  AdminReply reply;
  reply.mutable_activity();
  return reply.SerializeAsString();
}

void name_visitor(const Visitor& visitor, Activity& activity) {
  activity.set_name(printable(visitor.name));
  activity.set_identity(to_hex(visitor.identity));
}

}  // namespace

void ActivityFeed::publish(std::string_view type, const std::string& room, const auto& describe) {
  if (!is_watched_) return;
  if (waiting_bytes_ > most_waiting_activity_bytes) {
    has_lost_some_ = true;
    return;
  }
  AdminReply reply;
  Activity& activity = *reply.mutable_activity();
  activity.set_type(std::string{type});
  activity.set_time(utc_text(wall_time_now()));
  activity.set_room(printable(room));
  describe(activity);
  std::string bytes = reply.SerializeAsString();
  waiting_bytes_ += bytes.size();
  loop_.post([this, room, bytes = std::move(bytes)] {
    waiting_bytes_ -= bytes.size();
    drop_watchers_if([&](const Watcher& watcher) {
      return (watcher.room.empty() || watcher.room == room) && !watcher.respond(bytes, false);
    });
  });
}

void ActivityFeed::visitor_passed(const std::string& room, const Visitor& visitor,
                                  bool has_joined) {
  publish(has_joined ? "join" : "leave", room,
          [&](Activity& activity) { name_visitor(visitor, activity); });
}

void ActivityFeed::chat_said(const std::string& room, const Visitor* speaker,
                             std::string_view text) {
  publish("chat", room, [&](Activity& activity) {
    if (speaker) name_visitor(*speaker, activity);
    activity.set_text(printable(text));
  });
}

void ActivityFeed::match_began(const RoomStatus& status) {
  publish("match_start", status.name, [&](Activity& activity) {
    activity.set_pack(printable(status.pack));
    activity.set_map(printable(status.map));
    activity.set_log(printable(status.log.string()));
  });
}

void ActivityFeed::match_ended(const SavedResult& result, const std::filesystem::path& logs) {
  publish("match_end", result.room, [&](Activity& activity) {
    describe_match(result, *activity.mutable_match());
    activity.mutable_match()->set_log(printable((logs / result.log).string()));
  });
}

Result<> ActivityFeed::add_watcher(std::string room, std::function<Result<>()> check,
                                   Responder respond) {
  if (watchers_.size() >= most_watchers)
    return fail("{} are watching, which is the limit", most_watchers);
  is_watched_ = true;
  respond(heartbeat(), false);
  watchers_.push_back({std::move(room), std::move(check), std::move(respond)});
  return {};
}

void ActivityFeed::review_watchers() {
  drop_watchers_if([](const Watcher& watcher) {
    return !watcher.check().map_error(
        [&](const Error& error) { watcher.respond(failure_reply(error), true); });
  });
}

void ActivityFeed::tend(Instant now) {
  if (has_lost_some_.exchange(false)) {
    drop_watchers_if([](const Watcher& watcher) {
      watcher.respond(failure_reply({"the server fell behind, and some lines are lost"}), true);
      return true;
    });
  }
  if (now < next_heartbeat_) return;
  next_heartbeat_ = now + watch_heartbeat;
  drop_watchers_if([](const Watcher& watcher) { return !watcher.respond(heartbeat(), false); });
}

void ActivityFeed::drop_watchers_if(const std::function<bool(const Watcher&)>& is_gone) {
  std::erase_if(watchers_, is_gone);
  is_watched_ = !watchers_.empty();
}

}  // namespace fracas
