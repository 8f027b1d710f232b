// The whole lab apart from its shell: the scene, the views, the menus and what has gone wrong.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "model/document.hpp"
#include "simulation/simulation_view.hpp"
#include "views/frames_view.hpp"
#include "views/friction_view.hpp"
#include "views/gas_view.hpp"
#include "views/momentum_view.hpp"
#include "views/vectors_view.hpp"

namespace carom::lab {

/// Decides which menu items there are.
enum class Shell : std::uint8_t { desktop, browser };

class Lab {
 public:
  /// Paused in Simulation, on the falling ball.
  explicit Lab(Shell shell);

  [[nodiscard]] LabView& view() { return *view_; }
  [[nodiscard]] SimulationView& simulation() { return simulation_; }
  /// Null if no view has this name.
  [[nodiscard]] LabView* find_view(std::string_view name);
  void show(LabView& view);

  /// The menus, the tabs and the present view's controls. Those without an `act` are for the shell:
  /// open, save, save_as, share, quit, and export.png, .svg, .gif, .mp4 and .film.
  [[nodiscard]] Controls controls();
  void use(const std::string& id, const Input& input);
  /// For a key that is no shortcut of the shell's own controls. False if it means nothing.
  bool press(const std::string& key);
  void point(const Pointer& pointer);
  /// `seconds` have passed on the clock.
  void tick(double seconds);

  [[nodiscard]] Document& document() { return document_; }
  [[nodiscard]] const Document& document() const { return document_; }
  /// Shows another scene in Simulation.
  void open(Document document);

  [[nodiscard]] std::string title() const;
  /// For an exported file, without its extension.
  [[nodiscard]] std::string export_name() const;
  /// What went wrong with a file or a link. The next one that opens clears it.
  void report(std::string problem) { file_problem_ = std::move(problem); }
  /// That, and why the run has stopped or an edit was refused; empty if all is well.
  [[nodiscard]] std::string problem() const;
  /// The warnings of the scene's files, and what a save will change.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  [[nodiscard]] std::array<LabView*, 6> views() {
    return {&vectors_, &simulation_, &frames_, &friction_, &momentum_, &gas_};
  }
  void add_menus(Controls& controls);

  Shell shell_;
  Document document_;
  SimulationView simulation_{document_};
  VectorsView vectors_;
  FramesView frames_;
  FrictionView friction_;
  MomentumView momentum_;
  GasView gas_;
  LabView* view_ = &simulation_;
  std::string file_problem_;
};

/// What the Examples menu calls a file of examples/, in the user's language.
std::string example_title(std::string_view name);

}  // namespace carom::lab
