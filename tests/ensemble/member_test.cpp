// Keys, and the values that they take.

#include "ensemble/member.hpp"

#include <cmath>

#include "runs.hpp"
#include "support/assertions.hpp"

namespace carom::test {
namespace {

using ensemble::Member;

Scene varied(std::vector<Vary> vary) {
  Scene scene = toml(R"(
    wrap = [[-9, -9], [9, 9]]
    ball = [{count = 2, region = [[0, 0], [1, 1]], radius = 0.1},
            {position = [2, 2], velocity = [3, 4], radius = 0.1},
            {name = "a.b", position = [3, 3], speed = 2, heading = "90 deg", radius = 0.1}]
    wall = [{segment = [[5, 5], [6, 5]], path = {keys = [{time = 0}, {time = 1}]}},
            {name = "cup", arc = {center = [-5, 0], radius = 1, from = 0, to = 3}}]
    zone = [{circle = {center = [0, -5], radius = 1}}])");
  scene.ensemble = {.seed = 3, .vary = std::move(vary)};
  return scene;
}

Scene with(const std::string& key, double value) {
  Member member(varied({{key, Uniform{value, value}}}));
  member.become(0);
  return member.scene();
}

TEST(Keys, ReachTheirNumbers) {
  EXPECT_EQ(with("gravity.y", 7).settings.gravity.y, 7);
  EXPECT_EQ(with("until", 7).until, 7);
  EXPECT_EQ(with("max_impacts", 6.6).settings.max_impacts, 7U);
  EXPECT_EQ(with("wrap.1.x", 7).settings.wrap->opposite.x, 7);
  EXPECT_EQ(with("ball.ball0.region.1.y", 7).balls[0].scatter->region.opposite.y, 7);
  EXPECT_EQ(with("ball.ball2.position.x", 7).balls[1].ball.position.x, 7);
  EXPECT_EQ(with("ball.a.b.friction", 7).balls[2].ball.material.friction, 7);
  EXPECT_EQ(std::get<Segment>(with("wall.wall0.segment.0.y", 7).walls[0].shape).from.y, 7);
  EXPECT_EQ(with("wall.wall0.path.keys.1.time", 7).walls[0].motion.path->keys[1].time, 7);
  EXPECT_EQ(std::get<Arc>(with("wall.cup.arc.from", 1).walls[1].shape).from, 1);
  EXPECT_EQ(std::get<Circle>(with("zone.zone0.circle.radius", 7).zones[0].region).radius, 7);
}

TEST(Keys, ConvertBetweenVelocityAndSpeed) {
  const auto velocity = [](const Scene& scene, std::size_t ball) {
    const World world = make_world(scene);
    return world.state(world.balls()[ball]).velocity;
  };
  EXPECT_TRUE(near(velocity(with("ball.ball2.speed", 10), 2), {6, 8}, 1e-14));
  EXPECT_TRUE(near(velocity(with("ball.ball2.heading", 0), 2), {5, 0}));
  EXPECT_TRUE(near(velocity(with("ball.a.b.velocity.x", 1), 3), {1, 2}));
}

TEST(Values, SweepsMakeAGridWithExactEnds) {
  const Scene scene =
      varied({{"gravity.x", Sweep{0.1, 0.3, 2}}, {"gravity.y", Sweep{0.7, -0.1, 3}}});
  EXPECT_EQ(run_count(scene), 6U);
  Member member(scene);
  for (const auto& [index, gravity] : {std::pair{0U, Vec2{0.1, 0.7}},
                                       {2, {0.1, -0.1}},
                                       {3, {0.3, 0.7}},
                                       {5, {0.3, -0.1}},
                                       {6, {0.1, 0.7}}}) {
    member.become(index);
    EXPECT_EQ(member.scene().settings.gravity, gravity);
  }
  member.become(1);
  EXPECT_NEAR(member.values()[1], 0.3, 1e-15);
}

TEST(Values, HaveTheirMomentsAndAreIndependent) {
  Member member(varied({{"gravity.x", Uniform{2, 5}}, {"gravity.y", Normal{-1, 2}}}));
  constexpr int count = 100'000;
  Vec2 mean;
  Vec2 variance;
  double covariance = 0;
  double kurtosis = 0;
  for (std::uint64_t index = 0; index < count; ++index) {
    member.become(index);
    const Vec2 off = member.scene().settings.gravity - Vec2{3.5, -1};
    ASSERT_LE(std::abs(off.x), 1.5);
    mean += off / count;
    variance += Vec2{off.x * off.x, off.y * off.y} / count;
    covariance += off.x * off.y / count;
    kurtosis += std::pow(off.y / 2, 4) / count;
  }
  // About four standard errors.
  EXPECT_NEAR(mean.x, 0, 0.011);
  EXPECT_NEAR(mean.y, 0, 0.025);
  EXPECT_NEAR(variance.x, 0.75, 0.009);
  EXPECT_NEAR(variance.y, 4, 0.07);
  EXPECT_NEAR(covariance, 0, 0.022);
  EXPECT_NEAR(kurtosis, 3, 0.13);
}

TEST(Values, FollowTheSeedButNotOtherKeys) {
  const auto drawn = [](const Scene& scene) {
    Member member(scene);
    member.become(5);
    return member.values().back();
  };
  Scene scene = varied({{"gravity.y", Uniform{}}});
  const double value = drawn(scene);
  EXPECT_EQ(drawn(varied({{"gravity.x", Uniform{}}, {"gravity.y", Uniform{}}})), value);
  ++scene.ensemble->seed;
  EXPECT_NE(drawn(scene), value);
}

TEST(OnlyBall, IsThatOfMakeWorld) {
  for (const Layout layout : {Layout::random, Layout::grid}) {
    for (const char* key : {"ball.b.radius", "wall.disc.circle.radius"}) {
      Scene scene = sinai_table(1, 1);
      scene.balls[0].ball.name = "b";
      scene.balls[0].scatter->layout = layout;
      scene.ensemble->vary = {{key, Sweep{-0.001, 0.1, 30}}};
      Member member(scene);
      member.become(0);
      EXPECT_THROW(member.only_ball(), Error);
      for (std::uint64_t index = 1; index < 30; ++index) {
        member.become(index);
        const World world = make_world(member.scene());
        EXPECT_EQ(member.only_ball(), world.ball(world.balls().front()));
      }
    }
  }
}

}  // namespace
}  // namespace carom::test
