#include "game.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

namespace breakout {
namespace {

constexpr double ball_speed = 36;
constexpr double paddle_speed = 90;
constexpr double bonus_speed = 12;
constexpr Vec2 serve_direction{0.4, 1};
constexpr Vec2 brick_size{6, 2};
constexpr int brick_rows = 4;
constexpr int brick_columns = 11;
constexpr int bricks_per_bonus = 9;
constexpr std::string_view save_tag = "breakout-1";

// Sides and bricks stay on the default layer, 1.
constexpr carom::Layers paddle_layers{.on = 2};
constexpr carom::Layers ball_layers{.on = 4};
constexpr carom::Layers bonus_layers{.on = 8, .collides_with = paddle_layers.on};

carom::World make_court() {
  carom::World world;
  world.add(carom::Wall{.name = "left", .shape = carom::Line{{0, 1}, {0, 0}}});
  world.add(carom::Wall{.name = "right", .shape = carom::Line{{field.x, 0}, field}});
  world.add(carom::Wall{.name = "top", .shape = carom::Line{field, {0, field.y}}});
  world.add(carom::Zone{.region = carom::Box{{-10, -10}, {field.x + 10, 0}}, .absorb = true});

  // Were the paddle elastic, a pinned ball would rattle ever faster before it counts as crushed.
  const Vec2 middle{0, paddle_y};
  const carom::WallId paddle =
      world.add(carom::Wall{.name = "paddle",
                            .shape = carom::Box{middle - paddle_half, middle + paddle_half},
                            .solid = true,
                            .material = {.restitution = 0.5},
                            .layers = paddle_layers});
  world.drive(paddle, {.time = 0, .offset = {field.x / 2, 0}});

  const Vec2 first{(field.x - brick_columns * brick_size.x) / 2, 28};
  for (int row = 0; row < brick_rows; ++row) {
    for (int column = 0; column < brick_columns; ++column) {
      const Vec2 corner = first + Vec2{column * brick_size.x, row * brick_size.y};
      world.add(carom::Wall{.name = "brick" + std::to_string(row * brick_columns + column),
                            .shape = carom::Box{corner, corner + brick_size},
                            .solid = true});
    }
  }
  return world;
}

/// The game's own speed, and never so flat that the ball takes ages to come back.
Vec2 playable(Vec2 direction) {
  direction.y =
      std::copysign(std::max(std::fabs(direction.y), 0.4 * std::fabs(direction.x)), direction.y);
  return carom::normalize_or(direction, {0, 1}) * ball_speed;
}

}  // namespace

Game::Game() : Game(make_court()) {}

Game::Game(carom::World world) : world_(std::move(world)) {
  paddle_ = world_.find_wall("paddle").value_or(paddle_);
  if (const auto ball = world_.find_ball("ball")) ball_ = *ball;
  for (const carom::WallId wall : world_.walls()) {
    if (is_brick(wall)) ++bricks_left_;
  }
}

std::string Game::note() const {
  std::ostringstream note;
  note << save_tag << ' ' << score_ << ' ' << lives_ << ' ' << crushes_;
  return note.str();
}

Game::Game(carom::World world, const std::string& note) : Game(std::move(world)) {
  std::istringstream words(note);
  std::string tag;
  words >> tag >> score_ >> lives_ >> crushes_;
  if (!words || tag != save_tag) throw carom::Error("this snapshot is not a game of Breakout");
}

Game Game::load(std::string_view bytes) {
  std::string note;
  carom::World world = carom::World::restore(bytes, &note);
  return {std::move(world), note};
}

void Game::serve() {
  if (in_play() || over()) return;
  ball_ = world_.add(carom::Ball{.name = "ball",
                                 .position = ball_position(),
                                 .velocity = playable(serve_direction),
                                 .radius = ball_radius,
                                 .layers = ball_layers});
}

void Game::step(double goal_x) {
  if (over()) return;
  const double end = world_.time() + frame_time;
  const double reach = paddle_speed * frame_time;
  const double wanted = std::clamp(goal_x, paddle_half.x, field.x - paddle_half.x);
  const double x = std::clamp(wanted, paddle_x() - reach, paddle_x() + reach);
  world_.drive(paddle_, {.time = end, .offset = {x, 0}});

  while (!over()) {
    const carom::Progress progress = world_.advance_to(end, {.max_events = 1});
    for (const carom::Event& event : progress.events) react(event);
    if (progress.stopped == carom::Stop::crushed) free_ball();
    if (progress.stopped == carom::Stop::until) break;
  }
}

void Game::react(const carom::Event& event) {
  // An earlier event of the same instant may have removed either body.
  if (!world_.contains(event.ball) || !world_.contains(event.other)) return;
  if (event.kind == carom::EventKind::absorb) {
    if (event.ball == ball_) --lives_;
    world_.remove(event.ball);
    return;
  }
  if (event.kind != carom::EventKind::impact) return;

  if (event.ball != ball_) {  // a bonus, which only the paddle can meet
    ++lives_;
    world_.remove(event.ball);
  } else if (event.other == carom::BodyId{paddle_}) {
    steer(event);
  } else if (event.position.y > strike_y) {  // beside the paddle it must keep its speed to get away
    if (is_brick(event.other)) break_brick(std::get<carom::WallId>(event.other));
    world_.set_velocity(ball_, playable(event.velocity));
  }
}

void Game::break_brick(carom::WallId brick) {
  const auto box = std::get<carom::Box>(world_.wall(brick).shape);
  world_.remove(brick);
  score_ += 10;
  if (--bricks_left_ % bricks_per_bonus != 0 || over()) return;
  world_.add(carom::Ball{.position = (box.corner + box.opposite) / 2,
                         .velocity = {0, -bonus_speed},
                         .radius = 1,
                         .layers = bonus_layers});
}

// The place on the paddle and the paddle's speed choose the way. Its ends just hit.
void Game::steer(const carom::Event& impact) {
  if (impact.normal.y < 0.5) return;
  const double place = (impact.point.x - paddle_x()) / paddle_half.x;
  const double slice = 0.4 * impact.other_velocity.x / paddle_speed;
  const Vec2 velocity = playable({widest_slope * place + slice, 1});
  const bool leaves = dot(velocity - impact.other_velocity, impact.normal) > 0;
  if (leaves) world_.set_velocity(ball_, velocity);
}

// The paddle has pinned the ball to a side. It pops out on top.
void Game::free_ball() {
  ++crushes_;
  carom::Ball ball = world_.ball(ball_);
  const double inwards = ball.position.x < field.x / 2 ? 1 : -1;
  ball.position = {ball.position.x + inwards * ball_radius, strike_y + ball_radius};
  ball.velocity = playable({inwards * serve_direction.x, 1});
  world_.set(ball_, ball);
}

bool Game::is_brick(const carom::BodyId& body) const {
  return world_.name(body).starts_with("brick");
}

Vec2 Game::ball_position() const {
  return in_play() ? world_.state(ball_).position : Vec2{paddle_x(), strike_y + 0.1};
}

std::vector<carom::Box> Game::bricks() const {
  std::vector<carom::Box> boxes;
  for (const carom::WallId wall : world_.walls()) {
    if (is_brick(wall)) boxes.push_back(std::get<carom::Box>(world_.wall(wall).shape));
  }
  return boxes;
}

std::vector<Vec2> Game::bonuses() const {
  std::vector<Vec2> places;
  for (const carom::BallId ball : world_.balls()) {
    if (ball != ball_) places.push_back(world_.state(ball).position);
  }
  return places;
}

std::optional<carom::CastHit> Game::cast_ball(Vec2 from, Vec2 direction) const {
  return carom::cast(world_, {.from = from,
                              .direction = direction,
                              .radius = ball_radius,
                              .layers = ball_layers,
                              .ignore = in_play() ? carom::BodyId{ball_} : carom::BodyId{}});
}

std::vector<Vec2> Game::path(std::size_t bounces) const {
  if (in_play()) return carom::predict(world_, ball_, {.duration = 4, .impacts = bounces}).path;
  std::vector<Vec2> line{ball_position()};
  if (const auto hit = cast_ball(line.front(), serve_direction)) line.push_back(hit->position);
  return line;
}

bool Game::reaches_brick(Vec2 from, Vec2 direction) const {
  const std::optional<carom::CastHit> hit = cast_ball(from, direction);
  return hit && is_brick(hit->body);
}

}  // namespace breakout
