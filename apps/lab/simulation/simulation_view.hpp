// The Simulation view: a scene to play, scrub and edit.
#pragma once

#include <functional>
#include <vector>

#include "property_form.hpp"
#include "simulation.hpp"
#include "views/lab_view.hpp"

namespace carom::lab {

class SimulationView final : public LabView {
 public:
  explicit SimulationView(Document& document);

  [[nodiscard]] std::string_view name() const override { return "simulation"; }
  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::string help() const override;
  [[nodiscard]] draw::Picture picture(Vec2 size, Look look) const override;
  [[nodiscard]] Controls controls() override;
  [[nodiscard]] Cursor cursor() const override;
  [[nodiscard]] draw::Rect touch_area() const override;
  [[nodiscard]] double least_height(double width) const override;

  void resize(Vec2 size) override { simulation_.resize(size); }
  void point(const Pointer& pointer) override;
  void zoom(double factor, Vec2 pixel, Vec2 shift) override;
  bool press(const std::string& key) override;
  void settle() override;
  [[nodiscard]] bool moving() const override;
  void tick(double seconds) override;

  [[nodiscard]] double film_length() const override;
  [[nodiscard]] double moment() const override;
  void show_moment(double seconds) override;
  void share(LinkSettings& link) override;

  /// Plays the document's scene from time 0, paused.
  void restart();
  /// Likewise, with the whole scene in sight and nothing selected.
  void show_new_scene();
  /// Why the run has stopped or an edit was refused; empty if all is well.
  [[nodiscard]] std::string problem() const;
  [[nodiscard]] const Simulation& simulation() const { return simulation_; }

  /// Gets the impact that was chosen from the list, and its line there.
  std::function<void(const LoggedEvent&, std::string caption)> on_impact;

 private:
  void add_tools(Controls& controls);
  void add_transport(Controls& controls);
  void add_selection(Controls& controls);
  void add_overlays(Controls& controls);
  void add_events(Controls& controls);
  void pause();
  void step(int frames);
  void delete_selection();

  Simulation simulation_;
  PropertyForm form_{simulation_.stage};
  std::vector<LoggedEvent> listed_;  // newest first
  bool shows_panel_ = true;
  double seconds_unlisted_ = 0;
};

}  // namespace carom::lab
