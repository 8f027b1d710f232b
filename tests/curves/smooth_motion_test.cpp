// Balls on smooth walls, against what the true curve gives.
#include "carom/curves.hpp"
#include "support/random_curves.hpp"
#include "support/stage.hpp"

namespace carom::test {
namespace {

constexpr Material dead{.restitution = 0};

std::size_t count_of(EventKind kind, const std::vector<Event>& events) {
  return only(kind, events).size();
}

TEST(Ellipse, APointKeepsTheProductOfItsMomentaAboutTheFoci) {
  const Vec2 center{0.3, -0.2};
  const Vec2 focus = turned({3, 0}, 0.4);
  for (const Vec2 start : {Vec2{0.5, 0.1}, Vec2{4, 1.5}}) {
    World world;
    world.add(Wall{.shape = make_ellipse({center, {5, 4}, 0.4})});
    const BallId id = world.add(Ball{.position = start, .velocity = turned({1, 0}, 1.7)});
    const auto invariant = [&] {
      const BallState it = world.state(id);
      return cross(it.position - center - focus, it.velocity) *
             cross(it.position - center + focus, it.velocity);
    };
    const double first = invariant();
    while (world.impacts() < 100'000) {
      world.advance(5000, {.events = false});
      ASSERT_NEAR(invariant(), first, 1e-9);
    }
  }
}

TEST(Ellipse, APointFromOneFocusPassesTheOther) {
  for (const Vec2 radii : {Vec2{5, 4}, Vec2{4, 5}}) {
    const Vec2 focus = radii.x > radii.y ? Vec2{3, 0} : Vec2{0, 3};
    World world;
    world.add(Wall{.shape = make_ellipse({{}, radii})});
    const BallId id = world.add(Ball{.position = focus, .velocity = turned({1, 0}, 1)});
    run(world, 10);
    EXPECT_TRUE(near(world.state(id).position, -focus));
  }
}

TEST(Ellipse, APointSlidesInItAsLagrangesEquationSays) {
  World world({.gravity = {0, -g}});
  world.add(Wall{.shape = make_ellipse({{}, {3, 1}}), .material = dead});
  const BallId id = world.add(Ball{.position = {3 * std::cos(-0.4), std::sin(-0.4)}});
  const Solution wanted = integrate(
      {0, {-0.4L, 0}},
      [](const Values& it) {
        const Real sine = std::sin(it[0]);
        const Real cosine = std::cos(it[0]);
        return Values{it[1],
                      -(8 * sine * cosine * it[1] * it[1] + g * cosine) / (1 + 8 * sine * sine)};
      },
      until(3));
  EXPECT_EQ(count_of(EventKind::impact, run(world, 3)), 0U);
  EXPECT_TRUE(
      near(world.state(id).position, {3 * std::cos(wanted[0]), std::sin(wanted[0])}, 1e-10));
}

TEST(Ellipse, ItsPointsDecideOnceTheyAreChanged) {
  Shape shape = make_ellipse({{}, {5, 4}});
  for (Vec2& point : std::get<Polygon>(shape).points) point.x += 1;
  World world;
  world.add(Wall{.shape = shape});
  world.add(Ball{.velocity = {1, 0}});
  EXPECT_NEAR(first_impact(world, 9).time, 6, 1e-12);

  Polygon diamond = std::get<Polygon>(make_ellipse({{}, {5, 4}}));
  diamond.points = {{5, 0}, {0, 4}, {-5, 0}, {0, -4}};
  diamond.bulges.clear();
  World other;
  other.add(Wall{.shape = diamond});
  other.add(Ball{.position = {0, 2}, .velocity = {1, 0}});
  EXPECT_NEAR(first_impact(other, 9).time, 2.5, 1e-12);
}

// Its tip has a radius of 0.2, so the ball ends on its two sides, at c sqrt(1 - r^2 / b^2).
TEST(Ellipse, ADiscTooLargeForItsTipIsWedgedBeforeIt) {
  for (const double start : {0.0, 4.8}) {
    World world({.gravity = {g, 0}});
    world.add(Wall{.shape = make_ellipse({{}, {5, 1}}, 1e-8), .material = {0.2, 0.1}});
    const BallId id = world.add(Ball{.position = {start, 0.01}, .radius = 0.5});
    run(world, 30);
    EXPECT_TRUE(near(world.state(id).position, {std::sqrt(24 * 0.75), 0}, 1e-6)) << start;
  }
}

// The error of a direction falls with the tolerance to the power 2/3.
TEST(Outline, AParabolicMirrorFocusesAsWellAsItsToleranceAllows) {
  for (const double tolerance : {1e-3, 1e-6, 1e-9}) {
    const Wall mirror{.shape = make_outline("M -2 1 Q 0 -1 2 1", tolerance)};
    for (int k = -19; k < 20; ++k) {
      World world;
      world.add(mirror);
      const BallId id = world.add(Ball{.position = {k * 0.1, 4}, .velocity = {0, -1}});
      run(world, 5);
      ASSERT_TRUE(near(world.state(id).position, {0, 1}, 5 * std::pow(tolerance, 2.0 / 3))) << k;
    }
  }
}

TEST(Outline, ABallSwingsInABowlWithNoImpactAndNoLoss) {
  for (const double radius : {0.0, 0.05}) {
    for (const double friction : {0.0, 2.0}) {
      World world({.gravity = {0, -g}});
      world.add(Wall{.shape = make_outline("M-2 1 C-1 1 -1 0 0 0 C0.7 0 1 0.5 2 1.5"),
                     .material = {0.5, radius > 0 ? friction : 0}});
      world.add(Ball{.position = {0, radius},
                     .velocity = {2, 0},
                     .radius = radius,
                     .spin = radius > 0 ? -2 / radius : 0});
      const std::vector<Event> events = run(world, 10);
      ASSERT_EQ(events.size(), 1U) << radius << ' ' << friction;
      EXPECT_EQ(events[0].kind, EventKind::contact);
      EXPECT_NEAR(world.energy().end, world.energy().start, 1e-9);
    }
  }
}

// On the unit circle, from rest at the top, it leaves at a height of 2/3.
TEST(Outline, APointLeavesAHillWhereItWouldLeaveTheTrueCurve) {
  std::string hill = "M0 1";
  const double handle = 4.0 / 3 * std::tan(0.025);
  for (int k = 0; k < 15; ++k) {
    const Vec2 from = turned({0, 1}, -0.1 * k);
    const Vec2 to = turned({0, 1}, -0.1 * (k + 1));
    hill += command('C', {from - perp(from) * handle, to + perp(to) * handle, to});
  }
  World world({.gravity = {0, -g}});
  world.add(Wall{.shape = make_outline(hill, 1e-10)});
  world.add(Ball{.position = turned({0, 1}, -0.1)});
  const std::vector<Event> events = run(world, 2);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_EQ(events[1].kind, EventKind::release);
  EXPECT_NEAR(events[1].position.y, 2 * std::cos(0.1) / 3, 1e-5);
}

// (a + sin a, 1 - cos a), as cubics with its own tangents.
std::string cycloid(int count) {
  const double step = 5.0 / count;
  const auto place = [](double a) { return Vec2{a + std::sin(a), 1 - std::cos(a)}; };
  const auto third = [&](double a) { return Vec2{1 + std::cos(a), std::sin(a)} * (step / 3); };
  std::string path = command('M', {place(-2.5)});
  for (int k = 0; k < count; ++k) {
    const double a = -2.5 + k * step;
    path += command('C', {place(a) + third(a), place(a + step) - third(a + step), place(a + step)});
  }
  return path;
}

TEST(Outline, APointOnACycloidHasOnePeriodFromAnyHeight) {
  const double period = 4 * pi / std::sqrt(g);
  for (const double speed : {0.5, 2.0, 5.5}) {
    for (const double tolerance : {1e-3, 1e-6, 1e-9}) {
      World world({.gravity = {0, -g}});
      world.add(Wall{.shape = make_outline(cycloid(tolerance < 1e-6   ? 128
                                                   : tolerance < 1e-3 ? 32
                                                                      : 8),
                                           tolerance)});
      const BallId id = world.add(Ball{.velocity = {speed, 0}});
      EXPECT_EQ(run(world, period).size(), 1U);
      EXPECT_NEAR(world.state(id).position.x / speed / period, 0, 5 * std::pow(tolerance, 2.0 / 3))
          << speed;
    }
  }
}

TEST(Outline, ABallThatLandsRightOnAJointRebounds) {
  const Shape shape = make_outline("M-3 -1 C-2 0 -1 0 0 0 C1 0 3 -1 4 -3", 1e-4);
  const auto& line = std::get<Polyline>(shape);
  for (std::size_t k = 1; k + 1 < line.points.size(); ++k) {
    const Vec2 chord = normalize_or(line.points[k + 1] - line.points[k], {});
    const Vec2 normal = turned(perp(chord), -2 * std::atan(line.bulges[k]));
    for (const auto& [radius, side] :
         {std::pair(0.0, 1), {0.0, -1}, {0.1, 1}, {0.1, -1}, {1e3, 1}}) {
      World world;
      world.add(Wall{.shape = shape});
      const BallId id =
          world.add(Ball{.position = line.points[k] + normal * (side * (radius + 0.1)),
                         .velocity = normal * -side,
                         .radius = radius});
      run(world, 0.2);
      ASSERT_TRUE(near(world.state(id).velocity, normal * side, 1e-9)) << k << ' ' << radius;
    }
  }
}

const char* const ring = "M3 0A3 3 0 0 1 -3 0A3 3 0 0 1 3 0Z M2 0A2 2 0 0 1 -2 0A2 2 0 0 1 2 0Z";

TEST(Outline, ASolidHasItsHolesAndPushesOutByTheNearestSide) {
  for (const auto& [start, end] : {std::pair(0.0, 0.0), {1.0, 1.0}, {2.2, 1.9}, {2.8, 3.1}}) {
    World world;
    world.add(Wall{.shape = make_outline(ring), .solid = true});
    const BallId id = world.add(Ball{.position = {start, 0}, .radius = 0.1});
    run(world, 1);
    EXPECT_TRUE(near(world.state(id).position, {end, 0}, 1e-9)) << start;
  }
}

TEST(Outline, ASolidThatCrossesItselfIsRefused) {
  World world;
  EXPECT_THROW(
      world.add(Wall{.shape = make_outline("M0 0H4V4H0Z M3 1A1.5 1.5 0 0 1 3 3Z M3.5 2H9V3Z"),
                     .solid = true}),
      Error);
  EXPECT_THROW(
      world.add(Wall{.shape = make_outline("M0 0H4V4H0Z M3.5 1A1 1 0 0 1 3.5 3Z"), .solid = true}),
      Error);
  EXPECT_THROW(world.add(Wall{.shape = Polygon{{{0, 0}, {4, 0}, {0, 1}}, {-0.9}}, .solid = true}),
               Error);
  world.add(Wall{.shape = make_outline("M0 0H4V4H0Z M2.9 1A1 1 0 0 1 2.9 3Z"), .solid = true});
}

TEST(Outline, OneWayActsOnItsLeftWhetherThatIsHollowOrNot) {
  for (const auto& [path, height] : {std::pair("M-1 0 Q0 2 1 0", 1.0), {"M-1 0 Q0 -2 1 0", -1.0}}) {
    World world({.gravity = {0, -g}});
    world.add(Wall{.shape = make_outline(path), .thickness = 0.1, .one_way = true});
    world.add(Ball{.position = {0, -3}, .velocity = {0, 12}, .radius = 0.1});
    const Event hit = first_impact(world, 9);
    EXPECT_TRUE(near(hit.position, {0, height + 0.15}));
    EXPECT_TRUE(near(hit.normal, {0, 1}));
  }
}

TEST(Outline, AClosedOneWayCurveLetsBallsInAndKeepsThem) {
  for (const double height : {1.0, 2.0}) {
    for (const double radius : {0.0, 0.1}) {
      for (const double pull : {0.0, g}) {
        World world({.gravity = {0, -pull}});
        world.add(
            Wall{.shape = make_ellipse({{}, {2, height}}), .one_way = true, .material = {0.3}});
        const BallId id =
            world.add(Ball{.position = {0.3, 3}, .velocity = {0, -2}, .radius = radius});
        run(world, 5);
        const Vec2 end = world.state(id).position;
        EXPECT_LE(length({end.x / 2, end.y / height}), 1 + 1e-9)
            << height << ' ' << radius << ' ' << pull;
      }
    }
  }
}

TEST(Ellipse, BallsThatPushEachOtherAlongItStayIn) {
  for (std::uint64_t seed = 0; seed < seed_count(40); ++seed) {
    Random random(seed);
    World world({.gravity = {0, -g}});
    world.add(Wall{.shape = make_ellipse({{}, {4, 2}}, 1e-4), .one_way = seed % 2 == 0});
    for (int k = 0; k < 3; ++k) {
      world.add(Ball{.position = {k - 1.0, 0},
                     .velocity = random.in_square(8),
                     .radius = k == 0 ? 0 : 0.4,
                     .material = dead});
    }
    run(world, 2);
    for (const BallId id : world.balls()) {
      const Vec2 end = world.state(id).position;
      ASSERT_LE(length({end.x / 4, end.y / 2}), 1 + 1e-6) << seed;
    }
  }
}

TEST(Outline, AZoneTakesACurve) {
  World world;
  world.add(Zone{.region = std::get<Polygon>(make_ellipse({{}, {2, 1}}))});
  world.add(Ball{.position = {1, 3}, .velocity = {0, -1}});
  EXPECT_NEAR(run(world, 3).at(0).time, 3 - std::sqrt(0.75), 1e-4);
}

TEST(Outline, ABallTooLargeForItIsCrushed) {
  World world;
  world.add(Wall{.shape = make_outline("M1 0A1 1 0 0 1 -1 0A1 1 0 0 1 1 0Z")});
  world.add(Ball{.position = {0.1, 0.2}, .radius = 0.5, .grow = Growth{2, 1}});
  EXPECT_EQ(world.advance(2).stopped, Stop::crushed);
  EXPECT_NEAR(world.time(), 0.5, 0.03);
}

TEST(Outline, ATurningOneHitsAsTheCircleThatItDraws) {
  std::array<Vec2, 2> ends{};
  for (std::size_t k = 0; k < 2; ++k) {
    World world({.gravity = {0, -g}});
    world.add(Wall{
        .shape = k == 0 ? Circle{{0, 0}, 2} : make_outline("M2 0A2 2 0 0 1 -2 0A2 2 0 0 1 2 0Z"),
        .material = {0.4, 0.3},
        .motion = {.rotate = Rotation{{0.1, 0}, 1}}});
    const BallId id = world.add(Ball{.position = {0.5, 0}, .radius = 0.2});
    run(world, 4);
    ends[k] = world.state(id).position;
  }
  EXPECT_TRUE(near(ends[1], ends[0], 1e-8));
}

TEST(Outline, ARowThatSlidesFastIntoABendStaysOutOfIt) {
  World world({.gravity = {0.5, -g}});
  world.add(Wall{.shape = make_outline("M-9 0 H5 A0.3 0.3 0 0 1 5.3 0.3 V9")});
  for (int k = 0; k < 4; ++k) {
    world.add(Ball{.position = {0.2 * k, 0.1},
                   .velocity = {9, 0},
                   .radius = 0.1,
                   .material = dead,
                   .force = {-0.1 * k, 0}});
  }
  for (int look = 1; look <= 1000; ++look) {
    run(world, look * 1e-3);
    ASSERT_LT(worst_overlap(world), 0.01) << world.time();
  }
  EXPECT_TRUE(world.stepped());
}

TEST(Outline, APileSettlesInABowl) {
  for (const bool one_way : {false, true}) {
    World world({.gravity = {0, -g}});
    world.add(
        Wall{.shape = make_outline("M-0.2 4 V1 C-0.2 -1 2.8 -1 2.8 1 V4"), .one_way = one_way});
    for (int k = 0; k < 60; ++k) {
      const int row = k / 10;
      world.add(pebble({0.15 + 0.25 * (k % 10) + 0.004 * (k * k % 7), 1 + 0.22 * row}));
    }
    run(world, 40);
    EXPECT_TRUE(all_asleep(world));
    EXPECT_LT(worst_overlap(world), 0.01);
  }
}

}  // namespace
}  // namespace carom::test
