// The Simulation view's buttons, sliders and side panel.
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

#include "event_list.hpp"
#include "properties/property_panel.hpp"
#include "simulation_view.hpp"

namespace carom::lab {
namespace {

QLabel* add_heading(QBoxLayout* column, const QString& text) {
  auto* heading = new QLabel(text);
  QFont font = heading->font();
  font.setBold(true);
  heading->setFont(font);
  column->addWidget(heading);
  return heading;
}

template <class Changed>
QCheckBox* add_switch(QBoxLayout* layout, const QString& text, bool& value, Changed changed) {
  auto* box = new QCheckBox(text);
  box->setObjectName(text);
  box->setChecked(value);
  box->setFocusPolicy(Qt::TabFocus);
  QObject::connect(box, &QCheckBox::toggled, box, [&value, changed](bool on) {
    value = on;
    changed();
  });
  layout->addWidget(box);
  return box;
}

QComboBox* add_choice(QBoxLayout* row, const QString& name) {
  auto* choice = new QComboBox;
  choice->setObjectName(name);
  choice->setAccessibleName(name);
  choice->setFocusPolicy(Qt::TabFocus);
  row->addWidget(choice);
  return choice;
}

}  // namespace

QAbstractButton* SimulationView::add_button(QBoxLayout* row, const QString& text, int key,
                                            const std::function<void()>& act) {
  auto* button = new QToolButton;
  button->setText(text);
  button->setObjectName(text);
  button->setToolTip(QKeySequence(key).toString());
  button->setFocusPolicy(Qt::TabFocus);
  connect(button, &QToolButton::clicked, this, [this, act] {
    act();
    refresh();
  });
  row->addWidget(button);
  buttons_by_key_.emplace_back(key, button);
  return button;
}

QBoxLayout* SimulationView::build_tools() {
  auto* row = new QHBoxLayout;
  const auto add_tool = [&](const char* text, int key, Tool tool) {
    tools_.push_back(add_button(row, text, key, [this, tool] { simulation_.hand.tool = tool; }));
    tools_.back()->setCheckable(true);
  };
  add_tool("Move", Qt::Key_Escape, Tool::move);
  add_tool("Add ball", Qt::Key_B, Tool::ball);
  add_tool("Add wall", Qt::Key_W, Tool::wall);
  add_tool("Add zone", Qt::Key_Z, Tool::zone);
  row->addSpacing(12);
  add_button(row, "Fit", Qt::Key_F, [this] { simulation_.fit(); });
  row->addStretch();
  const auto changed = [this] { refresh(); };
  Overlays& overlays = simulation_.overlays;
  buttons_by_key_.emplace_back(Qt::Key_T, add_switch(row, "Trails", overlays.trails, changed));
  add_switch(row, "Predicted path (dashed)", overlays.prediction, changed);
  return row;
}

QBoxLayout* SimulationView::build_transport() {
  auto* row = new QHBoxLayout;
  play_ = add_button(row, "Play", Qt::Key_P, [this] {
    const bool was_playing = simulation_.transport.playing;
    pause();
    simulation_.transport.playing = !was_playing;
  });
  play_->setMinimumWidth(60);
  add_button(row, "Reset", Qt::Key_R, [this] { restart(); });
  add_button(row, "Back", Qt::Key_Left, [this] { step(-1); });
  add_button(row, "Step", Qt::Key_Right, [this] { step(1); });
  add_button(row, "Next impact", Qt::Key_N, [this] {
    pause();
    simulation_.transport.go_to_next_impact();
  });
  timeline_ = new QSlider(Qt::Horizontal);
  timeline_->setObjectName("timeline");
  timeline_->setAccessibleName("timeline");
  timeline_->setRange(0, timeline_steps);
  timeline_->setSingleStep(timeline_steps / 1000);
  timeline_->setPageStep(timeline_steps / 20);
  timeline_->setFocusPolicy(Qt::TabFocus);
  connect(timeline_, &QSlider::valueChanged, this, [this](int value) {
    pause();
    simulation_.transport.go_to(timeline_end_ * value / timeline_steps);
  });
  row->addWidget(timeline_, 1);
  QComboBox* speed = add_choice(row, "speed");
  for (const double factor : {0.01, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0, 100.0}) {
    speed->addItem(QString("× %1").arg(factor), factor);
  }
  speed->setCurrentIndex(speed->findData(1.0));
  connect(speed, &QComboBox::currentIndexChanged, this,
          [this, speed] { simulation_.transport.speed = speed->currentData().toDouble(); });
  return row;
}

QWidget* SimulationView::build_ghost_controls() {
  auto* controls = new QWidget;
  auto* column = new QVBoxLayout(controls);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(3);
  const auto changed = [this] { refresh(); };
  Overlays& overlays = simulation_.overlays;
  add_heading(column, "Ghosts");
  buttons_by_key_.emplace_back(Qt::Key_S,
                               add_switch(column, "Shortcut law", overlays.shortcut, changed));
  buttons_by_key_.emplace_back(Qt::Key_G,
                               add_switch(column, "Frame by frame", overlays.frames, changed));
  auto* method = new QVBoxLayout;
  method->setContentsMargins(20, 0, 0, 0);
  column->addLayout(method);
  auto* row = new QHBoxLayout;
  method->addLayout(row);
  QComboBox* correction = add_choice(row, "correction");
  correction->addItems({"push", "project"});
  connect(correction, &QComboBox::currentIndexChanged, this, [this](int index) {
    simulation_.overlays.method.correction = static_cast<Correction>(index);
    refresh();
  });
  auto* frame_step = new QDoubleSpinBox;
  frame_step->setObjectName("frame step");
  frame_step->setPrefix("step ");
  frame_step->setSuffix(" / 60 s");
  frame_step->setRange(0.01, 600);
  frame_step->setValue(1);
  frame_step->setKeyboardTracking(false);
  connect(frame_step, &QDoubleSpinBox::valueChanged, this, [this](double frames) {
    simulation_.ghost_frames = frames;
    refresh();
  });
  row->addWidget(frame_step, 1);
  add_switch(method, "Only if approaching", overlays.method.only_if_approaching, changed);
  return controls;
}

QWidget* SimulationView::build_side() {
  auto* side = new QWidget;
  auto* column = new QVBoxLayout(side);
  column->setContentsMargins(4, 0, 0, 0);
  column->addWidget(build_ghost_controls());
  subject_title_ = add_heading(column, {});
  subject_title_->setObjectName("subject");
  properties_ = new PropertyPanel;
  properties_->on_change = [this](const Scene& scene, Subject subject) {
    simulation_.stage.begin_step();
    simulation_.stage.change(scene, subject);
    refresh();
  };
  column->addWidget(properties_, 3);
  add_heading(column, "Events: click an impact to open it");
  events_ = new EventList;
  events_->on_impact = [this](const LoggedEvent& impact, const QString& caption) {
    pause();
    refresh();
    if (on_impact) on_impact(impact, caption);
  };
  column->addWidget(events_, 2);
  return side;
}

}  // namespace carom::lab
