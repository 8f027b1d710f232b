#include "io/scene/degrees.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "io/scene/format.hpp"

namespace carom::io {
namespace {

constexpr double one_turn = 2 * std::numbers::pi;
constexpr double most_degrees = 720;
constexpr std::size_t max_degree_warnings = 10;

/// Angles that stand together, and so are in one unit. Those with a stated unit are left out.
struct BareAngles {
  std::vector<double> values;
  std::size_t line = 0;

  void add(const Node* node) {
    if (node == nullptr) return;
    const auto* whole = std::get_if<std::uint64_t>(&node->value);
    const auto* real = std::get_if<double>(&node->value);
    const double value = whole != nullptr  ? static_cast<double>(*whole)
                         : real != nullptr ? *real
                                           : 0;
    if (value == 0) return;  // the same in both units
    if (values.empty()) line = node->line;
    values.push_back(value);
  }
};

bool directions_in_degrees(const BareAngles& angles) {
  return std::ranges::any_of(angles.values, is_direction_in_degrees);
}

// An arc from 5 to 7 crosses the angle 0 in radians.
bool arc_in_degrees(const BareAngles& ends) {
  const std::vector<double>& at = ends.values;
  const bool crosses = at.size() == 2 && std::fabs(at[1] - at[0]) < one_turn &&
                       std::min(std::fabs(at[0]), std::fabs(at[1])) < one_turn;
  return !crosses && directions_in_degrees(ends);
}

// What turns may do so many times, so only the marks of a protractor give degrees away.
bool turns_in_degrees(const BareAngles& angles) {
  return !angles.values.empty() && std::ranges::all_of(angles.values, [](double value) {
    return std::fmod(value, std::fabs(value) <= 360 ? 15 : 360) == 0;
  });
}

const List& items_under(const Node* table, std::string_view key) {
  static const List none;
  const Node* member = table != nullptr ? find_member(*table, key) : nullptr;
  const auto* list = member != nullptr ? std::get_if<List>(&member->value) : nullptr;
  return list != nullptr ? *list : none;
}

class DegreeSearch {
 public:
  explicit DegreeSearch(std::string_view source) : source_(source) {}

  Warnings run(const Node& root) {
    each(&root, "ball", "ball", &DegreeSearch::ball);
    each(&root, "wall", "wall", &DegreeSearch::outline);
    each(&root, "zone", "zone", &DegreeSearch::outline);
    each(find_member(root, "ensemble"), "vary", "ensemble.vary", &DegreeSearch::vary);
    if (found_ > max_degree_warnings) {
      const std::size_t more = found_ - max_degree_warnings;
      warnings_.emplace_back(
          error_at(source_, 0, fmt::format("and {} more that look like degrees", more)).what());
    }
    return std::move(warnings_);
  }

 private:
  using Test = bool (*)(const BareAngles&);

  void each(const Node* table, std::string_view key, std::string_view dotted,
            void (DegreeSearch::*visit)(const Node&)) {
    list_ = dotted;
    index_ = 0;
    for (const Node& entry : items_under(table, key)) {
      (this->*visit)(entry);
      ++index_;
    }
  }

  void ball(const Node& entry) {
    members(&entry, {"heading"}, "heading", directions_in_degrees);
    // With a spin, a saved angle may be any round number.
    if (find_member(entry, "spin") == nullptr) {
      members(&entry, {"angle"}, "angle", turns_in_degrees);
    }
  }

  void outline(const Node& entry) {
    members(find_member(entry, "arc"), {"from", "to"}, "arc", arc_in_degrees);
    members(find_member(entry, "ellipse"), {"angle"}, "ellipse.angle", directions_in_degrees);
    motion(entry, "");
    const Node* set = find_member(entry, "set");
    if (const auto* shapes = set != nullptr ? std::get_if<Table>(&set->value) : nullptr) {
      for (const auto& [name, shape] : *shapes) motion(shape, "set." + name + ".");
    }
  }

  void motion(const Node& table, const std::string& prefix) {
    members(find_member(table, "oscillate"), {"phase"}, prefix + "oscillate.phase",
            directions_in_degrees);
    BareAngles angles;
    for (const Node& keyframe : items_under(find_member(table, "path"), "keys")) {
      angles.add(find_member(keyframe, "angle"));
    }
    check(angles, prefix + "path.keys", turns_in_degrees);
  }

  void vary(const Node& entry) {
    const auto& key = std::get<std::string>(find_member(entry, "key")->value);
    const bool direction = key.ends_with(".heading") || key.ends_with(".phase") ||
                           key.ends_with(".arc.from") || key.ends_with(".arc.to") ||
                           key.ends_with(".ellipse.angle");
    if (!direction && !key.ends_with(".angle")) return;
    for (const std::string_view spread : spread_keys) {
      BareAngles angles;
      for (const Node& value : items_under(&entry, spread)) angles.add(&value);
      check(angles, spread, direction ? directions_in_degrees : turns_in_degrees);
    }
  }

  void members(const Node* table, std::initializer_list<std::string_view> keys,
               std::string_view what, Test in_degrees) {
    if (table == nullptr) return;
    BareAngles angles;
    for (const std::string_view key : keys) angles.add(find_member(*table, key));
    check(angles, what, in_degrees);
  }

  void check(BareAngles& angles, std::string_view what, Test in_degrees) {
    if (!in_degrees(angles) || ++found_ > max_degree_warnings) return;
    angles.values.resize(std::min<std::size_t>(angles.values.size(), 2));
    const std::string message = fmt::format(
        R"({}.{}.{} has {}, read as radians; for degrees write "{} deg", or else "{} rad")", list_,
        index_, what, fmt::join(angles.values, " and "), fmt::join(angles.values, R"( deg" and ")"),
        fmt::join(angles.values, R"( rad" and ")"));
    warnings_.emplace_back(error_at(source_, angles.line, message).what());
  }

  std::string_view source_;
  std::string_view list_;
  std::size_t index_ = 0;
  std::size_t found_ = 0;
  Warnings warnings_;
};

}  // namespace

// Radians past a turn are typed as 7.85, or computed and then have many digits.
bool is_direction_in_degrees(double value) {
  const double size = std::fabs(value);
  if (size <= one_turn || size > most_degrees) return false;
  return size == std::round(size) || (size > 2 * one_turn && size == std::round(size * 100) / 100);
}

Warnings degree_warnings(const Node& root, std::string_view source) {
  return DegreeSearch(source).run(root);
}

}  // namespace carom::io
