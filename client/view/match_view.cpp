#include "client/view/match_view.hpp"

#include <SFML/Graphics/RenderTarget.hpp>

#include "client/view/figures.hpp"
#include "client/view/hud.hpp"
#include "client/view/reactions.hpp"
#include "client/view/scenery.hpp"
#include "client/view/soundscape.hpp"
#include "client/view/tags.hpp"

namespace fracas {

using namespace view;

namespace {

// A live clock is set back by less than this; a new match or a seek goes further.
constexpr double longest_setback = ticks_per_second;

float crowding_of(const Cast& cast, const Pack& pack, const Lens& lens) {
  const auto in_view = std::ranges::count_if(cast.actors(), [&](const Actor& actor) {
    return actor.figure->kind == pack.player_kind && lens.shows(actor.at, 0);
  });
  return ramp(static_cast<double>(in_view), 10, 30);
}

const Actor* character_among(const Cast& cast, const Pack& pack, PlayerId player) {
  if (player == PlayerId::none) return nullptr;
  const auto actors = cast.actors();
  const auto found = std::ranges::find_if(actors, [&](const Actor& actor) {
    return actor.figure->player == player && actor.figure->kind == pack.player_kind;
  });
  return found == actors.end() ? nullptr : &*found;
}

}  // namespace

struct MatchView::Parts {
  // All that a cut forgets.
  struct Take {
    double now = 0;
    std::optional<double> latest_tick;
    Camera camera;
    Cast cast;
    Effects effects;
    Feed feed;
    Notices notices;
  };

  struct Setting {
    MapId id{};
    MapArt art;
    std::unique_ptr<Minimap> minimap;
  };

  Parts(SharedPack shown, Speaker* output)
      : pack(std::move(shown)), speaker(output), art(art_of(*pack)), painter(*pack) {}
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() {
    if (speaker) speaker->stop();
  }

  void keep_time(const Scene& scene) {
    const bool new_map = !setting || setting->id != scene.match.map;
    if (new_map) load_map(scene.match.map);
    if (new_map || scene.tick < take.latest_tick.value_or(0) - longest_setback) take = {};
    const double latest = take.latest_tick.value_or(scene.tick);
    take.now += std::max(0.0, scene.tick - latest);
    take.latest_tick = std::max(latest, scene.tick);
  }

  void load_map(MapId id) {
    setting = Setting{.id = id, .art = art_of(*pack, art, id)};
    const Map& map = (*pack)[id];
    if (needs_minimap(*pack, map)) setting->minimap = std::make_unique<Minimap>(map.terrain);
  }

  void take_in(const Frame& frame) {
    take.effects.advance(frame.now);
    take.camera.jolt(react(frame, take.effects, random));
    take.feed.update(frame);
    take.notices.update(frame);
    if (!speaker) return;
    for (const Cue& cue : cues_for(frame, random)) speaker->play(*pack, cue);
  }

  void draw_world(const Frame& frame, const ViewOptions& options) {
    draw_scenery(painter, frame, setting->art);
    painter.canvas().begin_plane();
    draw_figures(painter, frame);
    draw_ceiling(painter, frame);
    take.effects.draw_pictures(painter, frame);
    painter.canvas().begin_plane();
    draw_hero(painter, frame);
    if (options.hud) draw_tags(painter, frame);
    take.effects.draw_captions(painter, frame);
    if (options.hitboxes) draw_hitboxes(painter, frame);
    painter.canvas().begin_plane();
    draw_wound(painter, frame);
    draw_letterbox(painter, frame, setting->art);
  }

  FrameCost paint(sf::RenderTarget& target, const Frame& frame, const ViewOptions& options) {
    painter.begin(frame.window);
    draw_world(frame, options);
    if (options.hud) draw_hud(painter, frame, take.feed, take.notices, setting->minimap.get());
    if (const auto pointer = frame.viewer.pointer) {
      painter.symbol(Symbol::crosshair, Spot(*pointer), 32 * frame.unit, palette::paper);
    }
    return painter.canvas().present(target);
  }

  SharedPack pack;
  Speaker* speaker;
  PackArt art;
  Painter painter;
  std::optional<Setting> setting;
  Take take;
  Random random;
  Lens lens;
  FrameCost cost;
};

MatchView::MatchView(SharedPack pack, Speaker* speaker)
    : parts_(std::make_unique<Parts>(std::move(pack), speaker)) {}
MatchView::MatchView(MatchView&&) noexcept = default;
MatchView& MatchView::operator=(MatchView&&) noexcept = default;
MatchView::~MatchView() = default;

void MatchView::draw(sf::RenderTarget& target, const Scene& scene, const Viewer& viewer,
                     const ViewOptions& options, Duration elapsed) {
  Parts& parts = *parts_;
  Parts::Take& take = parts.take;
  const Pack& pack = *parts.pack;
  parts.keep_time(scene);
  take.cast.update(pack, scene, take.now);

  const PlayerId subject = scene.own ? scene.own->id : viewer.followed;
  const Actor* hero = character_among(take.cast, pack, subject);
  const Point focus = hero ? scene.focus + hero->at - hero->figure->position : scene.focus;
  parts.lens = take.camera.follow(pack, scene, focus, target.getSize(), elapsed);

  const Spot window(target.getSize());
  const Frame frame{.pack = pack,
                    .art = parts.art,
                    .scene = scene,
                    .viewer = viewer,
                    .cast = take.cast,
                    .lens = options.shake ? take.camera.shaken(parts.lens) : parts.lens,
                    .now = take.now,
                    .subject = subject,
                    .hero = hero,
                    .crowding = crowding_of(take.cast, pack, parts.lens),
                    .window = window,
                    .unit = interface_unit(window, options.interface_scale)};
  parts.take_in(frame);
  parts.cost = parts.paint(target, frame, options);
}

void MatchView::cut() { parts_->take = {}; }

Point MatchView::to_world(sf::Vector2i pixel) const { return parts_->lens.to_world(Spot(pixel)); }

sf::Vector2f MatchView::to_screen(Point point) const { return parts_->lens.to_screen(point); }

sf::FloatRect MatchView::stage() const { return parts_->lens.stage; }

const Figure* MatchView::figure_at(const Scene& scene, sf::Vector2i pixel) const {
  constexpr float finger_width = 12;
  const Lens& lens = parts_->lens;
  const Point point = to_world(pixel);
  const Figure* nearest = nullptr;
  for (const Figure& figure : scene.figures) {
    const Box box = (*parts_->pack)[figure.kind].hitbox.bounds() + vec_of(figure.position);
    if (grown(lens.to_screen(box), finger_width).contains(Spot(pixel)) &&
        (!nearest || length_of(figure.position - point) < length_of(nearest->position - point))) {
      nearest = &figure;
    }
  }
  return nearest;
}

FrameCost MatchView::cost() const { return parts_->cost; }

}  // namespace fracas
