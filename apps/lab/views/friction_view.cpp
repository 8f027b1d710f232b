#include "views/friction_view.hpp"

#include "views/friction_picture.hpp"

namespace carom::lab {
namespace {

constexpr double slow_motion = 2;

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
                }});
  };
  add("friction_restitution", "Restitution e", 0, 1, 0.01, &ThrowSetup::restitution);
  add("friction_friction", "Friction μ", 0, 1, 0.01, &ThrowSetup::friction);
  add("friction_speed", "Throw's speed", 0, 8, 0.1, &ThrowSetup::speed);
  add("friction_spin", "Throw's spin", -40, 40, 1, &ThrowSetup::spin);
}

draw::Picture FrictionView::picture(Vec2 size) const {
  return friction_picture(throw_, moment() / slow_motion, paused(), size);
}

double FrictionView::film_length() const { return throw_time * slow_motion; }

QString FrictionView::keys() const { return "P or Space pause · ← → step · R reset"; }

void FrictionView::reset() { throw_ = make_throw({}); }

}  // namespace carom::lab
