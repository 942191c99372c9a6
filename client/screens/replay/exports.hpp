// Files that are being saved, one after another, while the player goes on to any screen.
#pragma once

#include <atomic>
#include <deque>
#include <future>
#include <string>

#include "shared/record/excerpt.hpp"

namespace fracas::screens {

// What is unfinished when it goes away is stopped.
class Exports {
 public:
  // It runs on another thread, and gives a sentence on what it has saved.
  using Job = std::function<Result<std::string>(const WorkProgress&)>;

  Exports() = default;
  Exports(const Exports&) = delete;
  Exports& operator=(const Exports&) = delete;
  ~Exports() { cancel(); }

  // `what` is such as "the video".
  void add(std::string what, Job job);
  void cancel();
  void update(Instant now);

  bool is_busy() const { return running_.valid() || !waiting_.empty(); }
  // How far it is, or for a while how it ended. Empty if there is nothing to say.
  [[nodiscard]] std::string news(Instant now) const;

 private:
  struct Waiting {
    std::string what;
    Job job;
  };

  void take_result(Instant now);

  std::deque<Waiting> waiting_;
  std::string what_;
  std::string ending_;
  Instant ended_at_;
  std::atomic<double> share_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::future<Result<std::string>> running_;  // last, as its end waits for the thread
};

}  // namespace fracas::screens
