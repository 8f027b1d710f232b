#include "scene_files.hpp"

#include <QAbstractButton>
#include <QFileDialog>
#include <QMessageBox>

#include "notes_pane.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

struct Answer {
  QMessageBox::StandardButton button;
  std::string label;
};

/// The first answer is the safe one.
int ask(QWidget& parent, const std::string& text, const std::vector<Answer>& answers) {
  QMessageBox box(answers.size() > 1 ? QMessageBox::Question : QMessageBox::Information,
                  QString::fromStdString(tr("Carom lab")), {}, {}, &parent);
  box.setTextFormat(Qt::PlainText);
  box.setText(QString::fromStdString(text));
  for (const Answer& answer : answers) {
    box.addButton(answer.button);
    box.button(answer.button)->setText(QString::fromStdString(answer.label));
  }
  box.setDefaultButton(answers.front().button);
  return box.exec();
}

QString file_filter() {
  return QString::fromStdString(tr("Scenes") + " (*.toml *.json);;" + tr("All files") + " (*)");
}

std::filesystem::path path_of(const QString& path) { return QFile::encodeName(path).toStdString(); }

}  // namespace

bool SceneFiles::open(const QString& path) {
  try {
    Document next = Document::open(path_of(path));  // first, so that a bad file raises no question
    const bool had_changes = lab_.document().modified();
    if (!may_drop_work()) return false;
    // The answer may have saved to the very file that is being opened.
    lab_.open(had_changes ? Document::open(path_of(path)) : std::move(next));
    return true;
  } catch (const std::exception& error) {
    lab_.report(tr("Not opened: {}", error.what()));
    return false;
  }
}

void SceneFiles::choose_and_open() {
  const QString path = QFileDialog::getOpenFileName(
      &window_, QString::fromStdString(tr("Open a scene")),
      QFile::decodeName(lab_.document().path().parent_path().c_str()), file_filter());
  if (!path.isEmpty()) open(path);
}

bool SceneFiles::may_drop_work() {
  if (!lab_.document().modified()) return true;
  const int answer = ask(window_, tr("Save the changes to {}?", lab_.document().title()),
                         {{QMessageBox::Save, tr("Save")},
                          {QMessageBox::Discard, tr("Discard")},
                          {QMessageBox::Cancel, tr("Cancel")}});
  return answer == QMessageBox::Discard ||
         (answer == QMessageBox::Save && save(false, /*leaving=*/true));
}

bool SceneFiles::save(bool choose_path, bool leaving) {
  Document& document = lab_.document();
  std::filesystem::path path = document.path();
  if (choose_path || path.empty()) {
    QFileDialog dialog(&window_, QString::fromStdString(tr("Save the scene")), {}, file_filter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("toml");
    dialog.selectFile(QFile::decodeName(path.empty() ? document.title().c_str() : path.c_str()));
    if (dialog.exec() != QDialog::Accepted) return false;
    path = path_of(dialog.selectedFiles().front());
  }
  lab_.report({});
  try {
    const std::vector<std::string> news = document.save(path);
    // The pane goes with the document, so it would show these to nobody.
    if (leaving && !news.empty()) {
      ask(window_, as_lines(news).toStdString(), {{QMessageBox::Ok, tr("Close")}});
    }
    return true;
  } catch (const std::exception& error) {
    lab_.report(tr("Not saved: {}", error.what()));
    return false;
  }
}

bool SceneFiles::follow_disk() {
  Document& document = lab_.document();
  const std::optional<std::filesystem::path> changed = document.check_disk();
  if (!changed) return false;
  const std::string question =
      tr("{} was changed by another program. Load it in place of your changes?",
         changed->filename().string());
  lab_.report({});
  try {
    if (!document.reload_keeping_edits()) {
      const int answer =
          ask(window_, question, {{QMessageBox::No, tr("No")}, {QMessageBox::Yes, tr("Yes")}});
      if (answer != QMessageBox::Yes) return true;
      document.reload();
    }
    lab_.simulation().restart();
  } catch (const std::exception& error) {
    lab_.report(tr("Not reloaded: {}", error.what()));
  }
  return true;
}

}  // namespace carom::lab
