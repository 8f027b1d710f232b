// What the window and the exporter need of each of the four views.
#pragma once

#include <QString>
#include <QWidget>

#include "draw/picture.hpp"

namespace carom::lab {

class LabView : public QWidget {
 public:
  using QWidget::QWidget;

  /// What the view shows now, with its values, at this size in pixels.
  [[nodiscard]] virtual draw::Picture picture(Vec2 size) const = 0;

  /// The seconds that one showing of its animation lasts; 0 if nothing moves.
  [[nodiscard]] virtual double film_length() const { return 0; }
  /// Goes to that many seconds into the animation, however long it takes to get there.
  virtual void show_moment(double /*seconds*/) {}

  /// Presets count from 1. False if there is no such preset.
  virtual bool choose_preset(int number) { return number == 1; }

  /// The keys and mouse actions, in one line.
  [[nodiscard]] virtual QString keys() const = 0;
};

}  // namespace carom::lab
