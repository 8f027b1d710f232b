// A shown window that tests drive with the mouse and keys, and whose clock they turn by hand.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QLineEdit>
#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>
#include <fstream>

#include "qt/window/lab_window.hpp"

namespace carom::lab {

class Window : public testing::Test {
 protected:
  void SetUp() override {
    child<QTimer>("clock")->stop();
    child<QTimer>("disk")->stop();
    window.show();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
  }

  template <class Widget>
  Widget* child(const char* name) {
    auto* found = window.findChild<Widget*>(name);
    if (found == nullptr) throw std::logic_error(std::string("no child named ") + name);
    return found;
  }

  const Scene& scene() { return lab.document().scene(); }
  const World& world() { return view.simulation().stage.world(); }
  BallState ball() { return world().state(world().balls().at(0)); }
  const draw::Camera& camera() { return view.simulation().hand.camera; }
  std::string problem() { return lab.problem(); }

  std::vector<std::string> texts() {
    std::vector<std::string> all;
    for (const draw::Mark& mark : view.picture(camera().size, Look::live).marks) {
      if (const auto* text = std::get_if<draw::Text>(&mark)) all.push_back(text->text);
    }
    return all;
  }
  /// The value that the picture lists beside `key`.
  std::string shown(const std::string& key) {
    const std::vector<std::string> all = texts();
    const auto found = std::find(all.rbegin(), all.rend(), key);
    return found == all.rend() || found == all.rbegin() ? "" : *std::prev(found);
  }

  void settle() {
    while (view.simulation().busy()) view.tick(0);
    window.refresh();
  }
  void play_frames(int count) {
    for (int i = 0; i < count; ++i) {
      view.tick(1 / frames_per_second);
      settle();
    }
  }
  void key(Qt::Key code, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(canvas, code, modifiers);
    settle();
  }

  void mouse(QEvent::Type type, Vec2 point) {
    const Vec2 pixel = camera().to_pixels(point);
    const QPointF place(pixel.x, pixel.y);
    QMouseEvent event(type, place, canvas->mapToGlobal(place),
                      type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
    QApplication::sendEvent(canvas, &event);
  }
  /// Between points of the world, by way of the one halfway.
  void drag(Vec2 from, Vec2 to) {
    mouse(QEvent::MouseButtonPress, from);
    mouse(QEvent::MouseMove, (from + to) / 2);
    mouse(QEvent::MouseMove, to);
    mouse(QEvent::MouseButtonRelease, to);
  }
  void click(Vec2 point) { drag(point, point); }

  /// Types into the field of the side panel with this dotted key.
  void enter(const std::string& dotted, const char* text) {
    auto* field = child<QLineEdit>(("property." + dotted).c_str());
    field->selectAll();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
    settle();
  }
  void click_on(const char* id) { child<QAbstractButton>(id)->click(); }

  void write(const std::string& text) { std::ofstream(path.toStdString()) << text; }
  void open(const std::string& text) {
    write(text);
    ASSERT_TRUE(window.open(path)) << problem();
    settle();
  }
  void check_disk() { QMetaObject::invokeMethod(child<QTimer>("disk"), "timeout"); }

  /// Does `action`, and gives this answer to its question. False if none was asked.
  bool answering(QMessageBox::StandardButton answer, const std::function<void()>& action) {
    bool asked = false;
    QTimer responder;
    QObject::connect(&responder, &QTimer::timeout, [&] {
      if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
        asked = true;
        QTest::mouseClick(box->button(answer), Qt::LeftButton);
      }
    });
    responder.start(0);
    action();
    return asked;
  }

  QTemporaryDir folder;
  QString path = folder.filePath("scene.toml");
  Lab lab{Shell::desktop};
  LabWindow window{lab};
  SimulationView& view = lab.simulation();
  QWidget* canvas = child<QWidget>("canvas");
};

/// A ball of radius 1 at rest at the origin, and an upright bat 5 to its right.
inline constexpr const char* ball_and_bat = R"(view = { bounds = [[-10, -10], [10, 10]] }
[[ball]]
position = [0, 0]
radius = 1
[[wall]]
name = "bat"
segment = [[5, -4], [5, 4]]
)";

}  // namespace carom::lab
