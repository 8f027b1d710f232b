#include "io/import/svg_transform.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "io/text/text.hpp"

namespace carom::io::svg {
namespace {

double slope_of(double degrees) {
  const Vec2 along = rotation(degrees).x;
  return along.y / along.x;
}

// The numbers between a function's brackets, each with its unit.
class Arguments {
 public:
  Arguments(std::string_view text, const Ruler& ruler) : ruler_(ruler) {
    for (Scanner in(text, "transform"); !in.done();) {
      Item item{in};
      item.amount = in.number();
      if (!in.at_number()) item.unit = lower_case(in.word());
      if (items_.size() == 16) item.start.expected("a closing bracket");
      items_.push_back(std::move(item));
    }
  }

  [[nodiscard]] std::size_t size() const { return items_.size(); }

  [[nodiscard]] double factor(std::size_t i) const {
    const Item& item = items_.at(i);
    if (!item.unit.empty() && item.unit != "%") item.start.expected("a plain number");
    return item.unit.empty() ? item.amount : item.amount / 100;
  }

  // Lengths and angles that are left out are 0.
  [[nodiscard]] double x(std::size_t i) const { return pixels(i, ruler_.box.x); }
  [[nodiscard]] double y(std::size_t i) const { return pixels(i, ruler_.box.y); }

  [[nodiscard]] double degrees(std::size_t i) const {
    if (i >= size()) return 0;
    const Item& item = items_[i];
    if (item.unit.empty() || item.unit == "deg") return item.amount;
    if (item.unit == "rad") return item.amount / std::numbers::pi * 180;
    if (item.unit == "grad") return item.amount * 360 / 400;
    if (item.unit == "turn") return item.amount * 360;
    item.start.expected("an angle, bare or with deg, rad, grad or turn,");
  }

 private:
  struct Item {
    Scanner start;
    double amount = 0;
    std::string unit{};
  };

  [[nodiscard]] double pixels(std::size_t i, double whole) const {
    if (i >= size()) return 0;
    const std::optional<Length> stated = length_in(items_[i].amount, items_[i].unit, ruler_.font);
    if (!stated) items_[i].start.expected(any_length);
    return stated->pixels(whole);
  }

  const Ruler& ruler_;
  std::vector<Item> items_;
};

// Of the functions in three dimensions, those that keep a drawing in its plane.
std::optional<Affine> function_of(std::string_view name, const Arguments& a) {
  const auto is = [&](std::string_view wanted, std::size_t least, std::size_t most) {
    return name == wanted && a.size() >= least && a.size() <= most;
  };
  if (is("matrix", 6, 6)) {
    return Affine{{a.factor(0), a.factor(1)}, {a.factor(2), a.factor(3)}, {a.x(4), a.y(5)}};
  }
  if (is("translate", 1, 2) || is("translate3d", 3, 3)) return translation({a.x(0), a.y(1)});
  if (is("translatex", 1, 1)) return translation({a.x(0), 0});
  if (is("translatey", 1, 1)) return translation({0, a.y(0)});
  if (is("translatez", 1, 1)) return Affine{};
  if (is("scale", 1, 1)) return scaling({a.factor(0), a.factor(0)});
  if (is("scale", 2, 2) || is("scale3d", 3, 3)) return scaling({a.factor(0), a.factor(1)});
  if (is("scalex", 1, 1)) return scaling({a.factor(0), 1});
  if (is("scaley", 1, 1)) return scaling({1, a.factor(0)});
  if (is("rotate", 1, 1) || is("rotatez", 1, 1)) return rotation(a.degrees(0));
  if (is("rotate", 3, 3)) {
    const Vec2 pivot{a.x(1), a.y(2)};
    return translation(pivot) * rotation(a.degrees(0)) * translation(-pivot);
  }
  if (is("skew", 1, 2) || is("skewx", 1, 1)) {
    return Affine{{1, slope_of(a.degrees(1))}, {slope_of(a.degrees(0)), 1}};
  }
  if (is("skewy", 1, 1)) return Affine{.x = {1, slope_of(a.degrees(0))}};
  return std::nullopt;
}

}  // namespace

Affine parse_transform(std::string_view text, const Ruler& ruler) {
  Affine whole;
  if (lower_case(trim(text)) == "none") return whole;
  while (!Scanner(text, "transform").done()) {
    const std::size_t close = text.find(')');
    const std::size_t open = text.substr(0, close).find('(');
    std::optional<Affine> next;
    if (close != std::string_view::npos && open != std::string_view::npos) {
      Scanner head(text.substr(0, open), "transform");
      const std::string name = lower_case(head.word());
      if (head.done()) next = function_of(name, {text.substr(open + 1, close - open - 1), ruler});
    }
    if (!next) {
      Scanner(text, "transform")
          .expected("matrix, translate, scale, rotate or skew with its numbers");
    }
    whole = whole * *next;
    // A skew by a right angle, or an overflow.
    for (const Vec2 part : {whole.x, whole.y, whole.origin}) {
      if (!std::isfinite(part.x) || !std::isfinite(part.y))
        throw BadText("transform has no finite result");
    }
    text.remove_prefix(close + 1);
  }
  return whole;
}

Vec2 parse_origin(std::string_view text, const Ruler& ruler) {
  constexpr std::string_view property = "transform-origin";
  const std::string lower = lower_case(text);
  Scanner in(lower, property);
  if (in.done()) return {};
  std::string_view x = in.word();
  std::string_view y = in.done() ? "center" : in.word();
  if (x == "top" || x == "bottom" || y == "left" || y == "right") std::swap(x, y);
  const auto along = [&](std::string_view word, std::string_view low, std::string_view high,
                         double whole) {
    if (word == low) return 0.0;
    if (word == "center") return whole / 2;
    if (word == high) return whole;
    return parse_length(word, property, ruler.font).value_or(Length{}).pixels(whole);
  };
  return {along(x, "left", "right", ruler.box.x), along(y, "top", "bottom", ruler.box.y)};
}

}  // namespace carom::io::svg
