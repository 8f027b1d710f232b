#include "views/control.hpp"

#include <algorithm>
#include <utility>

namespace carom::lab {
namespace {

// A shell may be a frame behind, and so name a row or an option that is gone.
bool accepts(const Control& control, double value) {
  using Kind = Control::Kind;
  const Kind kind = control.kind;
  if (kind == Kind::slider) return value >= control.least && value <= control.most;
  if (kind == Kind::button || kind == Kind::toggle || kind == Kind::check) return true;
  return value >= 0 && value < static_cast<double>(control.texts.size());
}

}  // namespace

Control button(Control::Place place, std::string id, std::string label, std::string key,
               std::function<void()> act) {
  Control made{Control::Kind::button, place, std::move(id), std::move(label), std::move(key)};
  if (act) made.act = [act = std::move(act)](const Input&) { act(); };
  return made;
}

Control toggle(Control::Place place, std::string id, std::string label, std::string key, bool down,
               std::function<void()> act) {
  Control made = button(place, std::move(id), std::move(label), std::move(key), std::move(act));
  made.kind = Control::Kind::toggle;
  made.value = down ? 1 : 0;
  return made;
}

Control check(std::string id, std::string label, std::string key, bool& value) {
  return {.kind = Control::Kind::check,
          .id = std::move(id),
          .label = std::move(label),
          .key = std::move(key),
          .value = value ? 1.0 : 0.0,
          .act = [&value](const Input& input) { value = input.value != 0; }};
}

Control heading(std::string id, std::string label) {
  return {.kind = Control::Kind::heading, .id = std::move(id), .label = std::move(label)};
}

void use(const Controls& controls, const std::string& id, const Input& input) {
  const auto found = std::ranges::find(controls, id, &Control::id);
  if (found != controls.end() && found->enabled && found->act && accepts(*found, input.value)) {
    found->act(input);
  }
}

const Control* control_for(const Controls& controls, const std::string& key) {
  const auto found = std::ranges::find(controls, key, &Control::key);
  return found != controls.end() && found->enabled && !key.empty() ? &*found : nullptr;
}

}  // namespace carom::lab
