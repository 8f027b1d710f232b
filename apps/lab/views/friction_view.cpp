#include "views/friction_view.hpp"

#include "views/friction_picture.hpp"
#include "views/table_picture.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

constexpr double throw_slowing = 2;
constexpr double fastest_throw = 8;
constexpr double most_spin = 40;
constexpr double least_deceleration = 0.8;
constexpr double most_deceleration = 4;

}  // namespace

std::string FrictionView::title() const { return tr("Friction"); }

std::string FrictionView::help() const {
  return tr("1 throw · 2 table · P or Space pause · ← → step · R reset");
}

draw::Picture FrictionView::picture(Vec2 size, Look look) const {
  if (shows_table_) return table_picture(slide_, moment(), shows_paused(look), size);
  return friction_picture(throw_, moment() / throw_slowing, shows_paused(look), size);
}

double FrictionView::film_length() const {
  return shows_table_ ? table_time : throw_time * throw_slowing;
}

Controls FrictionView::own_controls() {
  Controls all{preset(1, tr("A throw"), !shows_table_), preset(2, tr("On a table"), shows_table_)};
  if (shows_table_) {
    all.push_back(slider("deceleration", tr("Table's deceleration"),
                         {least_deceleration, most_deceleration, 0.1}, slide_.deceleration,
                         [this](double value) { slide_ = make_slide(value); }));
    return all;
  }
  const auto add = [&](const char* id, const std::string& label, Range range,
                       double ThrowSetup::*field) {
    all.push_back(slider(id, label, range, throw_.setup.*field, [this, field](double value) {
      ThrowSetup setup = throw_.setup;
      setup.*field = value;
      throw_ = make_throw(setup);
    }));
  };
  add("restitution", tr("Restitution e"), {}, &ThrowSetup::restitution);
  add("friction", tr("Friction μ"), {}, &ThrowSetup::friction);
  add("speed", tr("Throw's speed"), {0, fastest_throw, 0.1}, &ThrowSetup::speed);
  add("spin", tr("Throw's spin"), {-most_spin, most_spin, 1}, &ThrowSetup::spin);
  return all;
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

void FrictionView::share(LinkSettings& link) {
  ThrowSetup setup = throw_.setup;
  double deceleration = slide_.deceleration;
  bool table = shows_table_;
  link.pass("restitution", setup.restitution, 0, 1);
  link.pass("friction", setup.friction, 0, 1);
  link.pass("speed", setup.speed, 0, fastest_throw);
  link.pass("spin", setup.spin, -most_spin, most_spin);
  link.pass("deceleration", deceleration, least_deceleration, most_deceleration);
  link.pass("table", table);
  if (!link.reading()) return;
  throw_ = make_throw(setup);
  slide_ = make_slide(deceleration);
  choose_preset(table ? 2 : 1);
}

}  // namespace carom::lab
