// The Simulation view: a scene to play, scrub and edit.
#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <functional>
#include <vector>

#include "lab_view.hpp"
#include "simulation.hpp"

class QAbstractButton;
class QBoxLayout;
class QLabel;
class QSlider;

namespace carom::lab {

class EventList;
class PropertyPanel;

inline constexpr int timeline_steps = 10000;

class SimulationView : public LabView {
 public:
  explicit SimulationView(Document& document);

  [[nodiscard]] draw::Picture picture(Vec2 size) const override;
  [[nodiscard]] double film_length() const override;
  void show_moment(double seconds) override;
  [[nodiscard]] QString keys() const override;

  /// Plays the document's scene from time 0, paused.
  void restart();
  /// Likewise, with the whole scene in sight and nothing selected.
  void show_new_scene();
  void delete_selection();
  /// Why the run has stopped or an edit was refused; empty if all is well.
  [[nodiscard]] QString problem() const;

  /// One beat of the clock. After `stop_clock`, only the caller makes time pass.
  void tick(double seconds);
  void stop_clock() { clock_.stop(); }
  [[nodiscard]] const Simulation& simulation() const { return simulation_; }

  /// Called when the scene or `problem` may have changed.
  std::function<void()> on_change;
  std::function<void(const LoggedEvent&, const QString& caption)> on_impact;

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QBoxLayout* build_tools();
  QBoxLayout* build_transport();
  QWidget* build_ghost_controls();
  QWidget* build_side();
  QAbstractButton* add_button(QBoxLayout* row, const QString& text, int key,
                              const std::function<void()>& act);
  void pause();
  void step(int frames);
  void refresh();
  void refresh_side();

  mutable Simulation simulation_;  // `picture` waits for a scene that is still loading
  QWidget* canvas_ = nullptr;
  QSlider* timeline_ = nullptr;
  QLabel* subject_title_ = nullptr;
  QAbstractButton* play_ = nullptr;
  std::vector<QAbstractButton*> tools_;
  std::vector<std::pair<int, QAbstractButton*>> buttons_by_key_;
  EventList* events_ = nullptr;
  PropertyPanel* properties_ = nullptr;
  QTimer clock_;
  QElapsedTimer since_tick_;
  QElapsedTimer since_listing_;
  double timeline_end_ = 1;
  std::optional<std::pair<Stage::Revision, Subject>> shown_subject_;
  std::optional<std::pair<std::uint64_t, std::uint64_t>> shown_events_;
};

}  // namespace carom::lab
