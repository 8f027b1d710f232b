#include "draw/bounce_picture.hpp"

#include "carom/rebound.hpp"
#include "draw/world_picture.hpp"

namespace carom::draw {
namespace {

constexpr Vec2 picture_size{1040, 620};
constexpr Rect stage{{}, {640, 620}};
constexpr double ball_radius = 46;
constexpr double longest_arrow = 250;

struct Arrow {
  std::string symbol;
  std::string meaning;
  Vec2 value;
  Pen pen;
};

std::vector<Arrow> arrows_of(const ReboundSteps& steps, Vec2 velocity, Vec2 wall_velocity) {
  std::vector<Arrow> arrows{{"v", "velocity", velocity, {palette::black, 3}}};
  if (wall_velocity != Vec2{}) {
    arrows.push_back({"w", "wall's velocity", wall_velocity, {palette::orange, 2}});
    arrows.push_back(
        {"v - w", "as the wall sees it", steps.relative, {palette::muted, 2, Dash::dotted}});
  }
  arrows.push_back({"un", "normal part", steps.normal_part, {palette::blue, 2, Dash::dashed}});
  arrows.push_back(
      {"ut", "tangential part", steps.tangential_part, {palette::red, 2, Dash::dashed}});
  if (steps.approaching) {
    arrows.push_back(
        {"-e un", "normal part after", steps.normal_part_after, {palette::magenta, 2}});
    arrows.push_back({"shortcut", "a mistake", steps.shortcut, {palette::light_grey, 2}});
  }
  arrows.push_back({"v'", "velocity after", steps.velocity, {palette::green, 3}});
  return arrows;
}

}  // namespace

Picture bounce_picture(Vec2 velocity, Vec2 normal, double restitution, Vec2 wall_velocity) {
  const ReboundSteps steps = explain_rebound(velocity, normal, restitution, wall_velocity);
  const std::vector<Arrow> arrows = arrows_of(steps, velocity, wall_velocity);
  const std::string law = "v' = v - (1 + e) ((v - w) · n) n";
  Sketch sketch(picture_size, law);
  sketch.set_area(stage);
  sketch.set_label_size(16);

  const Camera camera{.size = stage.size()};
  const Vec2 center = stage.center();
  const Vec2 touch = normal * -ball_radius;
  const Vec2 along = perp(normal) * 270.0;
  draw_wall(sketch, camera, {.name = "wall", .shape = Line{touch + along, touch - along}});
  sketch.arrow(camera.to_pixels(touch - along * 0.85),
               camera.to_pixels(touch - along * 0.85 + normal * 50.0), {palette::wall, 1.5}, "n");
  sketch.add(Disc{center, ball_radius, Pen{palette::muted}, palette::panel});

  double longest = 0;
  for (const Arrow& arrow : arrows) longest = std::max(longest, length(arrow.value));
  std::vector<Entry> entries{{"e, restitution", number_text(restitution)},
                             {"n, wall's normal", vector_text(normal)}};
  for (const Arrow& arrow : arrows) {
    const Vec2 shown = longest > 0 ? arrow.value / longest * longest_arrow : Vec2{};
    sketch.arrow(center, camera.to_pixels(shown), arrow.pen, arrow.symbol);
    entries.push_back({arrow.symbol + ", " + arrow.meaning, vector_text(arrow.value), arrow.pen});
  }

  const double left = stage.high.x + 20;
  sketch.rectangle({{stage.high.x, 0}, picture_size}, {}, palette::panel);
  sketch.add(Text{.at = {left, 36}, .text = law, .size = 17, .color = palette::ink, .bold = true});
  const double below = sketch.list({left, 68}, picture_size.x - left - 20, entries, 15);
  sketch.add(Text{{left, below + 24},
                  steps.approaching ? "y is up." : "y is up. Not approaching, so left unchanged.",
                  14,
                  palette::muted});
  return sketch.finish();
}

}  // namespace carom::draw
