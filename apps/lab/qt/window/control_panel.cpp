#include "control_panel.hpp"

#include <QGridLayout>
#include <utility>

namespace carom::lab {

ControlPanel::ControlPanel(Control::Place place, UseControl use)
    : place_(place), use_(std::move(use)), grid_(new QGridLayout(this)) {
  grid_->setContentsMargins(6, 3, 6, 3);
  grid_->setSpacing(3);
}

void ControlPanel::show_controls(const Controls& controls) {
  std::map<std::string, ControlRow*> old = std::exchange(rows_, {});
  std::vector<const Control*> own;
  std::vector<ControlRow*> order;
  for (const Control& control : controls) {
    if (control.place != place_) continue;
    const auto found = old.find(control.id);
    const bool kept = found != old.end() && found->second->suits(control);
    ControlRow* row = kept ? old.extract(found).mapped() : new ControlRow(control, use_);
    row->show_control(control);
    rows_[control.id] = row;
    own.push_back(&control);
    order.push_back(row);
  }
  if (order == order_) return;
  order_ = std::move(order);
  for (const auto& [id, row] : old) {
    // It may be in the middle of one of its own signals.
    for (QObject* part : row->children()) {
      part->disconnect(row);
      part->setObjectName({});
    }
    row->hide();
    row->deleteLater();
  }
  lay_out(own);
}

void ControlPanel::lay_out(const std::vector<const Control*>& controls) {
  while (const QLayoutItem* item = grid_->takeAt(0)) delete item;
  for (int column = 0; column < grid_->columnCount(); ++column) grid_->setColumnStretch(column, 0);
  for (int row = 0; row < grid_->rowCount(); ++row) grid_->setRowStretch(row, 0);
  const int count = static_cast<int>(order_.size());
  const int columns = place_ == Control::Place::side    ? 1
                      : place_ == Control::Place::below ? 2
                                                        : count;
  bool stretched = false;
  QWidget* before = nullptr;
  for (int i = 0; i < count; ++i) {
    const auto index = static_cast<std::size_t>(i);
    grid_->addWidget(order_[index], i / columns, i % columns);
    order_[index]->show();
    if (controls[index]->kind == Control::Kind::list) grid_->setRowStretch(i / columns, 1);
    if (controls[index]->kind == Control::Kind::slider) {
      grid_->setColumnStretch(i % columns, 1);
      stretched = true;
    }
    for (QWidget* part :
         order_[index]->findChildren<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
      if (part->focusPolicy() == Qt::NoFocus) continue;
      if (before != nullptr) setTabOrder(before, part);
      before = part;
    }
  }
  if (!stretched && columns > 1) grid_->setColumnStretch(columns, 1);
}

}  // namespace carom::lab
