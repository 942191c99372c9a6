#include "server/room/log_downloads.hpp"

#include <utility>

namespace fracas {
namespace {

constexpr Rate log_rate{3, std::chrono::seconds{30}};
constexpr auto too_busy = "Wait a moment and try again.";

}  // namespace

void LogDownloads::replace(std::filesystem::path log, ChatHistory chat) {
  log_ = std::move(log);
  chat_ = std::move(chat);
  name_.clear();
  copies_.clear();
  order_is_stale_ = ordered_.has_value();
}

void LogDownloads::request(Seat& seat) {
  ClientStream& stream = seat.channel()->stream();
  if (!room_.settings.log_download) {
    stream.refuse_log("This server does not hand out its logs.");
  } else if (!log_) {
    stream.refuse_log("No match has ended here yet.");
  } else if (!seat.log_limiter.take(log_rate, room_.clock.now())) {
    stream.refuse_log(too_busy);
  } else {
    seat.awaits_log = true;
    serve_waiting();
  }
}

void LogDownloads::supply(Result<SavedLog> log) {
  if (!ordered_) return;
  const ChatHistory::Heard heard = *std::exchange(ordered_, std::nullopt);
  SharedBytes copy;
  if (std::exchange(order_is_stale_, false)) {
    // Those who wait get the newer log.
  } else if (!log || log->bytes.empty() || log->bytes.size() > max_log_download_bytes) {
    // The cause may name the server's files, so it goes only to the operator.
    diagnostic_rarely(Severity::warning, room_.about(), "can't hand out the log: {}",
                      log ? "it is empty or too large" : log.error().message);
    refuse_waiting(heard, "The server could not read the log, or it is too large.");
  } else if (bytes_held() + log->bytes.size() > max_log_download_bytes) {
    refuse_waiting(heard, too_busy);
  } else {
    // Or clients that never finish could each keep another match's log in memory.
    for (Seat& seat : seats_.all()) {
      if (!name_.empty() || !seat.channel() || !seat.channel()->stream().is_sending_log()) continue;
      seat.channel()->stream().refuse_log(
          "The download was too slow, and a newer log has taken its place.");
    }
    name_ = log->name;
    copies_[heard] = copy = share(std::move(log->bytes));
  }
  serve_waiting();
}

void LogDownloads::serve_waiting() {
  for (Seat& seat : seats_.all()) {
    if (!seat.awaits_log) continue;
    ChatHistory::Heard heard = chat_.heard_by(seat.key().identity);
    if (SharedBytes copy = copies_[heard].lock()) {
      seat.awaits_log = false;
      seat.channel()->stream().offer_log(name_, std::move(copy));
    } else if (!ordered_) {
      room_.observer.log_wanted({*log_, chat_.marks_of(heard)});
      ordered_ = std::move(heard);
    }
  }
}

void LogDownloads::refuse_waiting(const ChatHistory::Heard& heard, const std::string& why) {
  for (Seat& seat : seats_.all()) {
    if (!seat.awaits_log || chat_.heard_by(seat.key().identity) != heard) continue;
    seat.awaits_log = false;
    seat.channel()->stream().refuse_log(why);
  }
}

std::size_t LogDownloads::bytes_held() {
  std::erase_if(copies_, [](const auto& copy) { return copy.second.expired(); });
  std::size_t bytes = 0;
  for (const auto& [heard, copy] : copies_) bytes += copy.lock()->size();
  return bytes;
}

}  // namespace fracas
