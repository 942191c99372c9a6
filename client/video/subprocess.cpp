#include "client/video/subprocess.hpp"

#include <algorithm>
#include <thread>
#include <utility>

namespace fracas::video {
namespace {

constexpr std::size_t max_kept_output = 2048;
constexpr std::chrono::milliseconds listening_interval{10};
// It may have files to remove.
constexpr std::chrono::seconds time_to_end{10};

}  // namespace

Result<Subprocess> Subprocess::start(const std::filesystem::path& program,
                                     std::vector<std::string> arguments) {
  return ChildProcess::start(program, std::move(arguments), whole_environment(),
                             ChildProcess::Input::piped)
      .map([](ChildProcess&& child) { return Subprocess{std::move(child)}; });
}

Subprocess::Subprocess(Subprocess&& other) noexcept
    : child_(std::move(other.child_)),
      printed_(std::move(other.printed_)),
      is_running_(std::exchange(other.is_running_, false)) {}

Subprocess::~Subprocess() {
  if (!is_running_) return;
  child_.close_input();
  child_.ask_to_stop();
  const Instant deadline = std::chrono::steady_clock::now() + time_to_end;
  while (child_.read()) {
    if (std::chrono::steady_clock::now() > deadline) child_.kill();
    std::this_thread::sleep_for(listening_interval);
  }
}

Result<> Subprocess::feed(std::string_view bytes, const GoesOn& goes_on) {
  while (!bytes.empty()) {
    if (!goes_on()) return fail("it was stopped");
    listen();
    const std::optional<std::size_t> taken = child_.write(bytes, listening_interval);
    if (!taken)
      return finish(goes_on).and_then([]() -> Result<> { return fail("it ended early"); });
    bytes.remove_prefix(*taken);
  }
  return {};
}

Result<> Subprocess::finish(const GoesOn& goes_on) {
  child_.close_input();
  for (listen(); is_running_; listen()) {
    if (!goes_on()) return fail("it was stopped");
    std::this_thread::sleep_for(listening_interval);
  }
  if (child_.has_succeeded()) return {};
  if (!child_.has_given_up()) return fail("it was killed");
  return fail("{}", printed_.substr(0, printed_.find_last_not_of('\n') + 1));
}

std::string_view Subprocess::last_line() const {
  const std::size_t end = printed_.rfind('\n');
  if (end == std::string::npos) return {};
  const std::string_view lines = std::string_view{printed_}.substr(0, end);
  return lines.substr(lines.rfind('\n') + 1);
}

void Subprocess::listen() {
  if (!is_running_) return;
  const std::optional<std::string> output = child_.read();
  is_running_ = output.has_value();
  printed_ += output.value_or("");
  printed_.erase(0, printed_.size() - std::min(printed_.size(), max_kept_output));
}

}  // namespace fracas::video
