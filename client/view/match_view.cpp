#include "client/view/match_view.hpp"

#include <SFML/Graphics/RenderTarget.hpp>

#include "client/view/bubbles.hpp"
#include "client/view/emitter.hpp"
#include "client/view/entities.hpp"
#include "client/view/hud.hpp"
#include "client/view/rope.hpp"
#include "client/view/scenery.hpp"
#include "client/view/soundscape.hpp"
#include "client/view/streak_cue.hpp"
#include "client/view/tags.hpp"
#include "client/view/zones.hpp"

namespace fracas {

using namespace view;

namespace {

// A live clock is set back by less than this; a new match or a seek goes further.
constexpr double longest_setback = ticks_per_second;

float crowding_of(const Animator& animator, const Pack& pack, const Viewport& viewport) {
  const auto in_view =
      std::ranges::count_if(animator.entities(), [&](const AnimatedEntity& entity) {
        return entity.state->kind == pack.player_kind && viewport.shows(entity.at, 0);
      });
  return ramp(static_cast<double>(in_view), 10, 30);
}

const AnimatedEntity* character_among(const Animator& animator, const Pack& pack, PlayerId player) {
  if (player == PlayerId::none) return nullptr;
  const auto entities = animator.entities();
  const auto found = std::ranges::find_if(entities, [&](const AnimatedEntity& entity) {
    return entity.state->player == player && entity.state->kind == pack.player_kind;
  });
  return found == entities.end() ? nullptr : &*found;
}

// A stick's aim is known from the character's.
Point aim_for(const Viewer& viewer, const AnimatedEntity* hero, sf::Vector2u window) {
  if (!hero || !viewer.aims) return {};
  return viewer.pointer ? aim_of(*viewer.pointer, window) : heading(radians_of(hero->state->aim));
}

}  // namespace

struct MatchView::Parts {
  // All that a cut forgets.
  struct Transient {
    double now = 0;
    std::optional<double> latest_tick;
    Camera camera;
    Animator animator;
    Effects effects;
    Feed feed;
    Banners banners;
    StreakCue streak;
  };

  struct MapView {
    MapId id{};
    MapArt art;
    std::unique_ptr<Minimap> minimap;
  };

  Parts(SharedPack shown, Mixer* output)
      : pack(std::move(shown)), mixer(output), art(art_of(*pack)), painter(*pack) {}
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() {
    if (mixer) mixer->stop();
  }

  void keep_time(const Scene& scene) {
    const bool new_map = !map_view || map_view->id != scene.match.map;
    if (new_map) load_map(scene.match.map);
    if (new_map || scene.tick < transient.latest_tick.value_or(0) - longest_setback) transient = {};
    const double latest = transient.latest_tick.value_or(scene.tick);
    transient.now += std::max(0.0, scene.tick - latest);
    transient.latest_tick = std::max(latest, scene.tick);
  }

  void load_map(MapId id) {
    map_view = MapView{.id = id, .art = art_of(*pack, art, id)};
    const Map& map = (*pack)[id];
    if (needs_minimap(*pack, map)) map_view->minimap = std::make_unique<Minimap>(map.terrain);
  }

  void take_in(const FrameContext& frame) {
    transient.effects.advance(frame.now);
    transient.camera.jolt(Emitter(frame, transient.effects, random).emit_all());
    transient.feed.update(frame);
    transient.banners.update(frame);
    if (!mixer) return;
    for (const Cue& cue : cues_for(frame, random)) mixer->play(*pack, cue);
    if (const auto pitch = transient.streak.update(frame)) mixer->play(GameSound::streak, *pitch);
  }

  void draw_world(const FrameContext& frame, const ViewOptions& options) {
    draw_scenery(painter, frame, map_view->art);
    painter.canvas().begin_plane();
    draw_zones(painter, frame);
    painter.canvas().begin_plane();
    draw_entities(painter, frame);
    draw_ceiling(painter, frame);
    transient.effects.draw(painter, frame);
    painter.canvas().begin_plane();
    draw_hero(painter, frame);
    if (std::ranges::any_of(map_view->art.layers, &LayerArt::in_front)) {
      painter.canvas().begin_plane();
      draw_foreground(painter, frame, map_view->art);
      painter.canvas().begin_plane();
    }
    if (options.hud) {
      draw_hook_sight(painter, frame);
      draw_tags(painter, frame);
    }
    draw_emotes(painter, frame);
    transient.effects.captions().draw(painter, frame);
    if (options.hitboxes) draw_hitboxes(painter, frame);
    painter.canvas().begin_plane();
    draw_wound(painter, frame);
    draw_letterbox(painter, frame, map_view->art);
  }

  FrameCost paint(sf::RenderTarget& target, const FrameContext& frame, const ViewOptions& options) {
    painter.begin(frame.window);
    draw_world(frame, options);
    if (options.hud)
      draw_hud(painter, frame, transient.feed, transient.banners, briefing,
               map_view->minimap.get());
    if (options.verdict) transient.banners.draw_verdict(painter, frame);
    if (const auto pointer = frame.viewer.pointer) {
      painter.symbol(Symbol::crosshair, Spot(*pointer), 32 * frame.unit, palette::paper);
    }
    return painter.canvas().present(target);
  }

  SharedPack pack;
  Mixer* mixer;
  PackArt art;
  Painter painter;
  std::optional<MapView> map_view;
  Transient transient;
  Briefing briefing;  // it outlasts a match, as its lobby is another one
  Random random;
  Viewport viewport;
  FrameCost cost;
};

MatchView::MatchView(SharedPack pack, Mixer* mixer)
    : parts_(std::make_unique<Parts>(std::move(pack), mixer)) {}
MatchView::MatchView(MatchView&&) noexcept = default;
MatchView& MatchView::operator=(MatchView&&) noexcept = default;
MatchView::~MatchView() = default;

void MatchView::draw(sf::RenderTarget& target, const Scene& scene, const Viewer& viewer,
                     const ViewOptions& options, Duration elapsed) {
  Parts& parts = *parts_;
  Parts::Transient& transient = parts.transient;
  const Pack& pack = *parts.pack;
  parts.keep_time(scene);
  if (options.animates_still_scene)
    transient.now += std::chrono::duration<double, Ticks::period>{elapsed}.count();
  transient.animator.update(pack, scene, transient.now);

  const PlayerId subject = scene.own ? scene.own->id : viewer.followed;
  const AnimatedEntity* hero = character_among(transient.animator, pack, subject);
  const Point focus = hero ? scene.focus + hero->at - point_of(hero->state->position) : scene.focus;
  const Spot window(target.getSize());
  const float unit = interface_unit(window, options.interface_scale);
  const Framing framing{focus, aim_for(viewer, hero, target.getSize()), clear_of_hud(window, unit)};
  parts.viewport = transient.camera.follow(pack, scene, framing, target.getSize(), elapsed);

  const FrameContext frame{
      .pack = pack,
      .art = parts.art,
      .scene = scene,
      .viewer = viewer,
      .animator = transient.animator,
      .viewport = options.shake ? transient.camera.shaken(parts.viewport) : parts.viewport,
      .now = transient.now,
      .subject = subject,
      .hero = hero,
      .crowding = crowding_of(transient.animator, pack, parts.viewport),
      .window = window,
      .unit = unit};
  parts.take_in(frame);
  if (options.hud) parts.briefing.update(parts.painter, frame, elapsed);
  parts.cost = parts.paint(target, frame, options);
}

void MatchView::cut() { parts_->transient = {}; }

Point MatchView::to_world(sf::Vector2i pixel) const {
  return parts_->viewport.to_world(Spot(pixel));
}

sf::Vector2f MatchView::to_screen(Point point) const { return parts_->viewport.to_screen(point); }

sf::FloatRect MatchView::stage() const { return parts_->viewport.stage; }

const EntityState* MatchView::entity_at(const Scene& scene, sf::Vector2i pixel) const {
  constexpr float finger_width = 12;
  const Viewport& viewport = parts_->viewport;
  const Point point = to_world(pixel);
  const EntityState* nearest = nullptr;
  for (const EntityState& state : scene.entities) {
    const Box box = (*parts_->pack)[state.kind].hitbox.bounds() + state.position;
    if (grown(viewport.to_screen(box), finger_width).contains(Spot(pixel)) &&
        (!nearest || length_of(point_of(state.position) - point) <
                         length_of(point_of(nearest->position) - point))) {
      nearest = &state;
    }
  }
  return nearest;
}

FrameCost MatchView::cost() const { return parts_->cost; }

}  // namespace fracas
