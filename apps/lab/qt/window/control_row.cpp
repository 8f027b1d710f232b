#include "control_row.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QSlider>
#include <QToolButton>
#include <algorithm>
#include <limits>
#include <utility>

#include "keys.hpp"

namespace carom::lab {
namespace {

using Kind = Control::Kind;

constexpr int indent_pixels = 14;
constexpr int side_label_pixels = 118;

bool has_cells(const Control& control) {
  return control.kind == Kind::numbers || control.kind == Kind::text;
}

int notch_of(const Control& slider, double value) {
  const double within = std::clamp(value, slider.least, slider.most);
  return static_cast<int>(std::lround((within - slider.least) / slider.step));
}

QLabel* plain_label() {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  return label;
}

}  // namespace

ControlRow::ControlRow(const Control& control, UseControl use)
    : shown_(control), use_(std::move(use)) {
  const bool side = control.place == Control::Place::side;
  const Kind kind = control.kind;
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(indent_pixels * control.depth, kind == Kind::heading ? 6 : 0, 0, 0);
  row->setSpacing(4);
  if (kind == Kind::button || kind == Kind::toggle || kind == Kind::check) {
    add_button(row);
  } else if (!control.label.empty() || (side && kind == Kind::slider)) {
    row->addWidget(label_ = plain_label());
    label_->setWordWrap(side);
    if (kind == Kind::heading) label_->setStyleSheet("font-weight: bold");
    if (kind == Kind::problem) label_->setStyleSheet("color: #a01010; font-weight: bold");
    if (kind == Kind::heading || kind == Kind::problem) {
      label_->setObjectName(QString::fromStdString(control.id));
    } else if (side) {
      label_->setFixedWidth(side_label_pixels - indent_pixels * control.depth);
    }
  }
  if (has_cells(control)) add_cells(row);
  if (kind == Kind::slider) add_slider(row);
  if (kind == Kind::choice) add_choice(row);
  if (kind == Kind::list) add_list(row);
  shown_.texts.assign(cells_.size(), {});
}

void ControlRow::add_input(QBoxLayout* row, QWidget* input, int stretch) {
  input->setObjectName(QString::fromStdString(input_ == nullptr ? shown_.id : shown_.id + ".y"));
  // After a click the keys stay with the view.
  if (!has_cells(shown_)) input->setFocusPolicy(Qt::TabFocus);
  if (input_ == nullptr) input_ = input;
  row->addWidget(input, stretch);
}

void ControlRow::add_button(QBoxLayout* row) {
  if (shown_.kind == Kind::check) {
    button_ = new QCheckBox;
  } else {
    auto* button = new QToolButton;
    button->setCheckable(shown_.kind == Kind::toggle);
    button->setAutoRaise(shown_.place == Control::Place::tabs);
    button_ = button;
  }
  connect(button_, &QAbstractButton::clicked, this,
          [this](bool down) { use_(shown_.id, {down ? 1.0 : 0.0}); });
  add_input(row, button_, 0);
  if (shown_.place == Control::Place::side) row->addStretch();
}

void ControlRow::add_cells(QBoxLayout* row) {
  for (std::size_t i = 0; i < shown_.texts.size(); ++i) {
    QLineEdit* cell = cells_.emplace_back(new QLineEdit);
    cell->setMaxLength(std::numeric_limits<int>::max());
    connect(cell, &QLineEdit::editingFinished, this, [this, cell, i] {
      if (!cell->isModified()) return;
      cell->setModified(false);
      shown_.texts[i] = cell->text().toStdString();
      // A Japanese keyboard gives full-width digits.
      const QString plain = cell->text().normalized(QString::NormalizationForm_KC);
      use_(shown_.id, {static_cast<double>(i),
                       shown_.kind == Kind::numbers ? plain.toStdString() : shown_.texts[i]});
    });
    add_input(row, cell, 1);
  }
}

void ControlRow::add_slider(QBoxLayout* row) {
  slider_ = new QSlider(Qt::Horizontal);
  slider_->setRange(0, notch_of(shown_, shown_.most));
  slider_->setPageStep(std::max(1, slider_->maximum() / 20));
  connect(slider_, &QSlider::valueChanged, this, [this](int notch) {
    // Dividing gives 0.3, where 3 times 0.1 would not.
    const double notches = 1 / shown_.step;
    use_(shown_.id, {(std::round(shown_.least * notches) + notch) / notches});
  });
  add_input(row, slider_, 1);
  if (shown_.texts.empty()) return;
  row->addWidget(number_ = plain_label());
  number_->setMinimumWidth(64);
}

void ControlRow::add_choice(QBoxLayout* row) {
  choice_ = new QComboBox;
  choice_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  choice_->setMinimumContentsLength(5);
  connect(choice_, &QComboBox::currentIndexChanged, this,
          [this](int index) { use_(shown_.id, {static_cast<double>(index)}); });
  add_input(row, choice_, 1);
}

void ControlRow::add_list(QBoxLayout* row) {
  list_ = new QListWidget;
  list_->setUniformItemSizes(true);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setMinimumHeight(120);
  const auto choose = [this](QListWidgetItem* item) {
    use_(shown_.id, {static_cast<double>(list_->row(item))});
  };
  connect(list_, &QListWidget::itemClicked, this, choose);
  connect(list_, &QListWidget::itemActivated, this, choose);
  add_input(row, list_, 1);
}

bool ControlRow::suits(const Control& control) const {
  return control.kind == shown_.kind && control.depth == shown_.depth &&
         control.least == shown_.least && control.most == shown_.most &&
         (!has_cells(control) || control.texts.size() == cells_.size());
}

void ControlRow::show_texts(const Control& control) {
  QStringList texts;
  for (const std::string& text : control.texts) texts += QString::fromStdString(text);
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    if (control.texts[i] == shown_.texts[i]) continue;  // it may be being typed in
    cells_[i]->setText(texts[static_cast<qsizetype>(i)]);
    cells_[i]->setCursorPosition(0);
  }
  if (number_ != nullptr) number_->setText(texts.value(0));
  if (choice_ != nullptr) {
    choice_->clear();
    choice_->addItems(texts);
  }
  if (list_ != nullptr) {
    list_->clear();
    list_->addItems(texts);
  }
}

void ControlRow::show_control(const Control& control) {
  const QString label = QString::fromStdString(control.label);
  const QString tip = QString::fromStdString(control.tip);
  if (label_ != nullptr) label_->setText(label);
  if (input_ != nullptr) {
    const QSignalBlocker quiet(input_);
    input_->setAccessibleName(label.isEmpty() ? tip : label);
    input_->setEnabled(control.enabled);
    setToolTip(
        (tip + "  " + shortcut_of(control.key).toString(QKeySequence::NativeText)).trimmed());
    if (control.texts != shown_.texts) show_texts(control);
    for (QLineEdit* cell : cells_) cell->setPlaceholderText(QString::fromStdString(control.hint));
    if (button_ != nullptr) button_->setText(label);
    if (button_ != nullptr) button_->setChecked(control.value != 0);
    if (choice_ != nullptr) choice_->setCurrentIndex(static_cast<int>(control.value));
    if (slider_ != nullptr && !slider_->isSliderDown()) {
      slider_->setValue(notch_of(control, control.value));
    }
  }
  shown_ = control;
}

}  // namespace carom::lab
