// The logs on this machine, newest first, to watch, rename and delete.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "client/screens/client.hpp"

namespace fracas::screens {

class ReplaysPage {
 public:
  explicit ReplaysPage(Client& client);

  // Returns whether the page stays.
  bool draw();
  // Going back from a question leads to the list. Whether the control did that.
  bool take(Control control);

 private:
  // The words of a log's row.
  struct Description {
    std::string course;
    std::string started;
    std::string length;
    std::string result;
  };

  struct Listed {
    std::filesystem::path file;
    std::filesystem::file_time_type written;
    std::optional<Result<Description>> description;  // read when it first comes into view

    std::string title() const;
  };

  enum class Question { none, rename, remove };

  static Result<Description> read_description(const std::filesystem::path& file);
  void add_logs_in(const std::filesystem::path& folder);
  bool draw_list();
  void draw_log(std::size_t row);
  void ask(Question question, std::size_t row = 0);
  void draw_renaming(Listed& log);
  void draw_deleting(const Listed& log);
  void draw_complaint() const;

  Client& client_;
  std::vector<Listed> logs_;
  Question question_ = Question::none;
  std::size_t asked_about_ = 0;
  std::string typed_title_;
  bool was_refused_ = false;  // in the last frame, so the typing goes on
  std::string complaint_;
};

}  // namespace fracas::screens
