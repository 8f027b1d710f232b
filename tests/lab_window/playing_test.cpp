#include <QCheckBox>
#include <QLabel>
#include <QListWidget>
#include <QScreen>
#include <QSlider>

#include "lab_fixture.hpp"

namespace carom::lab {
namespace {

using testing::Contains;
using testing::HasSubstr;

// The ball starts 60 above the wall, rising at 2 under gravity 0.03: -2 t + 0.015 t^2 = 60.
const double impact_speed = std::sqrt(2 * 2 + 2 * 0.03 * 60);
const double impact_time = (2 + impact_speed) / 0.03;

TEST_F(Window, OpensPausedOnTheFallingBall) {
  play_frames(3);
  EXPECT_THAT(texts(), Contains("paused"));
  EXPECT_EQ(shown("time"), "0");
  EXPECT_EQ(shown("velocity"), "(-0.5, -2)");
  EXPECT_EQ(shown("speed"), "2.062");  // the root of 4.25
  EXPECT_EQ(child<QLabel>("keys")->text().toStdString(), view.help());
  EXPECT_FALSE(child<QLabel>("banner")->isVisible());
}

TEST_F(Window, PlaysPausesStepsAndResets) {
  key(Qt::Key_P);
  play_frames(10);
  EXPECT_THAT(texts(), Contains("running"));
  EXPECT_EQ(shown("velocity"), "(-0.5, -1.7)");
  key(Qt::Key_P);
  play_frames(10);
  EXPECT_EQ(shown("time"), "10");
  key(Qt::Key_Right);
  EXPECT_EQ(shown("time"), "11");
  key(Qt::Key_Left);
  EXPECT_EQ(shown("time"), "10");
  key(Qt::Key_R);
  EXPECT_EQ(shown("position"), "(640, 240)");
}

TEST_F(Window, GoesToTheNextImpactAndOpensItInVectors) {
  key(Qt::Key_N);
  EXPECT_NEAR(world().time(), impact_time, 1e-9);
  EXPECT_NEAR(ball().velocity.y, -0.7 * impact_speed, 1e-9);
  auto* events = child<QListWidget>("events");
  ASSERT_GE(events->count(), 1);
  EXPECT_THAT(events->item(0)->text().toStdString(), HasSubstr("impact: ball0, wall0"));
  QTest::mouseClick(events->viewport(), Qt::LeftButton, {},
                    events->visualItemRect(events->item(0)).center());
  EXPECT_EQ(lab.view().name(), "vectors");
  EXPECT_EQ(child<QLabel>("keys")->text().toStdString(), lab.view().help());
}

TEST_F(Window, SaysWhenNoImpactLiesAhead) {
  open(ball_and_bat);
  key(Qt::Key_N);
  EXPECT_THAT(texts(), Contains("no impact ahead"));
  EXPECT_EQ(shown("time"), "0");
}

TEST_F(Window, ScrubsBackToTheSameBits) {
  const auto press = [&](Qt::Key code) {
    QTest::keyClick(child<QSlider>("timeline"), code);
    settle();
  };
  press(Qt::Key_PageUp);
  press(Qt::Key_PageUp);
  EXPECT_EQ(shown("time"), "200");  // two twentieths of 2000
  const BallState first = ball();
  press(Qt::Key_End);
  EXPECT_EQ(shown("time"), "2000");
  for (int i = 0; i < 18; ++i) press(Qt::Key_PageDown);
  EXPECT_EQ(ball().position, first.position);
  EXPECT_EQ(ball().velocity, first.velocity);
}

TEST_F(Window, TheShortcutGhostLosesSpeedAlongTheWall) {
  key(Qt::Key_S);
  key(Qt::Key_G);
  view.show_moment(170 / frames_per_second);
  const double rising = -0.7 * impact_speed + 0.03 * (170 - impact_time);
  EXPECT_NEAR(std::stod(shown("speed")), std::hypot(0.5, rising), 1e-3);
  EXPECT_NEAR(std::stod(shown("shortcut's speed")), std::hypot(0.7 * 0.5, rising), 1e-3);
  EXPECT_THAT(texts(), Contains("energy"));
  EXPECT_THAT(texts(), Contains("frame by frame"));
}

TEST_F(Window, TheEnergyPlotIsLevelUpToAnImpactThatWasJumpedTo) {
  key(Qt::Key_S);
  key(Qt::Key_N);
  EXPECT_NEAR(world().time(), impact_time, 1e-9);
  const std::vector<EnergySample>& samples = view.simulation().ghosts()->energies();
  ASSERT_GT(samples.size(), 50U);
  const double start = 4.25 / 2 - 0.03 * 240;
  EXPECT_NEAR(samples[samples.size() - 3].exact, start, 1e-9);
  EXPECT_NEAR(samples.back().exact, start - (1 - 0.49) * impact_speed * impact_speed / 2, 1e-9);
}

TEST_F(Window, PansZoomsAndFits) {
  const draw::Camera fitted = camera();
  const QPointF place(100, 300);
  QWheelEvent wheel(place, place, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
  QApplication::sendEvent(canvas, &wheel);
  EXPECT_GT(camera().scale, fitted.scale);
  EXPECT_TRUE(almost_equal(camera().to_world({100, 300}), fitted.to_world({100, 300}), 1e-9));
  const Vec2 center = camera().center;
  mouse(QEvent::MouseButtonPress, {200, 200});
  mouse(QEvent::MouseMove, {250, 200});
  mouse(QEvent::MouseButtonRelease, {200, 200});
  EXPECT_NEAR(camera().center.x, center.x - 50, 1e-9);
  key(Qt::Key_F);
  EXPECT_EQ(camera().center, fitted.center);
  EXPECT_EQ(camera().scale, fitted.scale);
}

TEST_F(Window, FunctionKeysChooseTheView) {
  key(Qt::Key_F3);
  EXPECT_EQ(lab.view().name(), "frames");
  QTest::keyClick(&window, Qt::Key_F2);
  EXPECT_EQ(lab.view().name(), "simulation");
}

TEST_F(Window, ASliderGivesRoundValues) {
  key(Qt::Key_F1);
  for (int i = 0; i < 20; ++i) QTest::keyClick(child<QSlider>("restitution"), Qt::Key_Left);
  LinkSettings settings;
  lab.view().share(settings);
  EXPECT_EQ(settings.texts().at("restitution"), "0.3");
}

TEST_F(Window, FitsASmallScreenInBothLanguages) {
  EXPECT_LT(window.height(), window.screen()->availableSize().height());
  for (const char* language : {"language.ja", "language.en"}) {
    child<QAction>(language)->trigger();
    for (const Qt::Key tab : {Qt::Key_F1, Qt::Key_F3, Qt::Key_F4, Qt::Key_F5, Qt::Key_F2}) {
      key(tab);
      QApplication::processEvents();
      EXPECT_LE(window.minimumSizeHint().width(), 1000);
      EXPECT_LE(window.minimumSizeHint().height(), 550);
    }
  }
}

TEST_F(Window, ACrushStopsTheRunAndNamesItsCause) {
  open(R"([[ball]]
name = "<b>pea</b>"
position = [0, 0]
radius = 1
restitution = 0
[[wall]]
line = [[-2, 1], [-2, -1]]
[[wall]]
line = [[2, -1], [2, 1]]
velocity = [-4, 0]
)");
  key(Qt::Key_P);
  play_frames(60);
  EXPECT_NEAR(world().time(), 0.5, 1e-6);  // the gap of 4 has closed to the ball's width of 2
  EXPECT_THAT(texts(), Contains("stopped"));
  const auto* banner = child<QLabel>("banner");
  EXPECT_TRUE(banner->isVisible());
  EXPECT_EQ(banner->textFormat(), Qt::PlainText);
  EXPECT_THAT(banner->text().toStdString(), HasSubstr("<b>pea</b>"));
  key(Qt::Key_R);
  EXPECT_FALSE(banner->isVisible());
}

}  // namespace
}  // namespace carom::lab
