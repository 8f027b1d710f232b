#include <algorithm>

#include "model/shifted.hpp"
#include "stage.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

/// A scene's walls have moved since time 0, whenever they are edited.
Wall on_scene_clock(Wall wall) {
  wall.motion.epoch = wall.motion.epoch.value_or(0);
  return wall;
}

Zone on_scene_clock(Zone zone) {
  if (zone.motion != Motion{}) zone.motion.epoch = zone.motion.epoch.value_or(0);
  return zone;
}

Ball moving_like(Ball ball, const Ball& present) {
  ball.position = present.position;
  ball.velocity = present.velocity;
  ball.spin = present.spin;
  ball.angle = present.angle;
  if (ball.grow) ball.radius = present.radius;
  return ball;
}

template <class Item>
void erase_at(std::vector<Item>& items, std::size_t index) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

}  // namespace

void Stage::begin_edit() {
  if (loading()) throw Error(tr("the balls are still being placed"));
  if (playback_.time() < last_edit_) restore_later_edits();
}

// An edit drops those later on the timeline, but the scene keeps them: make them again now.
void Stage::restore_later_edits() {
  std::vector<std::uint32_t> kept;
  for (const auto& group : balls_) {
    for (const BallId id : group) {
      if (world().contains(id)) kept.push_back(id.index);
    }
  }
  std::ranges::sort(kept);
  // Forget absent ids first, as an added body may be given one of them.
  for (auto& group : balls_) {
    if (!world().contains(group.front())) group.front() = {};
  }
  for (WallId& id : walls_) {
    if (!world().contains(id)) id = {};
  }
  for (ZoneId& id : zones_) {
    if (!world().contains(id)) id = {};
  }
  for (const BallId id : world().balls()) {
    if (!std::ranges::binary_search(kept, id.index)) playback_.remove(id);
  }
  for (const WallId id : world().walls()) {
    if (std::ranges::find(walls_, id) == walls_.end()) playback_.remove(id);
  }
  for (const ZoneId id : world().zones()) {
    if (std::ranges::find(zones_, id) == zones_.end()) playback_.remove(id);
  }
  playback_.set_settings(scene().settings);
  for (std::size_t i = 0; i < zones_.size(); ++i) {
    if (zones_[i] == ZoneId{}) zones_[i] = playback_.add(scene().zones[i]);
    playback_.set(zones_[i], on_scene_clock(scene().zones[i]));
  }
  for (std::size_t i = 0; i < walls_.size(); ++i) {
    const Wall wall = on_scene_clock(scene().walls[i]);
    if (walls_[i] == WallId{}) walls_[i] = playback_.add(wall);
    if (world().wall(walls_[i]) != wall) playback_.set(walls_[i], wall);
  }
  for (std::size_t i = 0; i < balls_.size(); ++i) {
    if (scene().balls[i].scatter) continue;
    BallId& id = balls_[i].front();
    if (id == BallId{}) id = playback_.add(scene().balls[i].ball);
    playback_.amend(id, moving_like(scene().balls[i].ball, world().ball(id)));
  }
  last_edit_ = playback_.time();
}

void Stage::commit(Scene changed, std::uint64_t& counter) {
  if (changed != scene()) {
    document_.change(std::move(changed), step_open_);
    step_open_ = true;
  }
  last_edit_ = playback_.time();
  ++counter;
  if (!start_problem_.empty()) restart();
}

Subject Stage::add(const Ball& ball) {
  begin_edit();
  balls_.push_back({playback_.add(ball)});
  Scene changed = scene();
  changed.balls.push_back({.ball = ball});
  commit(std::move(changed), revision_.balls);
  return {Subject::Kind::ball, balls_.size() - 1};
}

Subject Stage::add(const Wall& wall) {
  begin_edit();
  walls_.push_back(playback_.add(on_scene_clock(wall)));
  Scene changed = scene();
  changed.walls.push_back(wall);
  commit(std::move(changed), revision_.walls);
  return {Subject::Kind::wall, walls_.size() - 1};
}

Subject Stage::add(const Zone& zone) {
  begin_edit();
  zones_.push_back(playback_.add(on_scene_clock(zone)));
  Scene changed = scene();
  changed.zones.push_back(zone);
  commit(std::move(changed), revision_.balls);
  return {Subject::Kind::zone, zones_.size() - 1};
}

void Stage::remove(Subject subject) {
  if (subject.kind == Subject::Kind::scene) return;
  begin_edit();
  Scene changed = scene();
  const std::size_t index = subject.index;
  const bool group = subject.kind == Subject::Kind::ball && changed.balls[index].scatter;
  if (subject.kind == Subject::Kind::ball) {
    if (!group) playback_.remove(balls_[index].front());
    erase_at(balls_, index);
    erase_at(changed.balls, index);
  } else if (subject.kind == Subject::Kind::wall) {
    playback_.remove(walls_[index]);
    erase_at(walls_, index);
    erase_at(changed.walls, index);
  } else {
    playback_.remove(zones_[index]);
    erase_at(zones_, index);
    erase_at(changed.zones, index);
  }
  commit(std::move(changed),
         subject.kind == Subject::Kind::wall ? revision_.walls : revision_.balls);
  if (group) restart();
}

void Stage::change(const Scene& changed, Subject subject) {
  begin_edit();
  // At the start, nothing that an earlier value has pushed away should stay there.
  const bool solid = subject.kind == Subject::Kind::ball || subject.kind == Subject::Kind::wall;
  if (solid && playback_.time() == 0) {
    commit(changed, revision_.balls);
    return restart();
  }
  switch (subject.kind) {
    case Subject::Kind::ball:
      change_ball(changed, subject.index);
      return;
    case Subject::Kind::wall:
      set_wall(subject.index, changed.walls[subject.index]);
      return;
    case Subject::Kind::zone:
      playback_.set(zones_[subject.index], on_scene_clock(changed.zones[subject.index]));
      break;
    case Subject::Kind::scene:
      if (changed.settings != scene().settings) playback_.set_settings(changed.settings);
      break;
  }
  commit(changed, revision_.balls);
}

void Stage::change_ball(const Scene& changed, std::size_t entry) {
  const BallEntry& before = scene().balls[entry];
  const BallEntry& after = changed.balls[entry];
  // Only `make_world` knows what these keys come to.
  if (before.scatter || after.scatter || before.speed != after.speed ||
      before.heading != after.heading || before.seed != after.seed || before.density ||
      after.density) {
    commit(changed, revision_.balls);
    restart();
    return;
  }
  const BallId id = balls_[entry].front();
  Ball ball = moving_like(after.ball, world().ball(id));
  const bool moved = after.ball.position != before.ball.position;
  if (moved) ball.position = after.ball.position;
  if (after.ball.velocity != before.ball.velocity) ball.velocity = after.ball.velocity;
  if (after.ball.spin != before.ball.spin) ball.spin = after.ball.spin;
  if (after.ball.angle != before.ball.angle) ball.angle = after.ball.angle;
  if (after.ball.radius != before.ball.radius) ball.radius = after.ball.radius;
  moved ? playback_.set(id, ball) : playback_.amend(id, ball);
  commit(changed, revision_.balls);
}

void Stage::place_ball(std::size_t entry, Vec2 position, Vec2 velocity) {
  begin_edit();
  const BallId id = balls_[entry].front();
  Ball ball = world().ball(id);
  ball.position = position;
  ball.velocity = velocity;
  playback_.set(id, ball);
  Scene changed = scene();
  changed.balls[entry].ball.position = world().state(id).position;  // pushed out of any overlap
  commit(std::move(changed), revision_.balls);
}

void Stage::throw_ball(std::size_t entry, Vec2 velocity) {
  begin_edit();
  const BallId id = balls_[entry].front();
  Ball ball = world().ball(id);
  ball.velocity = velocity;
  playback_.set(id, ball);
  Scene changed = scene();
  changed.balls[entry].ball.velocity = velocity;
  changed.balls[entry].speed.reset();
  changed.balls[entry].heading.reset();
  commit(std::move(changed), revision_.balls);
}

void Stage::set_wall(std::size_t entry, const Wall& wall) {
  begin_edit();
  playback_.set(walls_[entry], on_scene_clock(wall));
  Scene changed = scene();
  changed.walls[entry] = wall;
  commit(std::move(changed), revision_.walls);
}

void Stage::sweep_wall(std::size_t entry, Vec2 offset, double duration) {
  begin_edit();
  Scene changed = scene();
  playback_.drag(walls_[entry], on_scene_clock(changed.walls[entry]), offset, duration);
  changed.walls[entry] = shifted(changed.walls[entry], offset);
  commit(std::move(changed), revision_.walls);
}

}  // namespace carom::lab
