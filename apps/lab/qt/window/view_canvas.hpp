// The surface on which the present view is painted and handled.
#pragma once

#include <QWidget>
#include <functional>

#include "session/lab.hpp"

namespace carom::lab {

class ViewCanvas : public QWidget {
 public:
  /// `changed` is called after whatever the pointer does.
  ViewCanvas(Lab& lab, std::function<void()> changed);

  /// Tells the view its size, takes its cursor, and paints it anew.
  void refresh();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override { pass(Pointer::Phase::press, *event); }
  void mouseMoveEvent(QMouseEvent* event) override { pass(Pointer::Phase::move, *event); }
  void mouseReleaseEvent(QMouseEvent* event) override { pass(Pointer::Phase::release, *event); }
  void wheelEvent(QWheelEvent* event) override;

 private:
  [[nodiscard]] Vec2 pixels() const { return {1.0 * width(), 1.0 * height()}; }
  void pass(Pointer::Phase phase, const QMouseEvent& event);

  Lab& lab_;
  std::function<void()> changed_;
};

}  // namespace carom::lab
