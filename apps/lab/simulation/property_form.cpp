#include "property_form.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "draw/text.hpp"
#include "io/text/text.hpp"
#include "model/property_edits.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

// Shown even while they have their defaults. The others wait under "All keys".
constexpr auto everyday_keys = std::to_array<std::string_view>(
    {"name", "count", "position", "velocity", "radius", "mass", "restitution", "friction",
     "gravity", "table_deceleration", "linear_drag", "solid", "thickness", "oscillate", "rotate",
     "path", "absorb", "wrap", "ball_collisions"});

// Keys whose last part says too little.
constexpr auto longer_names = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"grow.to", "to radius"},
     {"grow.rate", "radius per second"},
     {"rotate.rate", "angular velocity"},
     {"arc.from", "from angle"},
     {"arc.to", "to angle"},
     {"view.speed", "time per second"}});

bool is_everyday(const Property& property, Subject subject) {
  const bool of_ball = subject.kind == Subject::Kind::ball;
  if (of_ball && (property.key == "table_deceleration" || property.key == "linear_drag")) {
    return property.stated;
  }
  return (property.stated && property.key != "view") ||
         std::ranges::find(everyday_keys, property.key) != everyday_keys.end();
}

// Long fractions, as an arc's angles have, are cut short. Whole numbers such as seeds are not.
std::string short_text(const std::string& exact) {
  const std::optional<double> number = io::parse_number(exact);
  return number && exact.find('.') != std::string::npos ? draw::number_text(*number, 6) : exact;
}

// People type ".5" and "03", which TOML lacks, and a Japanese keyboard has its own minus and stop.
std::string toml_text(std::string typed) {
  for (const auto& [given, meant] : {std::pair{"ー", "-"}, {"−", "-"}, {"。", "."}}) {
    const std::size_t at = typed.find(given);
    if (at != std::string::npos) typed.replace(at, std::string_view(given).size(), meant);
  }
  const std::optional<double> number = io::parse_number(typed);
  constexpr double exact_wholes = 0x1p53;  // a larger seed keeps its digits
  if (!number || std::abs(*number) >= exact_wholes) return std::string(io::trim(typed));
  return fmt::format("{}", *number);
}

// What holds where neither of two bodies states it.
std::optional<double> material_default(const std::string& key) {
  if (key == "restitution") return 1;
  if (key == "friction" || key == "tangential_restitution" || key == "rolling_resistance" ||
      key == "restitution_falloff")
    return 0;
  return std::nullopt;
}

std::string value_of_cells(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = toml_text(cell);
  if (cells.size() == 1) return cells[0];
  if (cells[0].empty() && cells[1].empty()) return "";
  for (std::string& cell : cells) {
    if (cell.empty()) cell = "0";
    if (!io::parse_number(cell)) throw Error(tr("{} is not a number", io::excerpt(cell)));
  }
  return "[" + cells[0] + ", " + cells[1] + "]";
}

}  // namespace

std::string label_of(const Property& property) {
  std::string name = property.name;
  for (const auto& [key, longer] : longer_names) {
    if (key == property.key) name = longer;
  }
  std::ranges::replace(name, '_', ' ');
  return tr(name);
}

void PropertyForm::add_controls(Controls& controls, Subject subject, const Box& sight) {
  if (revision_ != stage_.revision() || subject_ != subject) {
    properties_ = properties_of(stage_.scene(), subject);
    refusal_.reset();
    sliding_.clear();
  }
  revision_ = stage_.revision();
  subject_ = subject;
  sight_ = sight;
  bool shown = true;
  for (const Property& property : properties_) {
    if (property.depth == 0) shown = shows_all_ || is_everyday(property, subject);
    if (shown) add_property(controls, property);
  }
  controls.push_back(check("all_keys", tr("All keys"), {}, shows_all_));
}

void PropertyForm::add_property(Controls& controls, const Property& property) {
  using Kind = Property::Kind;
  const std::string key = property.key;
  const std::string id = (property.kind == Kind::option ? "option." : "property.") + key;
  Control control{.id = id,
                  .label = label_of(property),
                  .value = static_cast<double>(property.chosen),
                  .tip = property.angle ? tr("{}: in radians, or like 30 deg", key) : key,
                  .depth = property.depth};
  if (subject_.kind == Subject::Kind::ball && (key == "position" || key == "velocity")) {
    control.label = tr("first {}", control.label);  // the present one is above the scene
  }
  const auto set = [this, id, key](const std::string& value) {
    attempt({id, {}, {}}, [&] { return with_property(stage_.scene(), subject_, key, value); });
  };
  const auto offer = [this, id, key](bool on) {
    attempt({id, {}, {}}, [&] { return with_option(stage_.scene(), subject_, key, on, sight_); });
  };
  switch (property.kind) {
    case Kind::numbers:
    case Kind::text:
      control = cells_for(property, std::move(control));
      break;
    case Kind::flag:
      control.kind = Control::Kind::check;
      control.act = [set](const Input& input) { set(input.value != 0 ? "true" : "false"); };
      break;
    case Kind::choice:
      control.kind = Control::Kind::choice;
      for (const std::string& option : property.values) control.texts.push_back(tr(option));
      control.act = [set, options = property.values](const Input& input) {
        set(options[static_cast<std::size_t>(input.value)]);
      };
      break;
    case Kind::table:
      control.kind = Control::Kind::heading;
      break;
    case Kind::option:
      control.kind = Control::Kind::check;
      control.act = [offer](const Input& input) { offer(input.value != 0); };
      break;
    case Kind::item:
      control.kind = Control::Kind::check;
      control.label = tr("keyframe {}", property.name);
      control.value = 1;
      control.act = [set](const Input&) { set(""); };
      break;
    case Kind::more:
      control.label = tr("Add a keyframe");
      control.act = [offer](const Input&) { offer(true); };
      break;
  }
  controls.push_back(std::move(control));
  if (property.fraction) controls.push_back(slider_for(property));
  if (refusal_ && refusal_->id == id) {
    controls.push_back({.kind = Control::Kind::problem, .id = "problem", .label = refusal_->cause});
  }
}

Control PropertyForm::cells_for(const Property& property, Control control) {
  const bool numbers = property.kind == Property::Kind::numbers;
  control.kind = numbers ? Control::Kind::numbers : Control::Kind::text;
  control.hint = tr("not set");
  if (const std::optional<double> usual = material_default(property.key)) {
    control.hint = tr("not set: {}", *usual);
    control.tip = tr("A wall's value wins over a ball's. Two balls use the smaller.");
  }
  std::vector<std::string> cells = property.values;
  control.texts = cells;
  if (numbers) std::ranges::transform(cells, control.texts.begin(), short_text);
  if (refusal_ && refusal_->id == control.id) control.texts = cells = refusal_->typed;
  control.act = [this, numbers, cells, id = control.id, key = property.key](const Input& input) {
    std::vector<std::string> typed = cells;
    typed[static_cast<std::size_t>(input.value)] = input.text;
    attempt({id, typed, {}}, [&] {
      return with_property(stage_.scene(), subject_, key,
                           numbers ? value_of_cells(typed) : typed[0]);
    });
  };
  return control;
}

Control PropertyForm::slider_for(const Property& property) {
  const std::string id = "slider." + property.key;
  const double unset = material_default(property.key).value_or(0);
  return {.kind = Control::Kind::slider,
          .id = id,
          .value = io::parse_number(property.values[0]).value_or(unset),
          .tip = label_of(property),
          .depth = property.depth,
          .act = [this, id, key = property.key](const Input& input) {
            // One drag of the slider is one step of undo.
            attempt(
                {id, {}, {}},
                [&] {
                  return with_property(stage_.scene(), subject_, key,
                                       draw::number_text(input.value));
                },
                sliding_ == id);
            sliding_ = id;
          }};
}

void PropertyForm::attempt(Refusal refusal, const std::function<Scene()>& changed, bool continues) {
  refusal_.reset();
  sliding_.clear();
  try {
    if (!continues) stage_.begin_step();
    stage_.change(changed(), subject_);
    properties_ = properties_of(stage_.scene(), subject_);
    revision_ = stage_.revision();
  } catch (const Error& error) {
    refusal.cause = error.what();
    refusal_ = std::move(refusal);
  }
}

}  // namespace carom::lab
