#include "server/net/host.hpp"

#include "server/net/gateway.hpp"
#include "server/service/open_port.hpp"
#include "shared/platform/process.hpp"

namespace fracas {
namespace {

constexpr Duration time_for_last_words = std::chrono::seconds{1};

}  // namespace

// The ticker comes last, since its threads use the rest until it is gone.
struct Host::State {
  explicit State(const Key& key) : gateway(key, rooms) {}

  RoomList rooms;
  PasswordGuard passwords;
  Gateway gateway;
  std::optional<Router> router;
  Ticker ticker{usable_cores()};

  std::mutex opening;  // one room opens at a time, and none after the stop
  bool stopped = false;
};

Host::Host(std::unique_ptr<State> state) : state_(std::move(state)) {}
Host::~Host() { stop({RefusalReason::restarting}); }

Result<std::unique_ptr<Host>> Host::listen(const IpAddress& address, std::uint16_t port,
                                           const Key& key) {
  auto state = std::make_unique<State>(key);
  auto socket = open_port(state->gateway.listener(), address, port);
  if (!socket) return fail(socket.error());
  state->router.emplace(std::move(*socket));
  return std::unique_ptr<Host>{new Host{std::move(state)}};
}

Address Host::address() const { return state_->router->socket().local(); }
std::size_t Host::most_connections() const { return state_->gateway.most_streams(); }
void Host::start() { state_->gateway.open(); }

void Host::set_reach(const ReachPolicy& reach) {
  state_->gateway.set_reach(reach, *state_->router);
}
HubStatus Host::hub_status() const { return state_->gateway.hub_status(); }

Result<std::uint16_t> Host::open_port_for_router() {
  return state_->gateway.open_port_for_router(address().ip);
}

void Host::set_policy(HostPolicy policy) {
  state_->passwords.set_limits(policy.limits);
  state_->gateway.set_policy(std::move(policy));
}

void Host::stop(const Refusal& why) {
  const std::scoped_lock lock{state_->opening};
  if (std::exchange(state_->stopped, true)) return;
  state_->gateway.bar();
  for (const auto& room : state_->rooms.all()) close_room(room->name(), why);
  state_->gateway.wait_until_empty(time_for_last_words);
}

Result<> Host::open_room(RoomSettings settings, const RoomStart& start,
                         std::shared_ptr<Recorder> recorder,
                         std::shared_ptr<RoomObserver> observer) {
  const std::scoped_lock lock{state_->opening};
  if (state_->stopped) return fail("the server is stopping");
  if (state_->rooms.find(settings.name))
    return fail("there is a room named {} already", settings.name);
  RoomServices services{*state_->router, state_->ticker, state_->passwords,
                        std::bind_front(&Gateway::deliver, &state_->gateway)};
  const auto room = std::make_shared<HostedRoom>(std::move(services), std::move(settings), start,
                                                 std::move(recorder), std::move(observer));
  state_->rooms.add(room);
  state_->ticker.wake(room);
  return {};
}

bool Host::close_room(std::string_view name, const Refusal& why) {
  const auto room = state_->rooms.find(name);
  if (!room) return false;
  state_->rooms.remove(room);
  room->shut(why);
  return true;
}

bool Host::with_room(std::string_view name, const RoomTask& visit) {
  const auto room = state_->rooms.find(name);
  return room && room->visit(visit);
}

void Host::with_each_room(const RoomTask& visit) {
  for (const auto& room : state_->rooms.all()) room->visit(visit);
}

std::vector<RoomStatus> Host::statuses() const { return state_->rooms.statuses(); }

HostStats Host::stats() const {
  return {state_->ticker.stats(), state_->router->stats(), state_->gateway.stats()};
}

}  // namespace fracas
