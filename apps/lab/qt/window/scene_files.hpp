// Opening and saving the scene's file, with the questions that keep work from being lost.
#pragma once

#include <QString>
#include <QWidget>

#include "session/lab.hpp"

namespace carom::lab {

/// What goes wrong is reported to the lab.
class SceneFiles {
 public:
  SceneFiles(Lab& lab, QWidget& window) : lab_(lab), window_(window) {}

  /// Asks first if there is unsaved work. False if that is kept, or if the file is bad.
  bool open(const QString& path);
  void choose_and_open();
  bool save(bool choose_path, bool leaving = false);
  /// True if nothing is unsaved, or if the user has saved it or given it up.
  bool may_drop_work();
  /// Loads what other programs have changed. False if they have changed nothing.
  bool follow_disk();

 private:
  Lab& lab_;
  QWidget& window_;
};

}  // namespace carom::lab
