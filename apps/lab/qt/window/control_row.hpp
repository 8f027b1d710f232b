// The widgets of one control.
#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "views/control.hpp"

class QAbstractButton;
class QBoxLayout;
class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QSlider;

namespace carom::lab {

using UseControl = std::function<void(const std::string& id, const Input& input)>;

/// The widget that takes the input has the control's id as its name; a second cell has ".y" too.
class ControlRow : public QWidget {
 public:
  ControlRow(const Control& control, UseControl use);

  /// Whether these widgets can show that control.
  [[nodiscard]] bool suits(const Control& control) const;
  void show_control(const Control& control);

 private:
  void add_button(QBoxLayout* row);
  void add_cells(QBoxLayout* row);
  void add_slider(QBoxLayout* row);
  void add_choice(QBoxLayout* row);
  void add_list(QBoxLayout* row);
  void add_input(QBoxLayout* row, QWidget* input, int stretch);
  void show_texts(const Control& control);

  Control shown_;
  UseControl use_;
  QLabel* label_ = nullptr;
  QWidget* input_ = nullptr;
  QAbstractButton* button_ = nullptr;
  QSlider* slider_ = nullptr;
  QLabel* number_ = nullptr;
  QComboBox* choice_ = nullptr;
  QListWidget* list_ = nullptr;
  std::vector<QLineEdit*> cells_;
};

}  // namespace carom::lab
