// The surface on which a simulation is painted and handled.
#pragma once

#include <QWidget>
#include <functional>

#include "simulation.hpp"

namespace carom::lab {

class SceneCanvas : public QWidget {
 public:
  /// `changed` is called after whatever the pointer does.
  SceneCanvas(Simulation& simulation, std::function<void()> changed);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  Simulation& simulation_;
  std::function<void()> changed_;
};

}  // namespace carom::lab
