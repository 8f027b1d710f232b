#include "session/lab.hpp"

#include <algorithm>
#include <utility>

#include "draw/text.hpp"
#include "model/examples.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

using Place = Control::Place;

constexpr double longest_tick = 0.05;  // after a stall, time slips rather than leaps

// In metres and seconds, so that a new ball falls as one expects.
constexpr std::string_view empty_scene = "gravity = [0, -9.81]\n";

Document read_example(const Example& example) {
  return Document::from_text(example.text, std::string(example.name));
}

Document first_document() {
  return read_example(*std::ranges::find(examples(), "falling-ball", &Example::name));
}

}  // namespace

std::string example_title(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '-', ' ');
  words = tr(words);
  if (words[0] >= 'a' && words[0] <= 'z') words[0] = static_cast<char>(words[0] - 'a' + 'A');
  return words;
}

Lab::Lab(Shell shell) : shell_(shell), document_(first_document()) {
  simulation_.on_impact = [this](const LoggedEvent& impact, std::string caption) {
    const bool y_down = document_.scene().view.y_down;
    if (std::holds_alternative<BallId>(impact.event.other)) {
      momentum_.show_impact(impact, y_down,
                            "t = " + draw::number_text(impact.event.time) + "   A: " + impact.ball +
                                ", B: " + impact.other);
      show(momentum_);
    } else {
      vectors_.show_impact(impact.event, impact.radius, y_down, std::move(caption));
      show(vectors_);
    }
  };
}

LabView* Lab::find_view(std::string_view name) {
  for (LabView* view : views()) {
    if (view->name() == name) return view;
  }
  return nullptr;
}

void Lab::show(LabView& view) {
  view_->point({.phase = Pointer::Phase::cancel});
  view_ = &view;
}

void Lab::add_menus(Controls& controls) {
  const bool desktop = shell_ == Shell::desktop;
  std::string menu;
  const auto add = [&](std::string id, std::string label, std::string key = {},
                       std::function<void()> act = {}) -> Control& {
    controls.push_back(
        button(Place::menu, std::move(id), std::move(label), std::move(key), std::move(act)));
    controls.back().menu = menu;
    return controls.back();
  };
  menu = tr("File");
  // A browser keeps Ctrl+N for itself.
  add("new", tr("New"), desktop ? "Ctrl+n" : "", [this] {
    open(Document::from_text(empty_scene, "untitled"));
  }).drops_work = true;
  add("open", tr("Open…"), "Ctrl+o");
  add("save", tr("Save"), "Ctrl+s");
  if (desktop) {
    add("save_as", tr("Save as…"), "Ctrl+Shift+s");
    add("quit", tr("Quit"), "Ctrl+q");
  } else {
    add("share", tr("Share as a link…"));
  }

  menu = tr("Edit");
  const auto revisit = [this](void (Document::*go)()) {
    return [this, go] {
      (document_.*go)();
      simulation_.restart();
      show(simulation_);
    };
  };
  add("undo", tr("Undo"), "Ctrl+z", revisit(&Document::undo)).enabled = document_.can_undo();
  add("redo", tr("Redo"), "Ctrl+Shift+z", revisit(&Document::redo)).enabled = document_.can_redo();

  menu = tr("Examples");
  for (const Example& example : examples()) {
    add("example." + std::string(example.name), example_title(example.name), {}, [this, &example] {
      open(read_example(example));
    }).drops_work = true;
  }

  menu = tr("Export");
  const bool moves = view_->film_length() > 0;
  add("export.png", tr("Picture (PNG)"));
  add("export.svg", tr("Drawing (SVG)"));
  if (desktop) {
    add("export.gif", tr("Animation (GIF)")).enabled = moves;
    add("export.mp4", tr("Film (MP4)")).enabled = moves;
  } else {
    add("export.film", tr("Film")).enabled = moves;
  }

  menu = tr("Language");
  add("language.en", "English", {}, [] { set_language(Language::english); });
  add("language.ja", "日本語", {}, [] { set_language(Language::japanese); });
}

Controls Lab::controls() {
  Controls controls;
  add_menus(controls);
  int number = 0;
  for (LabView* view : views()) {
    // A browser has its own uses for the function keys.
    const std::string key = shell_ == Shell::desktop ? "F" + std::to_string(++number) : "";
    controls.push_back(toggle(Place::tabs, "view." + std::string(view->name()), view->title(), key,
                              view == view_, [this, view] { show(*view); }));
  }
  for (Control& control : view_->controls()) controls.push_back(std::move(control));
  return controls;
}

void Lab::use(const std::string& id, const Input& input) {
  lab::use(controls(), id, input);
  view_->settle();
}

bool Lab::press(const std::string& key) {
  const Controls all = controls();
  const Control* control = control_for(all, key);
  if (control != nullptr) lab::use(all, control->id, {1 - control->value});
  const bool used = control != nullptr || view_->press(key);
  view_->settle();
  return used;
}

void Lab::point(const Pointer& pointer) {
  view_->point(pointer);
  view_->settle();
}

void Lab::tick(double seconds) { view_->tick(std::min(seconds, longest_tick)); }

void Lab::open(Document document) {
  document_ = std::move(document);
  file_problem_.clear();
  simulation_.show_new_scene();
  show(simulation_);
}

std::string Lab::title() const {
  const std::string& name = document_.title();
  return (document_.modified() ? tr("{} (unsaved)", name) : name) + " - " + tr("Carom lab");
}

std::string Lab::export_name() const {
  if (view_ != &simulation_) return std::string(view_->name());
  return document_.title().substr(0, document_.title().rfind('.'));
}

std::string Lab::problem() const {
  const std::string of_run = view_ == &simulation_ ? simulation_.problem() : "";
  if (file_problem_.empty() || of_run.empty()) return file_problem_ + of_run;
  return file_problem_ + '\n' + of_run;
}

std::vector<std::string> Lab::notes() const {
  std::vector<std::string> notes = document_.notes();
  notes.insert(notes.end(), document_.warnings().begin(), document_.warnings().end());
  return notes;
}

}  // namespace carom::lab
