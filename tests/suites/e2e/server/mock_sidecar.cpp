#include "tests/suites/e2e/server/mock_sidecar.hpp"

#include <mutex>
#include <thread>

#include <fmt/core.h>
#include <httplib.h>

#include "tests/support/operator/operator.hpp"

namespace fracas {
namespace {

constexpr std::int64_t room_capacity = 10;

using Answer = std::pair<int, Json>;

Answer refusal(const std::string& message) {
  return {500, {{"code", 2}, {"message", message}, {"details", Json::array()}}};
}

}  // namespace

struct MockSidecar::State {
  Json counter() const {
    return {{"name", "rooms"},
            {"count", std::to_string(record.count)},
            {"capacity", std::to_string(room_capacity)}};
  }

  Json list() const {
    return {
        {"name", "rooms"}, {"capacity", std::to_string(room_capacity)}, {"values", record.names}};
  }

  Answer game_server() {
    if (record.state == "RequestReady") record.state = "Ready";
    if (!label_held) shown_label = record.accepting;
    Json labels = Json::object();
    if (!shown_label.empty()) labels["agones.dev/sdk-accepting"] = shown_label;
    return {200,
            {{"object_meta", {{"name", "gs1"}, {"labels", labels}}},
             {"status", {{"state", record.state}, {"players", nullptr}}}}};
  }

  Answer change_count(const Json& body) {
    const auto difference = std::stoll(body.value("countDiff", "0"));
    if (difference == 0) return refusal("invalid argument. Malformed CounterUpdateRequest");
    if (record.count + difference < 0 || record.count + difference > room_capacity) {
      return refusal("out of range. Count must be within range [0,Capacity].");
    }
    record.count += difference;
    return {200, counter()};
  }

  Answer change(const std::string& call, const Json& body) {
    if (call == "PATCH /v1beta1/counters/rooms") return change_count(body);
    if (call == "POST /v1beta1/lists/rooms:removeValue") {
      if (std::erase(record.names, body.at("value").get<std::string>()) == 0)
        return refusal("not found.");
      return {200, list()};
    }
    if (call == "POST /ready") {
      if (record.state == "Allocated") record.mistakes.emplace_back("dropped an allocation");
      record.state = "RequestReady";
    } else if (call == "POST /shutdown") {
      record.state = "Shutdown";
    } else if (call == "PUT /metadata/label" && body.at("key") == "accepting") {
      record.accepting = body.at("value");
    } else if (call != "POST /health") {
      return {404, {{"code", 5}, {"message", "Not Found"}}};
    }
    return {200, Json::object()};
  }

  Answer answer(const std::string& call, const std::string& body) {
    if (call == "GET /gameserver") return game_server();
    if (call == "GET /v1beta1/counters/rooms") return {200, counter()};
    if (call == "GET /v1beta1/lists/rooms") return {200, list()};
    if (!Json::accept(body)) return {400, {{"code", 3}, {"message", "unexpected EOF"}}};
    return change(call, Json::parse(body));
  }

  mutable std::mutex mutex;
  GameServerRecord record;
  bool label_held = false;
  std::string shown_label;
  httplib::Server http;
  int port = 0;
  std::jthread thread;
};

MockSidecar::MockSidecar() : state_{std::make_unique<State>()} {
  const auto handle = [this](const httplib::Request& request, httplib::Response& response) {
    const std::scoped_lock lock{state_->mutex};
    const auto [status, body] = state_->answer(request.method + ' ' + request.path, request.body);
    state_->record.calls.push_back(request.path);
    if (status != 200) state_->record.mistakes.push_back(request.path + ": " + body.dump());
    response.status = status;
    response.set_content(body.dump(), "application/json");
  };
  state_->http.Get(".*", handle).Post(".*", handle).Put(".*", handle).Patch(".*", handle);
  state_->port = state_->http.bind_to_any_port("127.0.0.1");
}

MockSidecar::~MockSidecar() { state_->http.stop(); }

std::string MockSidecar::variable() const {
  return fmt::format("AGONES_SDK_HTTP_PORT={}", state_->port);
}

void MockSidecar::start() {
  state_->thread = std::jthread{[this] { state_->http.listen_after_bind(); }};
  ASSERT_TRUE(eventually([&] { return state_->http.is_running(); }));
}

void MockSidecar::allocate(int rooms, const std::string& name) {
  const std::scoped_lock lock{state_->mutex};
  state_->record.state = "Allocated";
  state_->record.count += rooms;
  if (!name.empty()) state_->record.names.push_back(name);
}

void MockSidecar::hold_label(bool held) {
  const std::scoped_lock lock{state_->mutex};
  state_->label_held = held;
  state_->shown_label = state_->record.accepting;
}

GameServerRecord MockSidecar::record() const {
  const std::scoped_lock lock{state_->mutex};
  return state_->record;
}

}  // namespace fracas
