#include "notes_pane.hpp"

#include <QStringList>
#include <algorithm>
#include <utility>

namespace carom::lab {

QString as_lines(const std::vector<std::string>& notes) {
  QStringList lines;
  for (const std::string& note : notes) lines += QString::fromStdString(note);
  return lines.join('\n');
}

NotesPane::NotesPane() {
  setObjectName("notes");
  setAccessibleName("warnings");
  setReadOnly(true);
  setFocusPolicy(Qt::NoFocus);  // the keys stay with the view
  setFrameShape(QFrame::NoFrame);
  setStyleSheet("QPlainTextEdit { background: #fff4d6; color: #5c4300; }");
  hide();
}

void NotesPane::show_notes(std::vector<std::string> notes) {
  if (notes == notes_) return;  // or each frame would scroll it back
  notes_ = std::move(notes);
  setPlainText(as_lines(notes_));
  // One line to spare, for a note that wraps.
  const int lines = static_cast<int>(std::min<std::size_t>(notes_.size() + 1, 5));
  setFixedHeight(lines * fontMetrics().lineSpacing() + 12);
  setVisible(!notes_.empty());
}

}  // namespace carom::lab
