// A button, slider or field, as plain data that either shell can lay out.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace carom::lab {

/// What the user did to a control.
struct Input {
  double value = 0;    ///< a slider's number, 0 or 1, or the index of an option, row or cell
  std::string text{};  ///< what was typed into that cell
};

/// Views list their controls anew whenever they are asked. A shell keeps a widget for each id.
struct Control {
  enum class Kind : std::uint8_t {
    heading,
    problem,  ///< why the control before it was not changed
    button,
    toggle,  ///< a button that is down while `value` is 1
    check,
    choice,   ///< `texts` are the options
    slider,   ///< `texts` may hold its value in words
    numbers,  ///< `texts` are the cells
    text,     ///< likewise, but what is typed is passed on letter for letter
    list,     ///< `texts` are the rows
  };
  enum class Place : std::uint8_t { menu, tabs, above, transport, below, side };

  Kind kind = Kind::button;
  Place place = Place::side;
  std::string id{};
  std::string label{};
  /// Its shortcut, named as in a web page's key events: "p", "ArrowLeft", "Ctrl+Shift+z".
  std::string key{};
  double value = 0;
  std::vector<std::string> texts{};
  double least = 0;
  double most = 1;
  double step = 0.01;
  std::string hint{};  ///< what an empty cell means
  std::string tip{};
  std::string menu{};  ///< the title of the menu that holds it
  int depth = 0;       ///< of its indent
  bool enabled = true;
  bool drops_work = false;  ///< it replaces the scene, so the shell asks first if that is unsaved
  /// Unset for what only a shell can do, such as opening a file.
  std::function<void(const Input&)> act{};
};

using Controls = std::vector<Control>;

Control button(Control::Place place, std::string id, std::string label, std::string key,
               std::function<void()> act);
Control toggle(Control::Place place, std::string id, std::string label, std::string key, bool down,
               std::function<void()> act);
/// In the side panel. `value` must outlive the control.
Control check(std::string id, std::string label, std::string key, bool& value);
Control heading(std::string id, std::string label);

/// Acts on the control with this id, if there is one and the input is within its range.
void use(const Controls& controls, const std::string& id, const Input& input);
/// The enabled control whose shortcut this is; null if there is none.
const Control* control_for(const Controls& controls, const std::string& key);

}  // namespace carom::lab
