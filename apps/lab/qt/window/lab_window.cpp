#include "lab_window.hpp"

#include <QApplication>
#include <QCloseEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QScreen>
#include <QScrollArea>
#include <QSplitter>
#include <QVBoxLayout>

#include "control_panel.hpp"
#include "export_dialog.hpp"
#include "keys.hpp"
#include "notes_pane.hpp"
#include "view_canvas.hpp"

namespace carom::lab {
namespace {

using Place = Control::Place;

constexpr int tick_ms = 16;
constexpr int disk_check_ms = 400;
constexpr QSize roomy_window{1280, 820};
constexpr QSize window_frame{16, 48};  // unknown until the window is shown

QVBoxLayout* tight_column(QWidget* parent) {
  auto* column = new QVBoxLayout(parent);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  return column;
}

// Its first Latin letter that is not yet `taken` opens it with Alt.
QString with_mnemonic(QString title, QString& taken) {
  for (qsizetype i = 0; i < title.size(); ++i) {
    const QChar letter = title[i].toLower();
    if (letter < 'a' || letter > 'z' || taken.contains(letter)) continue;
    taken += letter;
    return title.insert(i, '&');
  }
  return title;
}

QLabel* add_strip(QBoxLayout* layout, const char* name, const char* style) {
  auto* label = new QLabel;
  label->setObjectName(name);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setStyleSheet(style);
  layout->addWidget(label);
  return label;
}

}  // namespace

LabWindow::LabWindow(Lab& lab) : lab_(lab) {
  build_page();
  const auto repeat = [this](const char* name, int interval, auto act) {
    auto* timer = new QTimer(this);
    timer->setObjectName(name);
    timer->setTimerType(Qt::PreciseTimer);
    connect(timer, &QTimer::timeout, this, [act] {
      if (QApplication::activeModalWidget() == nullptr) act();
    });
    timer->start(interval);
  };
  repeat("clock", tick_ms, [this] { tick(); });
  repeat("disk", disk_check_ms, [this] {
    if (files_.follow_disk()) refresh();
  });
  since_tick_.start();
  resize(roomy_window.boundedTo(screen()->availableSize() - window_frame));
  refresh();
  canvas_->setFocus();
}

ControlPanel* LabWindow::add_panel(Place place) {
  return panels_[place] = new ControlPanel(
             place, [this](const std::string& id, const Input& input) { use(id, input); });
}

void LabWindow::build_page() {
  canvas_ = new ViewCanvas(lab_, [this] { refresh(); });
  auto* middle = new QWidget;
  QVBoxLayout* column = tight_column(middle);
  column->addWidget(add_panel(Place::above));
  column->addWidget(canvas_, 1);
  column->addWidget(add_panel(Place::transport));
  column->addWidget(add_panel(Place::below));
  auto* side = new QScrollArea;
  side->setWidgetResizable(true);
  side->setFrameShape(QFrame::NoFrame);
  side->setFocusPolicy(Qt::NoFocus);
  side->setMinimumWidth(290);
  side->setWidget(add_panel(Place::side));
  side_ = side;
  auto* splitter = new QSplitter;
  splitter->addWidget(middle);
  splitter->addWidget(side);
  splitter->setStretchFactor(0, 1);
  splitter->setCollapsible(0, false);

  setCentralWidget(new QWidget);
  QVBoxLayout* page = tight_column(centralWidget());
  page->addWidget(add_panel(Place::tabs));
  panels_[Place::tabs]->setStyleSheet("QToolButton { font-weight: bold; padding: 2px 10px; }");
  page->addWidget(splitter, 1);
  page->addWidget(notes_ = new NotesPane);
  banner_ = add_strip(page, "banner", "background: #fde7e4; color: #8a1508; padding: 8px;");
  banner_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  help_ = add_strip(page, "keys", "background: #2b3038; color: #f0f2f5; padding: 5px 8px;");
}

// The items are always the same; only their words and whether they are enabled change.
void LabWindow::show_menus(const Controls& controls) {
  QMenu* menu = nullptr;
  const std::string* title = nullptr;
  QString mnemonics;
  for (const Control& control : controls) {
    if (control.place != Place::menu) continue;
    QAction*& action = actions_[control.id];
    if (title == nullptr || *title != control.menu) {
      title = &control.menu;
      menu = action != nullptr ? qobject_cast<QMenu*>(action->parent())
                               : menuBar()->addMenu(QString());
      menu->setTitle(with_mnemonic(QString::fromStdString(control.menu), mnemonics));
    }
    if (action == nullptr) {
      action = menu->addAction(QString());
      action->setObjectName(QString::fromStdString(control.id));
      action->setShortcut(shortcut_of(control.key));
      connect(action, &QAction::triggered, this,
              [this, id = control.id, drops = control.drops_work] { choose_from_menu(id, drops); });
    }
    action->setText(QString::fromStdString(control.label));
    action->setEnabled(control.enabled);
  }
}

void LabWindow::refresh() {
  const Controls controls = lab_.controls();
  show_menus(controls);
  for (const auto& [place, panel] : panels_) {
    panel->show_controls(controls);
    (place == Place::side ? side_ : panel)->setVisible(!panel->empty());
  }
  setWindowTitle(QString::fromStdString(lab_.title()));
  banner_->setText(QString::fromStdString(lab_.problem()));
  banner_->setVisible(!banner_->text().isEmpty());
  notes_->show_notes(lab_.notes());
  help_->setText(QString::fromStdString(lab_.view().help()));
  canvas_->refresh();
}

void LabWindow::tick() {
  const double seconds = static_cast<double>(since_tick_.nsecsElapsed()) / 1e9;
  since_tick_.start();
  if (!isVisible() || !lab_.view().moving()) return;
  lab_.tick(seconds);
  refresh();
}

void LabWindow::use(const std::string& id, const Input& input) {
  // A property that is being typed takes effect when its field loses the focus.
  const auto* typing = qobject_cast<QLineEdit*>(focusWidget());
  if (typing != nullptr && typing->isModified()) canvas_->setFocus();
  lab_.use(id, input);
  refresh();
}

void LabWindow::choose_from_menu(const std::string& id, bool drops_work) {
  canvas_->setFocus();
  if (id == "open") {
    files_.choose_and_open();
  } else if (id == "save" || id == "save_as") {
    files_.save(id == "save_as");
  } else if (id == "quit") {
    close();
  } else if (id.starts_with("export.")) {
    export_with_dialog(lab_, *this, QString::fromStdString(id).section('.', 1),
                       {1.0 * canvas_->width(), 1.0 * canvas_->height()});
  } else if (!drops_work || files_.may_drop_work()) {
    lab_.use(id, {});
  }
  refresh();
}

bool LabWindow::open(const QString& path) {
  canvas_->setFocus();
  const bool opened = files_.open(path);
  refresh();
  return opened;
}

void LabWindow::keyPressEvent(QKeyEvent* event) {
  // A field passes Enter on, though it has used it.
  const std::string key = name_of(*event);
  if (qobject_cast<QLineEdit*>(focusWidget()) != nullptr) {
    if (key == "Enter" || control_for(lab_.controls(), key) == nullptr) return;
    canvas_->setFocus();
  }
  if (!lab_.press(key)) return QMainWindow::keyPressEvent(event);
  refresh();
}

void LabWindow::closeEvent(QCloseEvent* event) {
  canvas_->setFocus();
  event->setAccepted(files_.may_drop_work());
  refresh();
}

}  // namespace carom::lab
