// The lab's desktop shell: it paints the view, lays out its controls and passes events on.
#pragma once

#include <QElapsedTimer>
#include <QMainWindow>
#include <QString>
#include <QTimer>
#include <map>
#include <vector>

#include "scene_files.hpp"
#include "session/lab.hpp"

class QBoxLayout;
class QLabel;

namespace carom::lab {

class ControlPanel;
class NotesPane;
class ViewCanvas;

class LabWindow : public QMainWindow {
 public:
  /// `lab` must outlive it.
  explicit LabWindow(Lab& lab);

  /// Asks first if there is unsaved work. False if that is kept, or if the file is bad.
  bool open(const QString& path);
  /// Shows what the lab holds now.
  void refresh();

 protected:
  void closeEvent(QCloseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void build_page();
  ControlPanel* add_panel(Control::Place place);
  void show_menus(const Controls& controls);
  void use(const std::string& id, const Input& input);
  void choose_from_menu(const std::string& id, bool drops_work);
  void tick();

  Lab& lab_;
  SceneFiles files_{lab_, *this};
  ViewCanvas* canvas_ = nullptr;
  std::map<Control::Place, ControlPanel*> panels_;
  QWidget* side_ = nullptr;
  QLabel* banner_ = nullptr;
  NotesPane* notes_ = nullptr;
  QLabel* help_ = nullptr;
  std::map<std::string, QAction*> actions_;
  QElapsedTimer since_tick_;
};

}  // namespace carom::lab
