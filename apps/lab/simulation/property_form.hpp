// Controls for every key of a ball, a wall, a zone or the scene.
#pragma once

#include <functional>
#include <optional>

#include "stage.hpp"
#include "views/control.hpp"

namespace carom::lab {

class PropertyForm {
 public:
  explicit PropertyForm(Stage& stage) : stage_(stage) {}

  /// Each id is "property." and a dotted key. `sight` is the part of the world that is shown.
  void add_controls(Controls& controls, Subject subject, const Box& sight);

 private:
  /// An edit that was refused stays in its field, with the cause below it.
  struct Refusal {
    std::string id;
    std::vector<std::string> typed;
    std::string cause;
  };

  void add_property(Controls& controls, const Property& property);
  [[nodiscard]] Control cells_for(const Property& property, Control control);
  [[nodiscard]] Control slider_for(const Property& property);
  void attempt(Refusal refusal, const std::function<Scene()>& changed, bool continues = false);

  Stage& stage_;
  Subject subject_{};
  Box sight_{};
  std::optional<Stage::Revision> revision_;
  std::vector<Property> properties_;
  std::optional<Refusal> refusal_;
  std::string sliding_;  // the id of the slider that made the last edit
  bool shows_all_ = false;
};

/// What the form calls a property, in the user's language.
std::string label_of(const Property& property);

}  // namespace carom::lab
