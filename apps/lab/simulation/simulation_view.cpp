#include "simulation_view.hpp"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QSlider>
#include <QSplitter>

#include "event_list.hpp"
#include "properties/property_panel.hpp"
#include "scene_canvas.hpp"
#include "simulation_picture.hpp"

namespace carom::lab {
namespace {

constexpr int tick_ms = 16;
constexpr int listing_ms = 250;
constexpr double longest_tick = 0.05;  // after a stall, time slips rather than leaps

QString title_of(const Stage& stage, Subject subject) {
  if (subject.kind == Subject::Kind::scene) return "Scene";
  if (subject.kind == Subject::Kind::wall) return "Wall";
  if (subject.kind == Subject::Kind::zone) return "Zone";
  const auto& scatter = stage.scene().balls[subject.index].scatter;
  return scatter ? QString("Group of %1 balls").arg(scatter->count) : "Ball";
}

}  // namespace

SimulationView::SimulationView(Document& document) : simulation_(document) {
  setObjectName("simulation");
  canvas_ = new SceneCanvas(simulation_, [this] { refresh(); });
  setFocusProxy(canvas_);
  auto* middle = new QWidget;
  auto* column = new QVBoxLayout(middle);
  column->setContentsMargins(0, 0, 0, 0);
  column->addLayout(build_tools());
  column->addWidget(canvas_, 1);
  column->addLayout(build_transport());
  auto* splitter = new QSplitter;
  splitter->addWidget(middle);
  splitter->addWidget(build_side());
  splitter->setStretchFactor(0, 1);
  splitter->setCollapsible(0, false);
  splitter->setSizes({900, 300});
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(6, 6, 6, 6);
  layout->addWidget(splitter);

  connect(&clock_, &QTimer::timeout, this, [this] {
    const double seconds = static_cast<double>(since_tick_.nsecsElapsed()) / 1e9;
    since_tick_.start();
    tick(isVisible() ? std::min(seconds, longest_tick) : 0);
  });
  since_tick_.start();
  since_listing_.start();
  clock_.setTimerType(Qt::PreciseTimer);
  clock_.start(tick_ms);
  refresh();
}

draw::Picture SimulationView::picture(Vec2 size) const {
  if (simulation_.stage.loading()) {
    simulation_.stage.finish_loading(true);
    simulation_.follow();
  }
  return simulation_picture(simulation_, simulation_.camera_for(size));
}

double SimulationView::film_length() const {
  return simulation_.transport.end() / simulation_.stage.scene().view.speed;
}

void SimulationView::show_moment(double seconds) {
  pause();
  simulation_.stage.finish_loading(true);
  simulation_.follow();
  simulation_.transport.go_to(seconds * simulation_.stage.scene().view.speed);
  while (simulation_.transport.busy()) simulation_.tick(0);
  simulation_.follow();
  while (simulation_.busy()) simulation_.follow();
  refresh();
}

QString SimulationView::keys() const {
  return "P play or pause · R reset · ← → step · N next impact · F fit · B ball · W wall · "
         "Z zone · Del delete · S, G ghosts · T trails · drag a ball, its arrow's tip, a wall or "
         "its "
         "points · drag the ground to pan · wheel zooms";
}

QString SimulationView::problem() const {
  const std::string& refusal = simulation_.hand.refusal;
  return QString::fromStdString(refusal.empty() ? simulation_.stage.problem()
                                                : "Not changed: " + refusal);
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
  refresh();
}

void SimulationView::show_new_scene() {
  simulation_.hand.selection = {};
  restart();
  simulation_.fit();
  refresh();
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
  refresh();
}

void SimulationView::tick(double seconds) {
  if (simulation_.tick(seconds)) refresh();
}

void SimulationView::keyPressEvent(QKeyEvent* event) {
  const int key = event->key() == Qt::Key_Space ? Qt::Key_P : event->key();
  const bool plain = !(event->modifiers() & (Qt::ControlModifier | Qt::AltModifier));
  for (const auto& [shortcut, button] : buttons_by_key_) {
    if (plain && shortcut == key) {
      button->click();
      return;
    }
  }
  LabView::keyPressEvent(event);
}

void SimulationView::refresh() {
  simulation_.follow();
  const Transport& transport = simulation_.transport;
  play_->setText(transport.playing ? "Pause" : "Play");
  for (std::size_t i = 0; i < tools_.size(); ++i) {
    tools_[i]->setChecked(static_cast<Tool>(i) == simulation_.hand.tool);
  }
  canvas_->setCursor(simulation_.hand.tool == Tool::move ? Qt::ArrowCursor : Qt::CrossCursor);
  if (!timeline_->isSliderDown() && (transport.playing || !transport.busy())) {
    const QSignalBlocker quiet(timeline_);
    timeline_end_ = transport.end();
    const double share = timeline_end_ > 0 ? simulation_.stage.world().time() / timeline_end_ : 0;
    timeline_->setValue(static_cast<int>(std::lround(share * timeline_steps)));
  }
  refresh_side();
  canvas_->update();
  if (on_change) on_change();
}

void SimulationView::refresh_side() {
  const Stage& stage = simulation_.stage;
  const std::pair subject{stage.revision(), simulation_.hand.selection.subject};
  if (shown_subject_ != subject) {
    shown_subject_ = subject;
    subject_title_->setText(title_of(stage, subject.second));
    properties_->show_subject(stage.scene(), subject.second);
  }
  // In play the list changes only as fast as it can be read.
  const std::pair events{stage.revision().run, stage.playback().events_revision()};
  const bool moving = simulation_.transport.playing || simulation_.transport.busy();
  if (shown_events_ != events && (!moving || since_listing_.hasExpired(listing_ms))) {
    shown_events_ = events;
    since_listing_.start();
    events_->show_events(stage.playback().events());
  }
}

}  // namespace carom::lab
