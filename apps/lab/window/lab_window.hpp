// The lab's window: four views, the menus, and the scene's file.
#pragma once

#include <QMainWindow>
#include <QString>
#include <array>
#include <cstdint>
#include <functional>

#include "lab_view.hpp"
#include "model/document.hpp"

class QLabel;
class QTabWidget;

namespace carom::lab {

class NotesPane;
class SimulationView;

enum class ViewKind : std::uint8_t { vectors, simulation, frames, friction };

class LabWindow : public QMainWindow {
 public:
  /// Paused in Simulation, on the falling ball.
  LabWindow();
  ~LabWindow() override;

  /// Asks first if there is unsaved work. False if that is kept, or if the file is bad.
  bool open(const QString& path);
  /// What the banner says about a bad file or a stopped run; empty if all is well.
  [[nodiscard]] QString problem() const;
  LabView& show_view(ViewKind kind);

  [[nodiscard]] const Document& document() const { return document_; }

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  void build_views();
  void build_menus();
  bool replace_document(const std::function<Document()>& read);
  void finish_typing();
  bool may_drop_work();
  bool save(bool choose_path, bool leaving = false);
  void follow_disk();
  void refresh();

  Document document_;
  QString file_problem_;
  QTabWidget* tabs_ = nullptr;
  std::array<LabView*, 4> views_{};
  SimulationView* simulation_ = nullptr;
  QLabel* banner_ = nullptr;
  NotesPane* notes_ = nullptr;
  QLabel* keys_ = nullptr;
  QAction* undo_ = nullptr;
  QAction* redo_ = nullptr;
};

}  // namespace carom::lab
