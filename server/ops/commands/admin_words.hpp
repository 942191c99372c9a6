// The commands of `fracas-server admin`, from their words to a request.
#pragma once

#include "server/ops/commands/command_line.hpp"
#include "server/ops/commands/setting_flags.hpp"

namespace fracas {

class AdminWords {
 public:
  // Both must outlive it.
  AdminWords(CLI::App& admin, CommandLine& line);
  AdminWords(const AdminWords&) = delete;
  AdminWords& operator=(const AdminWords&) = delete;

  // After parsing. The password may be null.
  void settle(const std::string* password);

 private:
  using Command = proto::admin::Request::Command;

  CLI::App& add(const std::string& name, Command command, const std::string& help);
  CLI::App& add(const std::string& name, Command command, const std::string& subject,
                const std::string& help);
  CLI::App& in_room(CLI::App& command);
  CLI::App& with_reason(CLI::App& command);
  void with_count(CLI::App& command, const std::string& flag, std::uint32_t usual,
                  std::int64_t most);
  void add_reports();
  void add_people();
  void add_ban();
  void add_matches();
  void add_server();

  CLI::App& admin_;
  CommandLine& line_;
  proto::admin::Request& request_;
  RoomConfig trial_room_;
  Overrides settings_;
};

}  // namespace fracas
