// Warnings and notes, however many and long, in a few lines that scroll.
#pragma once

#include <QPlainTextEdit>
#include <QString>
#include <string>
#include <vector>

namespace carom::lab {

QString as_lines(const std::vector<std::string>& notes);

class NotesPane : public QPlainTextEdit {
 public:
  NotesPane();
  /// Hidden while there are none.
  void show_notes(std::vector<std::string> notes);

 private:
  std::vector<std::string> notes_;
};

}  // namespace carom::lab
