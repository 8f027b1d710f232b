#include "views/teaching_view.hpp"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QSlider>

#include "canvas/paint.hpp"
#include "views/lettering.hpp"

namespace carom::lab {

class TeachingView::Surface : public QWidget {
 public:
  explicit Surface(TeachingView& view) : QWidget(&view), view_(view) {
    setObjectName(view.objectName() + "_canvas");
    setMouseTracking(true);
    setMinimumSize(450, 240);
    setAttribute(Qt::WA_OpaquePaintEvent);
  }

 private:
  static Vec2 pixel(const QMouseEvent* event) {
    return {event->position().x(), event->position().y()};
  }

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    paint(painter, view_.picture(view_.canvas_size()));
  }
  void mousePressEvent(QMouseEvent* event) override {
    view_.setFocus();
    if (event->button() == Qt::LeftButton) view_.grab_at(pixel(event));
  }
  void mouseMoveEvent(QMouseEvent* event) override {
    view_.drag_to(pixel(event));
    setCursor(view_.can_grab(pixel(event)) ? Qt::OpenHandCursor : Qt::ArrowCursor);
  }
  void mouseReleaseEvent(QMouseEvent* event) override {
    if (event->button() == Qt::LeftButton) view_.let_go();
  }

  TeachingView& view_;
};

TeachingView::TeachingView(const QString& name, QWidget* parent) : LabView(parent) {
  setObjectName(name);
  setFocusPolicy(Qt::StrongFocus);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  canvas_ = new Surface(*this);
  layout->addWidget(canvas_, 1);
  sliders_ = new QGridLayout;
  sliders_->setContentsMargins(14, 6, 14, 6);
  sliders_->setSpacing(8);
  layout->addLayout(sliders_);
  ticker_.setInterval(16);
  connect(&ticker_, &QTimer::timeout, this, [this] {
    const double elapsed = static_cast<double>(since_tick_.restart()) / 1000;
    show_moment(std::fmod(moment_ + elapsed, film_length()));
  });
}

void TeachingView::show_moment(double seconds) {
  moment_ = std::clamp(seconds, 0.0, film_length());
  canvas_->update();
}

void TeachingView::add_slider(const Slider& slider) {
  const auto notch = [step = slider.step](double value) {
    return static_cast<int>(std::lround(value / step));
  };
  auto* bar = new QSlider(Qt::Horizontal, this);
  bar->setObjectName(slider.name);
  bar->setAccessibleName(slider.label);
  bar->setRange(notch(slider.least), notch(slider.most));
  auto* number = new QLabel(this);
  number->setObjectName(slider.name + "_value");
  const int count = static_cast<int>(slider_updates_.size());
  const int column = count % 2 * 3;
  sliders_->addWidget(new QLabel(slider.label, this), count / 2, column);
  sliders_->addWidget(bar, count / 2, column + 1);
  sliders_->addWidget(number, count / 2, column + 2);
  sliders_->setColumnStretch(column + 1, 1);
  connect(bar, &QSlider::valueChanged, this, [this, slider](int value) {
    slider.set(value * slider.step);
    refresh();
  });
  slider_updates_.emplace_back([=] {
    const QSignalBlocker quiet(bar);
    bar->setValue(notch(slider.get()));
    number->setText(QString::fromStdString(slider.text ? slider.text() : shown(slider.get())));
  });
  refresh();
}

void TeachingView::refresh() {
  for (const auto& update_slider : slider_updates_) update_slider();
  canvas_->update();
}

Vec2 TeachingView::canvas_size() const {
  return {static_cast<double>(canvas_->width()), static_cast<double>(canvas_->height())};
}

bool TeachingView::handle_key(int key) {
  if (key == Qt::Key_R) {
    reset();
    show_moment(0);
    return true;
  }
  if (film_length() == 0) return false;
  if (key == Qt::Key_P || key == Qt::Key_Space) {
    paused_ = !paused_;
  } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
    paused_ = true;
    show_moment(moment_ + (key == Qt::Key_Left ? -0.05 : 0.05));
  } else {
    return false;
  }
  run_clock(isVisible());
  return true;
}

void TeachingView::keyPressEvent(QKeyEvent* event) {
  const bool plain =
      !(event->modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
  if (plain && handle_key(event->key())) {
    refresh();
  } else {
    LabView::keyPressEvent(event);
  }
}

void TeachingView::resizeEvent(QResizeEvent* /*event*/) {
  // The sliders' labels grow with the picture, for a projector.
  QFont lettering = font();
  const Vec2 size{static_cast<double>(width()), static_cast<double>(height())};
  lettering.setPixelSize(static_cast<int>(std::clamp(11 * magnification(size), 13.0, 21.0)));
  for (QLabel* label : findChildren<QLabel*>()) label->setFont(lettering);
  for (const int numbers : {2, 5}) {
    if (numbers < sliders_->columnCount())
      sliders_->setColumnMinimumWidth(numbers, 5 * lettering.pixelSize());
  }
}

void TeachingView::showEvent(QShowEvent* /*event*/) { run_clock(true); }
void TeachingView::hideEvent(QHideEvent* /*event*/) { run_clock(false); }

void TeachingView::run_clock(bool visible) {
  if (visible && !paused_ && film_length() > 0) {
    since_tick_.start();
    ticker_.start();
  } else {
    ticker_.stop();
  }
}

}  // namespace carom::lab
