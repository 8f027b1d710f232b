// What the teaching views share: a picture above labelled sliders, and a clock.
#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <functional>
#include <string>
#include <vector>

#include "lab_view.hpp"

class QGridLayout;

namespace carom::lab {

class TeachingView : public LabView {
 public:
  void show_moment(double seconds) override;

  /// Seconds into the animation.
  [[nodiscard]] double moment() const { return moment_; }

 protected:
  struct Slider {
    QString name;  ///< of the object
    QString label;
    double least = 0;
    double most = 1;
    double step = 0.01;
    std::function<double()> get;
    std::function<void(double)> set;
    std::function<std::string()> text{};  ///< unset: the number
  };

  explicit TeachingView(const QString& name, QWidget* parent);

  void add_slider(const Slider& slider);
  /// Brings the sliders and the picture up to date.
  void refresh();
  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] Vec2 canvas_size() const;

  virtual void reset() = 0;
  /// False if the key means nothing here.
  virtual bool handle_key(int key);
  [[nodiscard]] virtual bool can_grab(Vec2 /*pixel*/) const { return false; }
  virtual void grab_at(Vec2 /*pixel*/) {}
  virtual void drag_to(Vec2 /*pixel*/) {}
  virtual void let_go() {}

  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  class Surface;

  void run_clock(bool visible);

  QWidget* canvas_;
  QGridLayout* sliders_;
  std::vector<std::function<void()>> slider_updates_;
  QTimer ticker_;
  QElapsedTimer since_tick_;
  double moment_ = 0;
  bool paused_ = false;
};

}  // namespace carom::lab
