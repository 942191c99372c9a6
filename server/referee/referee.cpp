#include "server/referee/referee.hpp"

#include <array>
#include <bitset>
#include <utility>

#include "server/referee/call.hpp"
#include "shared/base/letter_case.hpp"
#include "shared/base/text.hpp"
#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

// What a handler is given after the match.
enum class Argument { none, actor, target, zone, amount };

struct Handler {
  const char* name;
  std::optional<OutcomeType> hears;
  std::array<Argument, 3> arguments{};
};

constexpr std::size_t on_start = 0;
constexpr std::size_t on_tick = 1;
constexpr auto handlers = [] {
  using enum Argument;
  return std::array{Handler{"on_start"},
                    Handler{"on_tick"},
                    Handler{"on_join", OutcomeType::join, {actor}},
                    Handler{"on_leave", OutcomeType::leave, {actor}},
                    Handler{"on_spawn", OutcomeType::spawn, {actor}},
                    Handler{"on_hit", OutcomeType::hit, {target, actor, amount}},
                    Handler{"on_defeat", OutcomeType::defeat, {target, actor}},
                    Handler{"on_collect", OutcomeType::collect, {actor, target}},
                    Handler{"on_enter", OutcomeType::enter, {actor, zone}},
                    Handler{"on_exit", OutcomeType::exit, {actor, zone}},
                    Handler{"on_touch", OutcomeType::touch, {actor, target}},
                    Handler{"on_drop", OutcomeType::drop, {actor, target}},
                    Handler{"on_pick", OutcomeType::pick, {actor}},
                    Handler{"on_wave", OutcomeType::wave, {amount}}};
}();

#ifdef FRACAS_SANITIZED
constexpr std::int64_t slowness = 20;
#else
constexpr std::int64_t slowness = 1;
#endif

// Each incident pays for running the file afresh. A script can bring incidents about by itself, so
// they earn it no time.
lua::Budget budget_for(const World& world) {
  const std::int64_t incidents = std::min<std::int64_t>(std::ssize(world.incidents), 4096);
  const std::int64_t players =
      std::ssize(world.players) +
      std::ranges::count(world.incidents, OutcomeType::leave, &Incident::type);
  return {.instructions = 100'000 + 2'000 * players + 200 * incidents,
          .bytes = (2 << 20) + (32 << 10) * players + (8 << 10) * incidents,
          .time = std::chrono::microseconds{6'000 + 100 * players} * slowness};
}

bool is_meant_as_handler(const std::string& name, std::span<const std::string> known) {
  const std::string word = lower_case(name);
  return word.starts_with("on_") || (word.starts_with("on") && !nearest_word(name, known).empty());
}

// Of the global on top of the stack, whose name is below it.
std::optional<Fault> fault_of_global(lua_State* lua, const Script& script) {
  std::vector<std::string> known(handlers.size());
  std::ranges::transform(handlers, known.begin(), &Handler::name);
  const std::string name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
  const bool is_known = std::ranges::count(known, name) > 0;
  if (!lua_isfunction(lua, -1)) {
    if (!is_known) return std::nullopt;
    return Fault{{script.file}, name + " must be a function"};
  }
  if (is_known || !is_meant_as_handler(name, known)) return std::nullopt;
  lua_Debug function{};
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">S", &function);
  return Fault{{script.file, std::max(function.linedefined, 0)},
               unknown_word("handler", name, known)};
}

}  // namespace

class Referee::Interpreter {
 public:
  explicit Interpreter(const Pack& pack) : sandbox_(pack.script.value()), ruling_(pack) {}

  tl::expected<void, Fault> decide(const World& world, std::vector<Event>& events) {
    if (has_survey_ && !has_work(world)) return {};
    auto done = attempt(world);
    // A busy host can stretch even a thread's own time, and a second try must come out the same.
    if (!done && sandbox_.has_run_out_of_time()) done = attempt(world);
    keep_printed(world.tick);
    if (done) events.insert(events.begin(), ruling_.decisions().begin(), ruling_.decisions().end());
    return done;
  }

  std::vector<std::string> take_printed() { return std::exchange(printed_, {}); }

 private:
  static std::size_t handler_for(const Incident& incident) {
    return static_cast<std::size_t>(std::ranges::find(handlers, incident.type, &Handler::hears) -
                                    handlers.begin());
  }

  bool has(std::size_t handler) const { return handler < handlers.size() && defined_[handler]; }

  bool has_work(const World& world) const {
    return world.tick == Tick{} || has(on_tick) ||
           std::ranges::any_of(world.incidents, [&](const Incident& incident) {
             return has(handler_for(incident));
           });
  }

  // Most handlers promise a player, and a prop may have been taken by an earlier call.
  bool is_told(const Incident& incident) const {
    const Pack& pack = ruling_.pack();
    if (incident.type == OutcomeType::spawn) return incident.actor_kind == pack.player_kind;
    if (incident.type == OutcomeType::drop)
      return incident.target != EntityId::none && pack[incident.target_kind].role == Role::prop;
    if (incident.type != OutcomeType::touch) return true;
    const Entity* prop = find_entity(ruling_.world(), incident.target);
    return prop && in_play(*prop) && prop->carrier == EntityId::none;
  }

  tl::expected<void, Fault> attempt(const World& world) {
    ruling_.begin(world);
    if (!has_survey_) {
      if (auto surveyed = sandbox_.run(budget_for({}), std::bind_front(&Interpreter::survey, this));
          !surveyed)
        return surveyed;
    }
    sandbox_.printed().clear();
    return sandbox_.run(budget_for(world), [&](lua_State* lua) {
      if (world.tick == Tick{}) call(lua, on_start);
      for (const Incident& incident : world.incidents) {
        if (is_told(incident)) call(lua, handler_for(incident), incident);
      }
      if (world.tick > Tick{}) call(lua, on_tick);
    });
  }

  // The file sees nothing of the match as it runs, so it always defines the same handlers.
  void survey(lua_State* lua) {
    sandbox_.push_globals();
    for (std::size_t handler = 0; handler < handlers.size(); ++handler) {
      defined_[handler] = lua_getfield(lua, -1, handlers[handler].name) != LUA_TNIL;
      lua_pop(lua, 1);
    }
    lua::attach(lua, ruling_);
    has_survey_ = true;
  }

  void call(lua_State* lua, std::size_t handler, const Incident& incident = {}) {
    if (!has(handler) || is_over(ruling_.world())) return;
    sandbox_.push_globals();
    lua_getfield(lua, -1, handlers[handler].name);
    const int function = lua_gettop(lua);
    lua::push(lua, lua::Handle{0, lua::Handle::Type::match});
    for (const Argument argument : handlers[handler].arguments) {
      if (argument == Argument::actor) lua::push(lua, incident.actor);
      if (argument == Argument::target) lua::push(lua, incident.target);
      if (argument == Argument::zone) lua::push(lua, incident.zone);
      if (argument == Argument::amount) lua::push(lua, incident.amount);
    }
    lua_call(lua, lua_gettop(lua) - function, 0);
    lua_pop(lua, 1);
  }

  void keep_printed(Tick now) {
    constexpr std::size_t lines_a_second = 32;
    if (const std::int32_t second = now.number / ticks_per_second;
        std::exchange(second_, second) != second)
      lines_this_second_ = 0;
    for (const std::string& line : sandbox_.printed()) {
      if (++lines_this_second_ <= lines_a_second && printed_.size() < lines_a_second)
        printed_.push_back(printable(line));
    }
  }

  lua::Sandbox sandbox_;
  lua::Ruling ruling_;
  bool has_survey_ = false;
  std::bitset<handlers.size()> defined_;
  std::vector<std::string> printed_;
  std::int32_t second_ = 0;
  std::size_t lines_this_second_ = 0;
};

Referee::Referee(SharedPack pack)
    : pack_(std::move(pack)),
      interpreter_(pack_->script ? std::make_unique<Interpreter>(*pack_) : nullptr) {}

Referee::Referee(Referee&&) noexcept = default;
Referee& Referee::operator=(Referee&&) noexcept = default;
Referee::~Referee() = default;

tl::expected<void, Fault> Referee::decide(const World& world, std::vector<Event>& events) {
  if (!interpreter_ || is_over(world)) return {};
  return interpreter_->decide(world, events);
}

std::vector<std::string> Referee::take_printed() {
  return interpreter_ ? interpreter_->take_printed() : std::vector<std::string>{};
}

Faults check_script(const Script& script) {
  Faults faults;
  lua::Sandbox sandbox{script};
  lua::Budget budget = budget_for({});
  budget.time = std::chrono::seconds{1};  // nothing waits for this
  const auto done = sandbox.run(budget, [&](lua_State* lua) {
    sandbox.push_globals();
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
      if (std::optional<Fault> fault = fault_of_global(lua, script))
        faults.push_back(std::move(*fault));
    }
  });
  if (!done) faults.push_back(done.error());
  std::ranges::sort(faults, {},
                    [](const Fault& fault) { return std::tie(fault.place.line, fault.cause); });
  return faults;
}

std::string describe_abort(Tick tick, const Fault& fault) {
  return fmt::format("the match was aborted at tick {}: {}", tick.number, describe(fault));
}

}  // namespace fracas
