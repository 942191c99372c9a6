#include "server/ops/commands/admin_words.hpp"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

#include "server/ops/admin/reports.hpp"
#include "server/ops/admin/targets.hpp"
#include "server/ops/store/records.hpp"

namespace fracas {
namespace {

constexpr auto admin_examples = R"(Examples:
  fracas-server admin players
  fracas-server admin ban Mallory --for 2d --reason "spam"
  fracas-server admin ban 192.0.2.0/24
  fracas-server admin open duel --pack arena --map keep --max-players 2
  fracas-server admin set --pack witch --time-limit "3 min" --now
  fracas-server admin grant Ada moderator
  fracas-server admin invite --room duel
  fracas-server admin --remote example.org:7460 pause
  fracas-server admin --json matches --last 5)";

}  // namespace

AdminWords::AdminWords(CLI::App& admin, CommandLine& line)
    : admin_(admin), line_(line), request_(line.request) {
  admin.require_subcommand(1);
  const auto take_remote = [this](const std::string& text) {
    const auto address = parse_server_address(text);
    if (!address) throw CLI::ValidationError("--remote", address.error().message);
    line_.remote = *address;
  };
  admin
      .add_option_function<std::string>(
          "--remote", take_remote,
          "Over the game's port, as the identity that `fracas --identity` prints")
      ->type_name("HOST[:PORT][/ROOM]")
      ->excludes("--data", "--config");
  add_reports();
  add_people();
  add_matches();
  add_server();
  admin.footer(admin_examples);
}

CLI::App& AdminWords::add(const std::string& name, Command command, const std::string& help) {
  CLI::App& added = *admin_.add_subcommand(name, help);
  added.fallthrough();
  added.preparse_callback(
      [this, command](std::size_t /*words*/) { request_.set_command(command); });
  return added;
}

CLI::App& AdminWords::add(const std::string& name, Command command, const std::string& subject,
                          const std::string& help) {
  CLI::App& added = add(name, command, help);
  added.add_option(subject, *request_.mutable_subject())->type_name("")->required();
  return added;
}

CLI::App& AdminWords::in_room(CLI::App& command) {
  command.add_option("--room", *request_.mutable_room(), "Only in this room");
  return command;
}

CLI::App& AdminWords::with_reason(CLI::App& command) {
  command.add_option("--reason", *request_.mutable_reason(), "What the player is told");
  return in_room(command);
}

void AdminWords::with_count(CLI::App& command, const std::string& flag, std::uint32_t usual,
                            std::int64_t most) {
  command
      .add_option_function<std::uint32_t>(
          flag, [this](std::uint32_t count) { request_.set_count(count); },
          fmt::format("How many; {} unless given", usual))
      ->check(CLI::Range(std::int64_t{1}, most));
  command.final_callback([this, usual] {
    if (request_.count() == 0) request_.set_count(usual);
  });
}

void AdminWords::add_reports() {
  add("status", AdminRequest::SERVER_STATUS, "Show the server and its rooms");
  in_room(add("players", AdminRequest::PLAYERS, "List who is there"))
      .add_flag_callback(
          "--recent", [this] { request_.set_recent(true); },
          "Also those who left in the last 24 hours");
  with_count(in_room(add("matches", AdminRequest::MATCHES, "List past results with their logs")),
             "--last", 20, most_listed_results);
  in_room(add("tally", AdminRequest::TALLY, "Show the points of a room's evening"));
  with_count(add("leaderboard", AdminRequest::LEADERBOARD, "List the best ratings"), "--top", 100,
             most_listed_ratings);
  with_count(in_room(add("records", AdminRequest::RECORDS,
                         "List the best times on each map, with their logs")),
             "--top", 10, most_kept_records);
  in_room(add("watch", AdminRequest::WATCH,
              "Print joins, chat and results as JSON lines, until stopped"));
}

void AdminWords::add_people() {
  in_room(add("say", AdminRequest::SAY, "Speak to the players"))
      .add_option_function<Words>("TEXT",
                                  [this](const Words& words) {
                                    request_.set_subject(fmt::to_string(fmt::join(words, " ")));
                                  })
      ->required();
  with_reason(add("kick", AdminRequest::KICK, "NAME", "Send a player away"));
  in_room(add("mute", AdminRequest::MUTE, "NAME", "Keep a player from chatting"));
  in_room(add("unmute", AdminRequest::UNMUTE, "NAME", "Let a player chat again"));
  add_ban();
  add("bans", AdminRequest::BANS, "List the bans in force");
  in_room(add("unban", AdminRequest::UNBAN, "BAN", "Lift bans by id, name, identity or address"));
  in_room(
      add("team", AdminRequest::TEAM, "NAME", "Put a player on a team; 0 lets them choose again"))
      .add_option_function<std::uint32_t>("N",
                                          [this](std::uint32_t team) { request_.set_team(team); })
      ->check(CLI::Range(std::size_t{0}, max_teams))
      ->required();
  add("grant", AdminRequest::GRANT, "WHO", "Give a player, or an identity, a role")
      .add_option("ROLE", *request_.mutable_role())
      ->transform(CLI::IsMember(Words(user_role_names.begin() + 1, user_role_names.end()),
                                CLI::ignore_case))
      ->required();
  add("revoke", AdminRequest::REVOKE, "WHO", "Take a role away");
  add("roles", AdminRequest::ROLES, "List who has a role");
}

void AdminWords::add_ban() {
  CLI::App& ban = with_reason(add("ban", AdminRequest::BAN, "WHO",
                                  "Keep out a player, an identity, an address or a range"));
  const auto take_span = [this](const std::string& text) {
    const auto span = parse_span(text);
    if (!span)
      throw CLI::ValidationError("--for",
                                 "give a time such as 90s, 30m, 1h, 7d or 2w, up to 100 years");
    request_.set_seconds(static_cast<std::uint32_t>(span->count()));
  };
  ban.add_option_function<std::string>("--for", take_span, "Such as 30m, 1h or 7d; else for good");
  ban.add_flag_callback(
      "--with-address", [this] { request_.set_with_address(true); },
      "Ban the player's address too");
}

void AdminWords::add_matches() {
  in_room(add("start", AdminRequest::START, "Start the match, whoever is ready or not"));
  in_room(add("pause", AdminRequest::PAUSE, "Hold the room still"));
  in_room(add("resume", AdminRequest::RESUME, "End a pause"));
  in_room(add("restart", AdminRequest::RESTART, "Abort the match and play it again"));
  in_room(add("skip", AdminRequest::SKIP, "Abort the match and go on to the next"));
  in_room(add("map", AdminRequest::MAP, "MAP", "Abort the match and go on to that map"));
  CLI::App& set =
      in_room(add("set", AdminRequest::SET, "Change a room's settings for the evening"));
  add_flags(set, changeable_settings(trial_room_), "Options", settings_);
  set.add_flag_callback(
      "--now", [this] { request_.set_now(true); }, "Abort the match, and don't wait for its end");
  in_room(add("reset-tally", AdminRequest::RESET_TALLY, "Set everybody's points to 0"));
}

void AdminWords::add_server() {
  add_flags(
      add("open", AdminRequest::OPEN, "ROOM", "Open a room, with FRACAS_PASSWORD if that is set"),
      room_settings(trial_room_), "Options", settings_);
  add("close", AdminRequest::CLOSE, "Close a room at once")
      .add_option("ROOM", *request_.mutable_room())
      ->required();
  in_room(add("invite", AdminRequest::INVITE, "Print a link that joins this server"))
      .add_flag_callback(
          "--new", [this] { request_.set_renew(true); },
          "Make a new one, which ends all earlier links");
  add("files", AdminRequest::FILES, "List the config, key and pack files, for a backup");
  add("reload", AdminRequest::RELOAD, "Read the config and the packs again");
  add("drain", AdminRequest::DRAIN, "Admit nobody new, and stop when the matches have ended");
}

void AdminWords::settle(const std::string* password) {
  if (line_.remote && request_.room().empty() && request_.command() != AdminRequest::OPEN)
    request_.set_room(line_.remote->room);
  if (password && request_.command() == AdminRequest::OPEN) settings_["password"] = {*password};
  if (settings_.empty()) return;
  // The server has another working folder. A remote one shares no files with us, and starts from /.
  if (!line_.remote) request_.set_folder(std::filesystem::current_path());
  for (const auto& [key, words] : settings_) {
    auto& setting = *request_.add_settings();
    setting.set_key(key);
    for (const std::string& word : words) setting.add_words(word);
  }
}

}  // namespace fracas
