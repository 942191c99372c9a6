#include "client/screens/match/local_server.hpp"

#include <algorithm>
#include <sstream>
#include <thread>
#include <utility>

#include "client/screens/match/party.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/folders.hpp"
#include "shared/wire/limits.hpp"
#include "shared/wire/names.hpp"

namespace fracas::screens {
namespace {

constexpr std::size_t longest_server_line = 4096;
constexpr int least_places = 16;
// It has a log to close.
constexpr std::chrono::seconds time_to_stop{10};

int usual_bots(const std::string& pack, const Settings& settings) {
  const std::vector<BuiltInPack> packs = built_in_packs();
  const auto found = std::ranges::find(packs, pack, &BuiltInPack::name);
  return found != packs.end() && found->cooperative ? settings.allies : settings.rivals;
}

std::string name_of_game(const std::string& host) {
  const std::string name = visible_name(host);
  const std::string title = name + "'s game";
  return title.size() <= longest_server_name ? title : name;
}

// "listening on port 7460 with key HEX"
std::optional<LocalServer::Listening> read_ready_line(const std::string& line) {
  if (!line.starts_with("listening on port ")) return std::nullopt;
  LocalServer::Listening listening;
  std::istringstream words{line};
  std::string word;
  words >> word >> word >> word >> listening.port >> word >> word >> word;
  const std::optional<Digest> key = digest_from_hex(word);
  if (!words || !key) return std::nullopt;
  listening.key = *key;
  return listening;
}

}  // namespace

std::vector<std::string> server_arguments(const PlayRequest& request, const Client& client,
                                          const Digest& host) {
  const Settings& settings = *client.settings;
  const auto& match = std::get<LocalMatch>(request.place);
  std::vector<std::string> words{"--local"};
  const auto add = [&](std::string_view flag, const auto& value) {
    words.push_back(fmt::format("{}={}", flag, value));
  };
  add("--host", to_hex(host));
  if (request.spectate) add("--min-players", 0);
  add("--bot-level", bot_levels.at(settings.bot_level));
  if (!match.from_log.empty()) {
    add("--from", match.from_log.string());
    add("--tick", match.from_tick.number);
    return words;
  }
  if (match.pack == tutorial_name) {
    add("--pack", match.pack);
    add("--bots", 0);
    add("--max-players", 1);  // which spares the countdown
    return words;
  }
  if (match.pack == party_name) {
    add("--playlist", party_playlist());
    add("--time-limit", fmt::format("{} min", party_match_minutes));
  } else {
    add("--pack", match.pack);
  }
  if (!match.map.empty()) add("--map", match.map);
  // The server counts the player among those that its bots fill the room up to.
  const int bots = match.bots ? *match.bots : usual_bots(match.pack, settings);
  add("--bots", bots == 0 ? 0 : bots + 1);
  add("--max-players", std::max(bots + 1, least_places));
  if (match.public_port) {
    add("--start", "ready");
    add("--bind", "::");
    add("--port", *match.public_port);
    add("--name", name_of_game(client.player_name()));
    if (!client.hubs().empty()) add("--hub", host_and_port(client.hubs().front()));
  }
  return words;
}

LocalServer::LocalServer(std::vector<std::string> arguments, const std::string& password) {
  // The password goes by the environment, which other users can't read.
  Environment environment = whole_environment();
  environment.erase("FRACAS_PASSWORD");
  if (!password.empty()) environment["FRACAS_PASSWORD"] = password;
  const std::filesystem::path program = program_folder() / "fracas-server";
  if (auto child = ChildProcess::start(program, std::move(arguments), environment)) {
    child_ = std::move(*child);
  } else {
    failure_ = Error{fmt::format("can't start {}: {}", program.string(), child.error().message)};
  }
}

LocalServer::~LocalServer() {
  child_.ask_to_stop();
  const Instant deadline = std::chrono::steady_clock::now() + time_to_stop;
  for (poll(); !failure_; poll()) {
    if (std::chrono::steady_clock::now() > deadline) child_.kill();
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }
}

void LocalServer::poll() {
  if (failure_) return;
  const std::optional<std::string> output = child_.read();
  for (const char byte : output.value_or("")) {
    if (byte == '\n') {
      hear(std::exchange(unfinished_line_, {}));
    } else if (unfinished_line_.size() < longest_server_line) {
      unfinished_line_ += byte;
    }
  }
  if (output) return;
  const bool said_why = child_.has_given_up() && !last_line_.empty();
  failure_ = Error{said_why ? last_line_ : "The local server has stopped."};
}

void LocalServer::hear(const std::string& line) {
  diagnostic(Severity::debug, {}, "server: {}", line);
  if (std::optional<AuthorNote> note = author_note_in(line)) {
    notes_.push_back(std::move(*note));
    return;
  }
  if (!listening_) listening_ = read_ready_line(line);
  constexpr std::string_view speaker = "fracas-server: ";
  last_line_ = line.substr(line.starts_with(speaker) ? speaker.size() : 0);
}

}  // namespace fracas::screens
