#include "lab_window.hpp"

#include <QApplication>
#include <QCloseEvent>
#include <QDir>
#include <QFileDialog>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QTabWidget>
#include <QTimer>
#include <QVBoxLayout>

#include "notes_pane.hpp"
#include "simulation/simulation_view.hpp"
#include "views/frames_view.hpp"
#include "views/friction_view.hpp"
#include "views/vectors_view.hpp"

namespace carom::lab {
namespace {

constexpr int disk_check_ms = 400;
constexpr const char* scene_files = "Scenes (*.toml *.json);;All files (*)";

Document read_example(const QString& name) {
  QFile file(":/examples/" + name + ".toml");
  if (!file.open(QIODevice::ReadOnly)) throw Error("there is no example " + name.toStdString());
  return Document::from_text(file.readAll().toStdString(), name.toStdString());
}

std::filesystem::path path_of(const QString& path) { return QFile::encodeName(path).toStdString(); }

QLabel* add_strip(QBoxLayout* layout, const char* name, const char* style) {
  auto* label = new QLabel;
  label->setObjectName(name);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setStyleSheet(style);
  layout->addWidget(label);
  return label;
}

int ask(QWidget* parent, const QString& question, QMessageBox::StandardButtons answers,
        QMessageBox::StandardButton safe) {
  QMessageBox box(QMessageBox::Question, "Unsaved changes", {}, answers, parent);
  box.setTextFormat(Qt::PlainText);
  box.setText(question);
  box.setDefaultButton(safe);
  return box.exec();
}

void tell(QWidget* parent, const QString& news) {
  QMessageBox box(QMessageBox::Information, "Saved", {}, QMessageBox::Ok, parent);
  box.setTextFormat(Qt::PlainText);
  box.setText(news);
  box.exec();
}

}  // namespace

LabWindow::LabWindow() : document_(read_example("falling-ball")) {
  build_views();
  build_menus();
  auto* disk_timer = new QTimer(this);
  disk_timer->setObjectName("disk");
  connect(disk_timer, &QTimer::timeout, this, [this] { follow_disk(); });
  disk_timer->start(disk_check_ms);
  resize(1280, 820);
  show_view(ViewKind::simulation);
}

// The views refer to the document, so they go first.
LabWindow::~LabWindow() {
  tabs_->disconnect(this);
  simulation_->on_change = nullptr;
  delete takeCentralWidget();
}

void LabWindow::build_views() {
  auto* vectors = new VectorsView;
  simulation_ = new SimulationView(document_);
  views_ = {vectors, simulation_, new FramesView, new FrictionView};
  tabs_ = new QTabWidget;
  tabs_->setDocumentMode(true);
  tabs_->setFocusPolicy(Qt::NoFocus);
  const std::array names{"Vectors", "Simulation", "Frames", "Friction"};
  for (int i = 0; i < 4; ++i) {
    tabs_->addTab(views_.at(i), QString("%1  F%2").arg(names.at(i)).arg(i + 1));
  }
  setCentralWidget(new QWidget);
  auto* layout = new QVBoxLayout(centralWidget());
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(tabs_, 1);
  notes_ = new NotesPane;
  layout->addWidget(notes_);
  banner_ = add_strip(layout, "banner", "background: #fde7e4; color: #8a1508; padding: 8px;");
  banner_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  keys_ = add_strip(layout, "keys", "background: #2b3038; color: #f0f2f5; padding: 5px 8px;");

  connect(tabs_, &QTabWidget::currentChanged, this, [this] {
    tabs_->currentWidget()->setFocus();
    refresh();
  });
  simulation_->on_change = [this] { refresh(); };
  simulation_->on_impact = [this, vectors](const LoggedEvent& impact, const QString& caption) {
    vectors->show_impact(impact.event, impact.radius, document_.scene().view.y_down, caption);
    show_view(ViewKind::vectors);
  };
}

void LabWindow::build_menus() {
  const auto add = [this](QMenu* menu, const QString& text, const QKeySequence& keys, auto act) {
    QAction* action = menu->addAction(text);
    action->setObjectName(QString(text).remove('&').remove("…"));
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, act);
    return action;
  };
  QMenu* file = menuBar()->addMenu("&File");
  add(file, "&New", {"Ctrl+N"}, [this] { replace_document([] { return Document(); }); });
  add(file, "&Open…", {"Ctrl+O"}, [this] {
    const QString folder = QFile::decodeName(document_.path().parent_path().c_str());
    const QString path = QFileDialog::getOpenFileName(this, "Open a scene", folder, scene_files);
    if (!path.isEmpty()) open(path);
  });
  add(file, "&Save", {"Ctrl+S"}, [this] { save(false); });
  add(file, "Save &as…", {"Ctrl+Shift+S"}, [this] { save(true); });
  file->addSeparator();
  add(file, "&Quit", {"Ctrl+Q"}, [this] { close(); });

  QMenu* edit = menuBar()->addMenu("&Edit");
  undo_ = add(edit, "&Undo", {"Ctrl+Z"}, [this] {
    document_.undo();
    simulation_->restart();
  });
  redo_ = add(edit, "&Redo", {"Ctrl+Shift+Z"}, [this] {
    document_.redo();
    simulation_->restart();
  });
  add(edit, "&Delete", {"Del"}, [this] {
    if (tabs_->currentWidget() == simulation_) simulation_->delete_selection();
  });

  QMenu* view = menuBar()->addMenu("&View");
  for (int i = 0; i < tabs_->count(); ++i) {
    add(view, tabs_->tabText(i).section(' ', 0, 0), {Qt::Key_F1 + i},
        [this, i] { show_view(static_cast<ViewKind>(i)); });
  }
  QMenu* examples = menuBar()->addMenu("E&xamples");
  for (const QFileInfo& example : QDir(":/examples").entryInfoList({"*.toml"})) {
    const QString name = example.completeBaseName();
    add(examples, name, {},
        [this, name] { replace_document([&name] { return read_example(name); }); });
  }
}

LabView& LabWindow::show_view(ViewKind kind) {
  LabView* view = views_.at(static_cast<std::size_t>(kind));
  tabs_->setCurrentWidget(view);
  view->setFocus();
  refresh();
  return *view;
}

QString LabWindow::problem() const {
  const QString of_run = simulation_->problem();
  if (file_problem_.isEmpty() || of_run.isEmpty()) return file_problem_ + of_run;
  return file_problem_ + '\n' + of_run;
}

void LabWindow::refresh() {
  const QString mark = document_.modified() ? " (unsaved)" : "";
  setWindowTitle(QString::fromStdString(document_.title()) + mark + " - Carom lab");
  banner_->setText(problem());
  banner_->setVisible(!banner_->text().isEmpty());
  std::vector<std::string> notes = document_.notes();
  notes.insert(notes.end(), document_.warnings().begin(), document_.warnings().end());
  notes_->show_notes(std::move(notes));
  keys_->setText(views_.at(tabs_->currentIndex())->keys());
  undo_->setEnabled(document_.can_undo());
  redo_->setEnabled(document_.can_redo());
}

// A property that is being typed takes effect when its field loses the focus.
void LabWindow::finish_typing() { tabs_->currentWidget()->setFocus(); }

bool LabWindow::open(const QString& path) {
  return replace_document([&path] { return Document::open(path_of(path)); });
}

bool LabWindow::replace_document(const std::function<Document()>& read) {
  try {
    finish_typing();
    Document next = read();  // first, so that a bad file raises no question
    const bool had_changes = document_.modified();
    if (!may_drop_work()) return false;
    // The answer may have saved to the very file that is being opened.
    document_ = had_changes ? read() : std::move(next);
  } catch (const std::exception& error) {
    file_problem_ = QString("Not opened: ") + error.what();
    refresh();
    return false;
  }
  file_problem_.clear();
  simulation_->show_new_scene();
  show_view(ViewKind::simulation);
  return true;
}

bool LabWindow::may_drop_work() {
  finish_typing();
  if (!document_.modified()) return true;
  const int answer =
      ask(this, "Save the changes to " + QString::fromStdString(document_.title()) + "?",
          QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
  return answer == QMessageBox::Discard ||
         (answer == QMessageBox::Save && save(false, /*leaving=*/true));
}

bool LabWindow::save(bool choose_path, bool leaving) {
  finish_typing();
  std::filesystem::path path = document_.path();
  if (choose_path || path.empty()) {
    QFileDialog dialog(this, "Save the scene", {}, scene_files);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("toml");
    dialog.selectFile(QFile::decodeName(path.empty() ? document_.title().c_str() : path.c_str()));
    if (dialog.exec() != QDialog::Accepted) return false;
    path = path_of(dialog.selectedFiles().front());
  }
  file_problem_.clear();
  try {
    const std::vector<std::string> news = document_.save(path);
    // The pane goes with the document, so it would show these to nobody.
    if (leaving && !news.empty()) tell(this, as_lines(news));
  } catch (const std::exception& error) {
    file_problem_ = QString("Not saved: ") + error.what();
  }
  refresh();
  return file_problem_.isEmpty();
}

void LabWindow::follow_disk() {
  if (QApplication::activeModalWidget() != nullptr) return;
  const std::optional<std::filesystem::path> changed = document_.check_disk();
  if (!changed) return;
  const QString question = QFile::decodeName(changed->filename().c_str()) +
                           " was changed by another program. Load it in place of your changes?";
  file_problem_.clear();
  try {
    if (document_.reload_keeping_edits()) {
      simulation_->restart();
    } else if (ask(this, question, QMessageBox::Yes | QMessageBox::No, QMessageBox::No) ==
               QMessageBox::Yes) {
      document_.reload();
      simulation_->restart();
    }
  } catch (const std::exception& error) {
    file_problem_ = QString("Not reloaded: ") + error.what();
  }
  refresh();
}

void LabWindow::closeEvent(QCloseEvent* event) { event->setAccepted(may_drop_work()); }

}  // namespace carom::lab
