// Runs a command's loop until its replies have come, or the server has gone or fallen silent.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "shared/base/result.hpp"
#include "shared/transport/loop.hpp"

namespace fracas {

inline constexpr std::chrono::seconds time_for_a_reply{120};

// Takes the next bytes of a server's replies, and says whether it wants more.
using ReplySink = std::function<Result<bool>(std::string_view bytes)>;

class ReplyWait {
 public:
  ReplyWait(Loop& loop, const ReplySink& sink) : loop_(loop), sink_(sink) {}

  void take(std::string_view bytes) {
    if (result_) return;
    const Result<bool> wants_more = sink_(bytes);
    is_silent_ = false;
    if (!wants_more.value_or(false)) end(wants_more.map([](bool /*more*/) {}));
  }

  void end(const Result<>& result = fail("the server closed the connection; it may be stopping")) {
    if (!result_) result_ = result;
    loop_.stop();
  }

  [[nodiscard]] Result<> run() {
    listen();
    loop_.run();
    return *result_;
  }

 private:
  void listen() {
    is_silent_ = true;
    loop_.after(time_for_a_reply, [this] {
      // Time in which our own reader was stopped is no silence, so what waits is read first.
      loop_.after(std::chrono::seconds{1}, [this] {
        is_silent_ ? end(fail("the server didn't answer for {} s", time_for_a_reply.count()))
                   : listen();
      });
    });
  }

  Loop& loop_;
  const ReplySink& sink_;
  std::optional<Result<>> result_;
  bool is_silent_ = true;
};

}  // namespace fracas
