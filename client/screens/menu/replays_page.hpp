// The logs on this machine, newest first.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "client/replay/playback.hpp"
#include "client/screens/client.hpp"

namespace fracas::screens {

class ReplaysPage {
 public:
  explicit ReplaysPage(Client& client);

  // Returns whether the page stays.
  bool draw();

 private:
  struct Listed {
    std::filesystem::path file;
    std::filesystem::file_time_type written;
    std::optional<Result<LogSummary>> summary;  // read when it first comes into view
  };

  void add_logs_in(const std::filesystem::path& folder);
  void draw_log(Listed& log);

  Client& client_;
  std::vector<Listed> logs_;
  std::string complaint_;
};

}  // namespace fracas::screens
