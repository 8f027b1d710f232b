#include "simulation_view.hpp"

#include <algorithm>
#include <array>

#include "draw/text.hpp"
#include "simulation_picture.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

using Place = Control::Place;

constexpr std::array speeds{0.01, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0, 100.0};
constexpr std::array ghost_steps{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 6.0, 10.0, 20.0, 60.0};
constexpr std::size_t most_events_listed = 200;
constexpr std::size_t most_subjects_listed = 100;  // of each kind
constexpr double seconds_between_listings = 0.25;  // in play, only as fast as it can be read
constexpr double timeline_steps = 1000;

std::string line_of(const LoggedEvent& logged) {
  std::string kind(to_string(logged.event.kind));
  std::ranges::replace(kind, '_', ' ');
  std::string line =
      "t = " + draw::number_text(logged.event.time) + "   " + tr(kind) + ": " + logged.ball;
  return logged.other.empty() ? line : line + ", " + logged.other;
}

// As the picture and the events name it.
std::string name_of(const Stage& stage, Subject subject) {
  const std::size_t index = subject.index;
  const auto named = [&](const std::string& kind, BodyId id) {
    return stage.world().contains(id) ? kind + ": " + stage.world().name(id) : kind;
  };
  if (subject.kind == Subject::Kind::scene) return tr("Scene");
  if (subject.kind == Subject::Kind::wall) return named(tr("Wall"), stage.walls()[index]);
  if (subject.kind == Subject::Kind::zone) return named(tr("Zone"), stage.zones()[index]);
  const std::optional<Scatter>& scatter = stage.scene().balls[index].scatter;
  if (scatter) return tr("Group of {} balls", scatter->count);
  return named(tr("Ball"), stage.balls()[index].front());
}

/// A choice among `values` that sets `value`. `pattern` has a {} for each one.
template <std::size_t count>
Control number_choice(Control control, const std::array<double, count>& values,
                      std::string_view pattern, double& value) {
  control.kind = Control::Kind::choice;
  for (const double one : values) control.texts.push_back(fmt::format(fmt::runtime(pattern), one));
  control.value = static_cast<double>(std::ranges::lower_bound(values, value) - values.begin());
  control.act = [&values, &value](const Input& input) {
    value = values.at(static_cast<std::size_t>(input.value));
  };
  return control;
}

}  // namespace

SimulationView::SimulationView(Document& document) : simulation_(document) { simulation_.follow(); }

std::string SimulationView::title() const { return tr("Simulation"); }

std::string SimulationView::help() const {
  return tr(
      "P play or pause · R reset · ← → step · N next impact · F fit · Del delete · drag a ball, "
      "its arrow's tip, a wall or its points · drag the ground to pan · wheel zooms");
}

draw::Picture SimulationView::picture(Vec2 size, Look look) const {
  return simulation_picture(simulation_, simulation_.camera_for(size), look);
}

Cursor SimulationView::cursor() const {
  return simulation_.hand.tool() == Tool::move ? Cursor::arrow : Cursor::crosshair;
}

draw::Rect SimulationView::touch_area() const {
  return simulation_.scene_area(simulation_.hand.camera.size);
}

double SimulationView::least_height(double width) const { return is_narrow(width) ? 400 : 240; }

Controls SimulationView::controls() {
  Controls controls;
  add_tools(controls);
  add_transport(controls);
  if (!shows_panel_) return controls;
  add_selection(controls);
  add_overlays(controls);
  add_events(controls);
  return controls;
}

void SimulationView::add_tools(Controls& controls) {
  Hand& hand = simulation_.hand;
  const auto add = [&](const char* id, const std::string& label, const char* key, Tool tool) {
    controls.push_back(toggle(Place::above, std::string("tool.") + id, label, key,
                              hand.tool() == tool, [&hand, tool] { hand.take(tool); }));
    controls.back().tip = advice_for(tool);
  };
  add("move", tr("Move"), "Escape", Tool::move);
  add("ball", tr("Ball"), "b", Tool::ball);
  add("wall", tr("Wall"), "w", Tool::wall);
  add("box", tr("Box"), "x", Tool::box);
  add("circle", tr("Circle"), "c", Tool::circle);
  add("arc", tr("Arc"), "a", Tool::arc);
  add("polygon", tr("Polygon"), "o", Tool::polygon);
  add("curve", tr("Curve"), "u", Tool::curve);
  add("paddle", tr("Paddle"), "m", Tool::paddle);
  add("zone", tr("Zone"), "z", Tool::zone);
  controls.push_back(
      button(Place::above, "delete", tr("Delete"), "Delete", [this] { delete_selection(); }));
  controls.back().enabled = hand.selection.subject != Subject{};
  controls.push_back(button(Place::above, "fit", tr("Fit"), "f", [this] { simulation_.fit(); }));
  controls.push_back(toggle(Place::above, "panel", tr("Panel"), "h", shows_panel_,
                            [this] { shows_panel_ = !shows_panel_; }));
}

void SimulationView::add_transport(Controls& controls) {
  Transport& transport = simulation_.transport;
  const auto add = [&](const char* id, const std::string& label, const char* key, auto act) {
    controls.push_back(button(Place::transport, id, label, key, act));
  };
  add("play", transport.playing ? tr("Pause") : tr("Play"), "p", [this] { press(" "); });
  add("reset", tr("Reset"), "r", [this] { restart(); });
  add("back", tr("Back"), "ArrowLeft", [this] { step(-1); });
  add("step", tr("Step"), "ArrowRight", [this] { step(1); });
  add("next_impact", tr("Next impact"), "n", [this, &transport] {
    pause();
    transport.go_to_next_impact();
  });
  const double end = transport.end();
  controls.push_back({.kind = Control::Kind::slider,
                      .place = Place::transport,
                      .id = "timeline",
                      .value = end > 0 ? std::min(transport.heading_for() / end, 1.0) : 0,
                      .step = 1 / timeline_steps,
                      .tip = tr("timeline"),
                      .act = [this, &transport, end](const Input& input) {
                        pause();
                        transport.go_to(end * input.value);
                      }});
  controls.push_back(number_choice({.place = Place::transport, .id = "speed", .tip = tr("speed")},
                                   speeds, "× {}", transport.speed));
}

void SimulationView::add_selection(Controls& controls) {
  using Kind = Subject::Kind;
  const Scene& scene = simulation_.stage.scene();
  Hand& hand = simulation_.hand;
  const Subject selected = hand.selection.subject;
  std::vector<Subject> subjects(1);
  for (const auto& [kind, count] : {std::pair{Kind::ball, scene.balls.size()},
                                    {Kind::wall, scene.walls.size()},
                                    {Kind::zone, scene.zones.size()}}) {
    for (std::size_t i = 0; i < std::min(count, most_subjects_listed); ++i) {
      subjects.push_back({kind, i});
    }
    if (selected.kind == kind && selected.index >= most_subjects_listed)
      subjects.push_back(selected);
  }
  Control choice{.kind = Control::Kind::choice, .id = "subject", .label = tr("Selected")};
  for (const Subject subject : subjects)
    choice.texts.push_back(name_of(simulation_.stage, subject));
  choice.value = static_cast<double>(std::ranges::find(subjects, selected) - subjects.begin());
  choice.act = [&hand, subjects](const Input& input) {
    hand.let_go();
    hand.selection = {subjects[static_cast<std::size_t>(input.value)]};
  };
  controls.push_back(std::move(choice));
  const draw::Rect area = touch_area().grown(-20);
  const draw::Rect sight =
      draw::rect_between(hand.camera.to_world(area.low), hand.camera.to_world(area.high));
  form_.add_controls(controls, selected, {sight.low, sight.high});
}

void SimulationView::add_overlays(Controls& controls) {
  Overlays& overlays = simulation_.overlays;
  controls.push_back(heading("show", tr("Show")));
  controls.push_back(check("graphs", tr("Energy and momentum"), "e", overlays.graphs));
  controls.push_back(check("grid", tr("Grid"), {}, overlays.grid));
  controls.push_back(check("names", tr("Names"), {}, overlays.names));
  controls.push_back(check("trails", tr("Trails"), "t", overlays.trails));
  controls.push_back(check("prediction", tr("Predicted path (dashed)"), {}, overlays.prediction));
  controls.push_back(check("shortcut", tr("Ghost of the shortcut law"), "s", overlays.shortcut));
  controls.push_back(check("frames", tr("Ghost that goes frame by frame"), "g", overlays.frames));
  if (!overlays.frames) return;
  controls.push_back({.kind = Control::Kind::choice,
                      .id = "correction",
                      .label = tr("correction"),
                      .value = overlays.method.correction == Correction::push ? 0.0 : 1.0,
                      .texts = {tr("push"), tr("project")},
                      .depth = 1,
                      .act = [&overlays](const Input& input) {
                        overlays.method.correction =
                            input.value == 0 ? Correction::push : Correction::project;
                      }});
  controls.push_back(number_choice({.id = "frame_step", .label = tr("step"), .depth = 1},
                                   ghost_steps, "{} / 60 s", simulation_.ghost_frames));
  controls.push_back(
      check("approaching", tr("Only if approaching"), {}, overlays.method.only_if_approaching));
  controls.back().depth = 1;
}

void SimulationView::add_events(Controls& controls) {
  controls.push_back(heading("events_title", tr("Events: choose an impact to open it")));
  Control list{.kind = Control::Kind::list, .id = "events", .tip = tr("events")};
  for (const LoggedEvent& logged : listed_) list.texts.push_back(line_of(logged));
  list.act = [this](const Input& input) {
    // In play, the row that a page has shown may since have moved down.
    const auto shown = std::ranges::find(listed_, input.text, line_of);
    const LoggedEvent logged =
        shown != listed_.end() ? *shown : listed_[static_cast<std::size_t>(input.value)];
    if (logged.event.kind != EventKind::impact || !on_impact) return;
    pause();
    on_impact(logged, line_of(logged));
  };
  controls.push_back(std::move(list));
}

void SimulationView::point(const Pointer& pointer) {
  Hand& hand = simulation_.hand;
  const bool playing = simulation_.transport.playing;
  switch (pointer.phase) {
    case Pointer::Phase::press:
      hand.reach = pointer.finger ? finger_reach : mouse_reach;
      return hand.press(pointer.pixel, pointer.secondary);
    case Pointer::Phase::move:
      return hand.move(pointer.pixel, playing);
    case Pointer::Phase::release:
      return hand.release(playing);
    case Pointer::Phase::cancel:
      return hand.cancel();
  }
}

void SimulationView::zoom(double factor, Vec2 pixel, Vec2 shift) {
  simulation_.hand.camera.pan(shift);
  simulation_.hand.camera.zoom(factor, pixel);
}

bool SimulationView::press(const std::string& key) {
  constexpr double zoom_step = 1.25;
  if (key == " ") {
    const bool was_playing = simulation_.transport.playing;
    pause();
    simulation_.transport.playing = !was_playing;
  } else if (key == "Enter") {
    simulation_.hand.confirm(touch_area().center());
  } else if (key == "+" || key == "=" || key == "-") {
    zoom(key == "-" ? 1 / zoom_step : zoom_step, touch_area().center(), {});
  } else if (key == "Backspace") {
    delete_selection();
  } else {
    return false;
  }
  return true;
}

void SimulationView::settle() {
  simulation_.follow();
  if (moving() && seconds_unlisted_ < seconds_between_listings) return;
  seconds_unlisted_ = 0;
  const std::deque<LoggedEvent>& events = simulation_.stage.playback().events();
  const auto count = static_cast<std::ptrdiff_t>(std::min(events.size(), most_events_listed));
  listed_.assign(events.rbegin(), events.rbegin() + count);
}

bool SimulationView::moving() const { return simulation_.transport.playing || simulation_.busy(); }

void SimulationView::tick(double seconds) {
  seconds_unlisted_ += seconds;
  if (simulation_.tick(seconds)) settle();
}

double SimulationView::film_length() const {
  return simulation_.transport.end() / simulation_.stage.scene().view.speed;
}

double SimulationView::moment() const {
  return simulation_.stage.world().time() / simulation_.stage.scene().view.speed;
}

void SimulationView::show_moment(double seconds) {
  pause();
  simulation_.stage.finish_loading(true);
  simulation_.follow();
  simulation_.transport.go_to(seconds * simulation_.stage.scene().view.speed);
  while (simulation_.transport.busy()) simulation_.tick(0);
  simulation_.follow();
  while (simulation_.busy()) simulation_.follow();
  settle();
}

void SimulationView::share(LinkSettings& link) {
  Overlays overlays = simulation_.overlays;
  double speed = simulation_.transport.speed;
  double ghost_frames = simulation_.ghost_frames;
  bool project = overlays.method.correction == Correction::project;
  link.pass("graphs", overlays.graphs);
  link.pass("grid", overlays.grid);
  link.pass("names", overlays.names);
  link.pass("trails", overlays.trails);
  link.pass("prediction", overlays.prediction);
  link.pass("shortcut", overlays.shortcut);
  link.pass("frames", overlays.frames);
  link.pass("speed", speed, speeds.front(), speeds.back());
  if (overlays.frames) {
    link.pass("project", project);
    link.pass("approaching", overlays.method.only_if_approaching);
    link.pass("frame_step", ghost_frames, ghost_steps.front(), ghost_steps.back());
  }
  link.pass("panel", shows_panel_);
  overlays.method.correction = project ? Correction::project : Correction::push;
  simulation_.overlays = overlays;
  simulation_.transport.speed = speed;
  simulation_.ghost_frames = ghost_frames;
}

std::string SimulationView::problem() const {
  const std::string& refusal = simulation_.hand.refusal;
  return refusal.empty() ? simulation_.stage.problem() : tr("Not changed: {}", refusal);
}

void SimulationView::pause() {
  simulation_.transport.playing = false;
  simulation_.transport.halt();
  simulation_.hand.carry(0);
}

void SimulationView::step(int frames) {
  pause();
  Transport& transport = simulation_.transport;
  transport.go_to(simulation_.stage.world().time() + transport.span_of(frames / frames_per_second));
}

void SimulationView::restart() {
  simulation_.hand.let_go();
  simulation_.hand.refusal.clear();
  pause();
  simulation_.stage.restart();
  listed_.clear();
  settle();
}

void SimulationView::show_new_scene() {
  simulation_.hand.take(Tool::move);
  simulation_.hand.selection = {};
  restart();
  simulation_.fit();
  settle();
}

void SimulationView::delete_selection() {
  Hand& hand = simulation_.hand;
  hand.let_go();
  simulation_.stage.begin_step();
  try {
    simulation_.stage.remove(hand.selection.subject);
    hand.selection = {};
  } catch (const Error& error) {
    hand.refusal = error.what();
  }
}

}  // namespace carom::lab
