#include "client/screens/match/local_server.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <sstream>
#include <system_error>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <openssl/crypto.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shared/base/files.hpp"
#include "shared/base/folders.hpp"
#include "shared/base/journal.hpp"
#include "shared/catalogue/catalogue.hpp"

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

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

// The password goes by the environment, which other users can't read.
std::vector<std::string> environment_with(const std::string& password) {
  constexpr std::string_view variable = "FRACAS_PASSWORD=";
  std::vector<std::string> environment;
  for (char** entry = environ; *entry; ++entry) {
    if (!std::string_view{*entry}.starts_with(variable)) environment.emplace_back(*entry);
  }
  if (!password.empty()) environment.push_back(std::string{variable} + password);
  return environment;
}

// "listening on port 7460 with key HEX"
std::optional<LocalServer::Listening> read_ready_line(const std::string& line) {
  if (!line.starts_with("listening on port ")) return std::nullopt;
  LocalServer::Listening listening;
  std::istringstream words{line};
  std::string word;
  words >> word >> word >> word >> listening.port >> word >> word >> word;
  Digest& key = listening.key;
  const bool whole =
      words && OPENSSL_hexstr2buf_ex(key.data(), key.size(), nullptr, word.c_str(), '\0') == 1;
  return whole ? std::optional{listening} : std::nullopt;
}

}  // namespace

std::vector<std::string> server_arguments(const LocalMatch& match, const Settings& settings) {
  std::vector<std::string> words{"--local"};
  const auto add = [&](std::string_view flag, const auto& value) {
    words.push_back(fmt::format("{}={}", flag, value));
  };
  add("--bot-level", bot_levels.at(settings.bot_level));
  if (!match.from_log.empty()) {
    add("--from", match.from_log.string());
    add("--tick", match.from_tick.number);
    return words;
  }
  add("--pack", match.pack);
  if (!match.map.empty()) add("--map", match.map);
  // The server counts the player among those that its bots fill the room up to.
  const int bots = match.bots ? *match.bots : usual_bots(match.pack, settings);
  add("--bots", bots == 0 ? 0 : bots + 1);
  add("--max-players", std::max(bots + 1, least_places));
  if (match.public_port) {
    add("--bind", "::");
    add("--port", *match.public_port);
  }
  return words;
}

LocalServer::LocalServer(std::vector<std::string> arguments, const std::string& password) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    failure_ = Error{"can't start the server: " + last_system_error()};
    return;
  }
  output_ = Descriptor{ends[0]};
  const Descriptor childs_end{ends[1]};
  fcntl(ends[0], F_SETFL, O_NONBLOCK);

  const std::string program = program_folder() / "fracas-server";
  arguments.insert(arguments.begin(), program);
  std::vector<std::string> environment = environment_with(password);
  posix_spawn_file_actions_t files{};
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  const int error =
      posix_spawn(&id_, program.c_str(), &files, nullptr, null_terminated(arguments).data(),
                  null_terminated(environment).data());
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) {
    failure_ =
        Error{fmt::format("can't start {}: {}", program, std::system_category().message(error))};
  }
}

LocalServer::~LocalServer() {
  if (failure_) return;
  kill(id_, SIGTERM);
  const Instant deadline = std::chrono::steady_clock::now() + time_to_stop;
  for (poll(); !failure_; poll()) {
    if (std::chrono::steady_clock::now() > deadline) kill(id_, SIGKILL);
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }
}

void LocalServer::poll() {
  if (failure_) return;
  std::array<char, 4096> buffer{};
  const ssize_t count = read(output_.number(), buffer.data(), buffer.size());
  for (ssize_t place = 0; place < count; ++place) {
    const char byte = buffer[static_cast<std::size_t>(place)];
    if (byte == '\n') {
      hear(std::exchange(unfinished_line_, {}));
    } else if (unfinished_line_.size() < longest_server_line) {
      unfinished_line_ += byte;
    }
  }
  if (count != 0) return;
  int status = 0;
  waitpid(id_, &status, 0);
  const bool said_why = WIFEXITED(status) && WEXITSTATUS(status) != 0 && !last_line_.empty();
  failure_ = Error{said_why ? last_line_ : "The local server has stopped."};
}

void LocalServer::hear(const std::string& line) {
  journal(Severity::debug, {}, "server: {}", line);
  if (!listening_) listening_ = read_ready_line(line);
  constexpr std::string_view speaker = "fracas-server: ";
  last_line_ = line.substr(line.starts_with(speaker) ? speaker.size() : 0);
}

}  // namespace fracas::screens
