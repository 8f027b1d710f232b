#include "views/friction_view.hpp"

#include "views/friction_picture.hpp"
#include "views/table_picture.hpp"

namespace carom::lab {
namespace {

constexpr double throw_slowing = 2;

}  // namespace

FrictionView::FrictionView(QWidget* parent)
    : TeachingView("friction", parent), throw_(make_throw({})) {
  const auto add = [this](const char* name, const QString& label, double least, double most,
                          double step, double ThrowSetup::*field) {
    add_slider({name, label, least, most, step, [this, field] { return throw_.setup.*field; },
                [this, field](double value) {
                  ThrowSetup setup = throw_.setup;
                  setup.*field = value;
                  throw_ = make_throw(setup);
                  shows_table_ = false;
                }});
  };
  add("friction_restitution", "Restitution e", 0, 1, 0.01, &ThrowSetup::restitution);
  add("friction_friction", "Friction μ", 0, 1, 0.01, &ThrowSetup::friction);
  add("friction_speed", "Throw's speed", 0, 8, 0.1, &ThrowSetup::speed);
  add("friction_spin", "Throw's spin", -40, 40, 1, &ThrowSetup::spin);
  add_slider({"friction_deceleration", "Table's deceleration", 0.8, 4, 0.1,
              [this] { return slide_.deceleration; },
              [this](double value) {
                slide_ = make_slide(value);
                shows_table_ = true;
              }});
}

draw::Picture FrictionView::picture(Vec2 size) const {
  if (shows_table_) return table_picture(slide_, moment(), paused(), size);
  return friction_picture(throw_, moment() / throw_slowing, paused(), size);
}

double FrictionView::film_length() const {
  return shows_table_ ? table_time : throw_time * throw_slowing;
}

QString FrictionView::keys() const {
  return "1 throw · 2 table · P or Space pause · ← → step · R reset";
}

bool FrictionView::choose_preset(int number) {
  if (number != 1 && number != 2) return false;
  shows_table_ = number == 2;
  show_moment(0);
  return true;
}

void FrictionView::reset() {
  throw_ = make_throw({});
  slide_ = make_slide();
}

bool FrictionView::handle_key(int key) {
  return choose_preset(key - Qt::Key_0) || TeachingView::handle_key(key);
}

}  // namespace carom::lab
