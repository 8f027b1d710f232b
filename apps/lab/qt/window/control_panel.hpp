// The controls of one place in the window.
#pragma once

#include <QWidget>
#include <map>
#include <string>
#include <vector>

#include "control_row.hpp"

class QGridLayout;

namespace carom::lab {

class ControlPanel : public QWidget {
 public:
  ControlPanel(Control::Place place, UseControl use);

  /// Those of its own place. A row lasts as long as its id, and so keeps the focus.
  void show_controls(const Controls& controls);
  [[nodiscard]] bool empty() const { return order_.empty(); }

 private:
  void lay_out(const std::vector<const Control*>& controls);

  Control::Place place_;
  UseControl use_;
  QGridLayout* grid_;
  std::map<std::string, ControlRow*> rows_;
  std::vector<ControlRow*> order_;
};

}  // namespace carom::lab
