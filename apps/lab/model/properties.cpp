#include "properties.hpp"

#include <type_traits>

#include "io/scene/write_value.hpp"
#include "io/text/text.hpp"

namespace carom::lab {
namespace {

// Beyond this, points are listed as one line of text.
constexpr std::size_t most_rows_of_a_list = 24;

template <class Value>
constexpr bool is_optional = false;
template <class Value>
constexpr bool is_optional<std::optional<Value>> = true;

template <class Number>
std::string exact_text(Number number) {
  if constexpr (std::is_integral_v<Number>) return std::to_string(number);
  std::string text;
  io::append_number(text, static_cast<double>(number));
  return text;
}

Property inside(const Property& outer, std::string_view key, std::string_view name) {
  return {.key = outer.key.empty() ? std::string(key) : outer.key + "." + std::string(key),
          .name = std::string(name),
          .depth = outer.key.empty() ? 0 : outer.depth + 1,
          .stated = outer.stated};
}

class PropertyList {
 public:
  std::vector<Property> rows;

  template <definitions::Tabled Owner>
  void add_fields(const Property& outer, const Owner& owner) {
    std::size_t place = 0;
    definitions::for_each_field<Owner>([&](const auto& field) {
      using Value = definitions::ValueOf<Owner, decltype(field)>;
      // A file gives a pair of points as a list.
      const std::string key =
          definitions::PointPair<Owner> ? std::to_string(place++) : std::string(field.key);
      if constexpr (!is_listed_apart<Value>) {
        const Value& value = field.of(owner);
        Property row = inside(outer, key, field.key);
        row.stated = row.stated || value != definitions::default_of<Owner>(field);
        row.angle = field.options.angle;
        row.fraction = field.rule.least == 0 && field.rule.most == 1;
        if constexpr (std::is_same_v<Owner, BallEntry>) {
          if (io::is_replaced(owner, field.key)) return;
        }
        add(std::move(row), value);
      }
    });
  }

 private:
  using Kind = Property::Kind;

  template <class Value>
  static constexpr bool is_listed_apart =
      std::is_same_v<Value, std::vector<BallEntry>> || std::is_same_v<Value, std::vector<Wall>> ||
      std::is_same_v<Value, std::vector<Zone>> || std::is_same_v<Value, std::optional<Ensemble>>;

  void put(Property row, Kind kind, std::vector<std::string> values = {}, std::size_t chosen = 0) {
    row.kind = kind;
    row.values = std::move(values);
    row.chosen = chosen;
    rows.push_back(std::move(row));
  }

  template <class Value>
  void add(const Property& row, const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
      put(row, Kind::flag, {}, value ? 1 : 0);
    } else if constexpr (std::is_same_v<Value, io::LayerBits>) {
      const bool all = value == ~io::LayerBits{};
      put(row, Kind::text,
          {all && !row.stated ? "" : io::print_toml_value(io::write_value(value))});
    } else if constexpr (std::is_arithmetic_v<Value>) {
      put(row, Kind::numbers, {exact_text(value)});
    } else if constexpr (std::is_same_v<Value, Vec2>) {
      put(row, Kind::numbers, {exact_text(value.x), exact_text(value.y)});
    } else if constexpr (std::is_same_v<Value, std::string>) {
      put(row, Kind::text, {value});
    } else if constexpr (std::is_enum_v<Value>) {
      const auto& names = definitions::Choices<Value>::names;
      put(row, Kind::choice, {names.begin(), names.end()}, static_cast<std::size_t>(value));
    } else if constexpr (is_optional<Value>) {
      add_optional(row, value);
    } else if constexpr (definitions::is_variant<Value>) {
      add_shape(value);
    } else if constexpr (definitions::PointList<Value>) {
      add_points(row, value);
    } else if constexpr (definitions::Tabled<Value>) {
      put(row, Kind::table);
      add_fields(row, value);
    } else {
      add_items(row, value);
    }
  }

  template <class Value>
  void add_optional(const Property& row, const std::optional<Value>& value) {
    if constexpr (definitions::Inlined<std::optional<Value>>) {
      // Its keys stand among its owner's, and the first of them names the option.
      Property option = inside({}, std::get<0>(definitions::Table<Value>::fields).key, "many");
      option.stated = value.has_value();
      put(option, Kind::option, {}, value ? 1 : 0);
      if (value) add_fields({.stated = true}, *value);
    } else if constexpr (definitions::Tabled<Value>) {
      put(row, Kind::option, {}, value ? 1 : 0);
      if (value) add_fields(row, *value);
    } else if (value) {
      add(row, *value);
    } else {
      put(row, Kind::numbers, std::vector<std::string>(std::is_same_v<Value, Vec2> ? 2 : 1));
    }
  }

  template <class Outline>
  void add_shape(const Outline& outline) {
    const auto top = [](std::string_view key) { return inside({.stated = true}, key, key); };
    if constexpr (std::is_same_v<Outline, Shape>) {
      if (const CurveSource* source = curves::true_source(outline)) {
        source->ellipse ? add(top("ellipse"), *source->ellipse)
                        : add(top("outline"), source->outline);
        return add(inside({}, "tolerance", "tolerance"), source->tolerance);
      }
    }
    std::visit(
        [&](const auto& shape) {
          add(top(definitions::alternative_keys<Outline>.at(outline.index())), shape);
        },
        outline);
  }

  template <class List>
  void add_points(const Property& row, const List& list) {
    if (list.points.size() > most_rows_of_a_list || !list.bulges.empty() || !list.starts.empty()) {
      return put(row, Kind::text, {io::print_toml_value(io::write_value(list))});
    }
    put(row, Kind::table);
    for (std::size_t i = 0; i < list.points.size(); ++i) {
      add(inside(row, std::to_string(i), std::to_string(i + 1)), list.points[i]);
    }
  }

  template <class Item>
  void add_items(Property row, const std::vector<Item>& items) {
    if (items.size() > most_rows_of_a_list) {
      return put(row, Kind::text, {io::print_toml_value(io::write_value(items))});
    }
    --row.depth;  // the list has no row of its own
    for (std::size_t i = 0; i < items.size(); ++i) {
      const Property item = inside(row, std::to_string(i), std::to_string(i + 1));
      put(item, Kind::item);
      add_fields(item, items[i]);
    }
    put(inside(row, std::to_string(items.size()), {}), Kind::more);
  }
};

}  // namespace

std::vector<Property> properties_of(const Scene& scene, Subject subject) {
  PropertyList list;
  switch (subject.kind) {
    case Subject::Kind::ball:
      list.add_fields({}, scene.balls.at(subject.index));
      break;
    case Subject::Kind::wall:
      list.add_fields({}, scene.walls.at(subject.index));
      break;
    case Subject::Kind::zone:
      list.add_fields({}, scene.zones.at(subject.index));
      break;
    case Subject::Kind::scene:
      list.add_fields({}, scene);
      break;
  }
  return std::move(list.rows);
}

}  // namespace carom::lab
