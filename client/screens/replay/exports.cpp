#include "client/screens/replay/exports.hpp"

#include "shared/base/diagnostics.hpp"

namespace fracas::screens {
namespace {

constexpr std::chrono::seconds export_news_time{10};

}  // namespace

void Exports::add(std::string what, Job job) {
  waiting_.push_back({std::move(what), std::move(job)});
}

void Exports::cancel() {
  waiting_.clear();
  cancelled_ = true;
}

void Exports::update(Instant now) {
  if (running_.valid() && running_.wait_for(Duration{}) == std::future_status::ready) {
    take_result(now);
  }
  if (running_.valid() || waiting_.empty()) return;
  what_ = std::move(waiting_.front().what);
  share_ = 0;
  cancelled_ = false;
  diagnostic(Severity::debug, {}, "saving {}", what_);
  running_ = std::async(std::launch::async, std::move(waiting_.front().job), [this](double share) {
    share_ = share;
    return !cancelled_;
  });
  waiting_.pop_front();
}

std::string Exports::news(Instant now) const {
  std::string news = now < ended_at_ + export_news_time ? ending_ : "";
  if (!running_.valid()) return news;
  return fmt::format("{}{}Saving {}: {:.0f}%", news, news.empty() ? "" : "\n", what_,
                     100 * share_.load());
}

void Exports::take_result(Instant now) {
  const Result<std::string> result = running_.get();
  if (result) {
    ending_ = *result;
  } else if (cancelled_) {
    ending_ = fmt::format("Stopped saving {}.", what_);
  } else {
    ending_ = fmt::format("Can't save {}: {}", what_, result.error().message);
  }
  ended_at_ = now;
  diagnostic(result || cancelled_ ? Severity::debug : Severity::warning, {}, "{}", ending_);
}

}  // namespace fracas::screens
