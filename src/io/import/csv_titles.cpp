#include "io/import/csv_titles.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "carom/error.hpp"
#include "io/scene/other_words.hpp"
#include "io/text/text.hpp"

namespace carom::io {
namespace {

std::string plain_title(std::string_view title) {
  if (title.starts_with('#')) title.remove_prefix(1);  // as NumPy's savetxt writes a header
  std::string name = lower_case(trim(title.substr(0, title.find_first_of("(["))));
  std::ranges::replace_if(
      name, [](char c) { return c == ' ' || c == '-' || c == '.'; }, '_');
  return name;
}

std::string column_named(std::string_view title) {
  static const std::map<std::string_view, std::string_view> aliases{
      {"ball", "name"},    {"r", "radius"},      {"m", "mass"},        {"position_x", "x"},
      {"position_y", "y"}, {"velocity_x", "vx"}, {"velocity_y", "vy"}, {"v_x", "vx"},
      {"v_y", "vy"},       {"v_{x}", "vx"},      {"v_{y}", "vy"}};
  const std::string name = plain_title(title);
  const auto alias = aliases.find(name);
  return alias == aliases.end() ? name : std::string(alias->second);
}

// The title without a unit at its end, as in "x_mm" or "x/m".
std::string_view without_length_unit(std::string_view name) {
  const std::size_t mark = name.find_last_of("_/");
  const bool unit = mark != std::string_view::npos && is_length_unit(name.substr(mark + 1));
  return unit ? name.substr(0, mark) : name;
}

// An axis before or after a word for a place or a velocity. Empty for any other title.
std::string loosely_named(std::string_view title) {
  static const std::set<std::string_view> places{
      "",         "0",      "c",      "m",        "pos",   "position",   "loc",
      "location", "center", "centre", "centroid", "coord", "coordinate", "locationcenter"};
  static const std::set<std::string_view> velocities{"v", "vel", "velocity", "speed"};
  std::string word(without_length_unit(plain_title(title.substr(title.rfind(':') + 1))));
  std::erase_if(word,
                [](char c) { return std::string_view("_{}%/").find(c) != std::string::npos; });
  if (word == "r" || word == "rad" || word == "radius") return "radius";
  for (std::string axis : {"x", "y"}) {
    if (!word.starts_with(axis) && !word.ends_with(axis)) continue;
    const std::string rest = word.substr(word.starts_with(axis) ? 1 : 0, word.size() - 1);
    if (places.contains(rest)) return axis;
    if (velocities.contains(rest)) return "v" + axis;
  }
  return {};
}

void apply_picks(const std::vector<std::string>& titles, const CsvColumns& columns,
                 std::vector<std::string>& names) {
  for (const CsvColumns::Pick& pick : columns.by_title) {
    std::ranges::replace(names, column_named(pick.name), std::string());
  }
  for (const auto& [name, title] : columns.by_title) {
    if (title.empty()) continue;
    auto found = std::ranges::find(titles, title);
    if (found == titles.end()) found = std::ranges::find(titles, plain_title(title), plain_title);
    if (found == titles.end()) continue;
    names[static_cast<std::size_t>(found - titles.begin())] = column_named(name);
  }
}

}  // namespace

void check_columns(const CsvColumns& columns) {
  if (!columns.in_order.empty() && !columns.by_title.empty()) {
    throw Error("must be named in order or by title, not both");
  }
  std::set<std::string> names;
  const auto is_known = [&](std::string_view typed) {
    const std::string name = column_named(typed);
    if (std::ranges::find(known_columns(), name) == known_columns().end()) return false;
    if (!names.insert(name).second) throw Error(fmt::format("names {} twice", name));
    return true;
  };
  for (const std::string& name : columns.in_order) is_known(name);
  for (const CsvColumns::Pick& pick : columns.by_title) {
    if (is_known(pick.name)) continue;
    throw Error(fmt::format(
        "cannot give {}; {}", excerpt(pick.name),
        advice_on_word(pick.name, known_columns())
            .value_or(fmt::format("the names are {}", fmt::join(known_columns(), ", ")))));
  }
  if (columns.by_title.empty() && !(names.contains("x") && names.contains("y"))) {
    throw Error("must name x and y");
  }
}

std::span<const std::string_view> known_columns() {
  static const std::vector<std::string_view> all = [] {
    std::vector<std::string_view> names{"name", "x", "y", "vx", "vy", "speed", "heading"};
    for_each_ball_number([&](const auto& field) { names.push_back(field.key); });
    return names;
  }();
  return all;
}

std::vector<std::string> column_names(const std::vector<std::string>& titles,
                                      const CsvColumns& columns, bool loose) {
  std::vector<std::string> names(titles.size());
  std::ranges::transform(titles, names.begin(), column_named);
  if (loose) {
    const std::set<std::string> given(names.begin(), names.end());
    for (std::size_t i = 0; i < titles.size(); ++i) {
      std::string name = loosely_named(titles[i]);
      if (!name.empty() && !given.contains(name)) names[i] = std::move(name);
    }
  }
  apply_picks(titles, columns, names);
  return names;
}

bool title_says_degrees(std::string_view name, std::string_view title) {
  bool angle = name == "heading";
  for_each_ball_number(
      [&](const auto& field) { angle |= field.options.angle && field.key == name; });
  const std::string text = lower_case(title);
  return angle && (text.find("deg") != std::string::npos || text.find("°") != std::string::npos);
}

bool is_length_unit(std::string_view word) {
  static const std::set<std::string_view> symbols{"m",       "km", "cm", "mm", "um",    "\u00b5m",
                                                  "\u03bcm", "nm", "px", "ft", "inches"};
  if (symbols.contains(word)) return true;
  if (word.ends_with('s')) word.remove_suffix(1);
  return word == "pixel" || word == "micron" || word == "inch" || word.ends_with("meter") ||
         word.ends_with("metre");
}

bool title_has_unit(std::string_view title) {
  const std::string name = plain_title(title);
  return title.find_first_of("([") != std::string_view::npos || without_length_unit(name) != name;
}

}  // namespace carom::io
