#include "io/import/read_svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <tuple>
#include <utility>

#include "definitions/rules.hpp"
#include "definitions/validate.hpp"
#include "geometry/shape.hpp"
#include "io/import/foreign_text.hpp"
#include "io/import/svg_appearance.hpp"
#include "io/import/svg_element.hpp"
#include "io/import/svg_names.hpp"
#include "io/import/svg_page.hpp"
#include "io/import/svg_shapes.hpp"
#include "io/import/svg_transform.hpp"
#include "io/scene/unique_names.hpp"
#include "io/text/decode.hpp"
#include "io/text/text.hpp"

namespace carom::io {
namespace svg {
namespace {

constexpr std::size_t max_nesting = 128;
constexpr std::size_t max_elements = 500'000;
constexpr std::size_t max_walls = 200'000;

// These draw nothing where they stand, so nobody misses them. Nor do editors' own elements.
bool is_silent(std::string_view tag) {
  static constexpr auto tags = std::to_array<std::string_view>(
      {"defs", "symbol", "clipPath", "mask", "marker", "pattern", "linearGradient",
       "radialGradient", "filter", "style", "script", "title", "desc", "metadata", "view"});
  return tag.find(':') != std::string_view::npos || std::ranges::find(tags, tag) != tags.end();
}

// What an element takes from those around it.
struct Context {
  Page page{};
  Appearance appearance{};
  std::string name{};
  std::shared_ptr<const Naming> naming{};
  bool named_by_use = false;
  std::size_t depth = 0;
  geometry::Bounds* measured = nullptr;  // if set, shapes widen this and make no walls or warnings

  [[nodiscard]] Ruler ruler() const { return {page.viewport, appearance.font}; }

  void add_names(std::vector<std::string> names) {
    if (!names.empty()) naming = std::make_shared<const Naming>(Naming{std::move(names), naming});
  }

  void take_names_of(pugi::xml_node element) {
    if (named_by_use) return;
    add_names(all_names_of(element));
    if (std::string label = label_of(element); !label.empty()) {
      name = std::move(label);
      named_by_use = tag_of(element) == "use";
    }
  }
};

// Walks the elements as a viewer paints them. A function that gives a bool tells whether it drew.
class Drawing {
 public:
  Drawing(Document& document, const SvgOptions& options)
      : document_(document), options_(options), sheet_(document) {}

  std::vector<Figure> read() {
    current_ = document_.root();
    try {
      visit_children(document_.root(), outermost());
    } catch (const Error& error) {
      throw document_.about(current_, error.what());
    }
    document_.end_warnings();
    if (figures_.empty()) throw document_.refusal("has no visible path or shape to make a wall of");
    return std::move(figures_);
  }

  NameSet skipped_names() {
    document_.for_each_element([&](pugi::xml_node element) {
      if (skipped_.contains(element.parent())) skipped_.insert(element);
      if (!skipped_.contains(element)) return;
      for (std::string& name : all_names_of(element)) skipped_names_.insert(std::move(name));
    });
    return std::move(skipped_names_);
  }

 private:
  void warn(pugi::xml_node element, const Context& context, std::string_view message) {
    if (context.measured == nullptr) document_.warn(element, message);
  }

  bool skip(pugi::xml_node element, const Context& context, std::string_view reason) {
    warn(element, context, fmt::format("skipped, since {}", reason));
    skipped_.insert(element);
    skipped_names_.emplace(context.name.empty() ? tag_of(element) : context.name);
    return false;
  }

  Context outermost() {
    const pugi::xml_node root = document_.root();
    Style style = sheet_.style_of(root);
    Context context{.appearance = appearance_of(style, {})};
    context.appearance.font.root = context.appearance.font.own;
    context.page = page_of(document_, context.appearance.font, options_);
    context.add_names(all_names_of(root));  // Illustrator makes a lone layer the <svg> itself
    // In CSS these only size the picture on a web page.
    style.values.erase("width");
    style.values.erase("height");
    for (const std::string& message : unapplied_parts(style)) warn(root, context, message);
    if (has_transform(style)) warn(root, context, "a transform of the whole page is not applied");
    return context;
  }

  // Clones of clones multiply, so the limits are on what is visited and not on what the file holds.
  void account_for(pugi::xml_node node, std::size_t depth) {
    bytes_ += std::strlen(node.name());
    for (const pugi::xml_attribute attribute : node.attributes()) {
      bytes_ += std::strlen(attribute.name()) + std::strlen(attribute.value()) + 4;
    }
    if (depth > max_nesting) {
      throw Error(
          fmt::format("nested more than {} deep, or inside a <use> of itself", max_nesting));
    }
    if (++elements_ > max_elements || bytes_ > max_file_size) {
      throw Error(
          fmt::format("with each <use> spelt out, the drawing has more than {} elements or "
                      "{} MiB",
                      max_elements, max_file_size >> 20U));
    }
  }

  bool visit_children(pugi::xml_node parent, const Context& context) {
    bool drew = false;
    for (const pugi::xml_node child : parent.children()) {
      drew |= visit(child, context);
      if (drew && tag_of(parent) == "switch") break;
    }
    return drew;
  }

  bool visit(pugi::xml_node element, Context context, pugi::xml_node use = {}) {
    current_ = element;
    account_for(element, ++context.depth);
    const bool instance = tag_of(element) == "symbol" && !use.empty();
    if (element.type() != pugi::node_element || (is_silent(tag_of(element)) && !instance)) {
      return false;
    }
    const Style style = sheet_.style_of(element);
    context.take_names_of(element);
    if (is_undisplayed(style)) return skip(element, context, "it is hidden");
    context.appearance = appearance_of(style, context.appearance);
    for (const std::string& message : unapplied_parts(style)) warn(element, context, message);
    const Affine transform =
        has_transform(style) ? transform_of(element, style, context, use) : Affine{};
    context.page.to_scene = context.page.to_scene * transform;
    return visit_content(element, std::move(context), use);
  }

  bool visit_content(pugi::xml_node element, Context context, pugi::xml_node use) {
    const std::string_view tag = tag_of(element);
    if (tag == "use") return follow(element, std::move(context));
    if (tag == "g" || tag == "a" || tag == "switch") return visit_children(element, context);
    if (tag != "svg" && tag != "symbol") return draw(element, std::move(context));
    const auto fault = fault_in([&] { enter_viewport(element, use, context); });
    return fault ? skip(element, context, *fault) : visit_children(element, context);
  }

  // As in a viewer, a bad transform in CSS leaves the attribute's, and a bad attribute none.
  Affine transform_of(pugi::xml_node element, const Style& style, const Context& context,
                      pugi::xml_node use) {
    Ruler ruler = context.ruler();
    Vec2 origin{};
    if (is_about_own_box(style)) {
      const geometry::Bounds box = measure(element, context, use);
      if (!box.empty()) std::tie(origin, ruler.box) = std::pair(box.low, box.size());
    }
    const auto ignored = [&](const auto& read) {
      const std::optional<std::string> fault = fault_in(read);
      if (fault) warn(element, context, *fault + ", so it is ignored");
      return fault.has_value();
    };
    Affine transform;
    const std::string_view stated = style.text("transform");
    const std::string_view attribute = trim(element.attribute("transform").value());
    if (ignored([&] { transform = parse_transform(stated, ruler); }) && stated != attribute) {
      ignored([&] { transform = parse_transform(attribute, ruler); });
    }
    ignored([&] { origin += parse_origin(style.text("transform-origin"), ruler); });
    return translation(origin) * transform * translation(-origin);
  }

  // The bounds of what an element draws, before its own transform. They are kept, or else each
  // level of groups would double the work.
  geometry::Bounds measure(pugi::xml_node element, Context context, pugi::xml_node use) {
    const Ruler ruler = context.ruler();
    const auto [kept, fresh] =
        bounds_.try_emplace({element, use, ruler.box.x, ruler.box.y, ruler.font.own});
    if (fresh) {
      Page& page = context.page;
      const double stretch = std::max(length(page.to_scene.x), length(page.to_scene.y));
      page.accuracy = {.fit = page.accuracy.fit / (stretch > 0 ? stretch : 1)};
      page.to_scene = {};
      context.measured = &kept->second;
      visit_content(element, std::move(context), use);
      current_ = element;
    }
    return kept->second;
  }

  static void enter_viewport(pugi::xml_node element, pugi::xml_node use, Context& context) {
    const Ruler outer = context.ruler();
    const Vec2 own = lengths_of(element, "width", "height", outer, outer.box);
    const Vec2 size = lengths_of(use, "width", "height", outer, own);
    const std::optional<ViewBox> box = view_box_of(element);
    Page& page = context.page;
    page.to_scene = page.to_scene * translation(lengths_of(element, "x", "y", outer)) *
                    (box ? fit(element, *box, size) : Affine{});
    page.viewport = box ? box->size : size;
  }

  bool follow(pugi::xml_node use, Context context) {
    const std::string_view link =
        trim(use.attribute("href").as_string(use.attribute("xlink:href").value()));
    const pugi::xml_node target =
        link.starts_with('#') ? document_.find(link.substr(1)) : pugi::xml_node{};
    if (!target) return skip(use, context, fmt::format("{} is not in this file", excerpt(link)));
    Vec2 shift{};
    if (const auto fault = fault_in([&] { shift = lengths_of(use, "x", "y", context.ruler()); })) {
      return skip(use, context, *fault);
    }
    context.page.to_scene = context.page.to_scene * translation(shift);
    return visit(target, std::move(context), use);
  }

  // The element's strokes up to the first fault in its attributes. If none, a warning says why.
  std::vector<Stroke> trace(pugi::xml_node element, const Context& context) {
    const Page& page = context.page;
    Pen pen(page.to_scene);
    const auto fault = fault_in([&] { trace_shape(element, context.ruler(), pen); });
    std::vector<Stroke> strokes;
    if (cross(page.to_scene.x, page.to_scene.y) != 0)
      strokes = strokes_of(pen, page.accuracy, points_);
    if (strokes.empty()) {
      skip(element, context, fault.value_or("it has no size"));
      return {};
    }
    if (fault) warn(element, context, *fault + ", so the rest of it is left out");
    for (const Stroke& stroke : strokes)
      definitions::validate(Wall{.shape = stroke.shape}, context.name);
    return strokes;
  }

  bool draw(pugi::xml_node element, Context context) {
    Appearance look = context.appearance;
    if (options_.unpainted == Unpainted::skip && tag_of(element) == "line") look.fill = false;
    if (!is_shape(element)) {
      return skip(element, context, "only paths and basic shapes become walls");
    }
    if (context.name.empty()) context.add_names({context.name = tag_of(element)});
    if (context.measured != nullptr) return widen(*context.measured, trace(element, context));
    if (!look.visible) return skip(element, context, "it is hidden");
    if (!look.painted() && options_.unpainted == Unpainted::skip) {
      return skip(element, context, "it has no fill and no stroke");
    }
    std::vector<Stroke> strokes = trace(element, context);
    if (strokes.empty()) return false;
    if (!look.painted()) {
      warn(element, context,
           "has no fill and no stroke, but is a wall; unpainted = \"skip\" leaves it out");
    }
    walls_ += strokes.size();
    if (walls_ > max_walls) {
      throw Error(fmt::format("the drawing has more than {} walls", max_walls));
    }
    figures_.push_back({std::move(context.name), std::move(strokes), look.filled(), look.even_odd,
                        std::move(context.naming)});
    return true;
  }

  static bool widen(geometry::Bounds& bounds, const std::vector<Stroke>& strokes) {
    for (const Stroke& stroke : strokes) {
      for (const geometry::Piece& piece : geometry::pieces_of(stroke.shape)) {
        bounds.include(geometry::bounds_of(piece));
      }
    }
    return !strokes.empty();
  }

  Document& document_;
  const SvgOptions& options_;
  StyleSheet sheet_;
  pugi::xml_node current_;  // the element that an error is about
  std::size_t elements_ = 0;
  std::size_t bytes_ = 0;
  std::size_t points_ = 0;
  std::size_t walls_ = 0;
  std::map<std::tuple<pugi::xml_node, pugi::xml_node, double, double, double>, geometry::Bounds>
      bounds_;
  std::set<pugi::xml_node> skipped_;
  NameSet skipped_names_;
  std::vector<Figure> figures_;
};

}  // namespace
}  // namespace svg

std::vector<Figure> read_svg(std::string_view bytes, std::string_view source,
                             const SvgOptions& options, Warnings& warnings, NameSet* skipped) {
  const definitions::Rules rules;
  rules.size("scale", options.scale);
  rules.vector("offset", options.offset);
  if (options.tolerance) rules.size("tolerance", *options.tolerance);
  svg::Document document(decode_foreign_text(bytes, source, warnings), source, warnings);
  svg::Drawing drawing(document, options);
  std::vector<Figure> figures = drawing.read();
  if (skipped != nullptr) *skipped = drawing.skipped_names();
  return figures;
}

std::vector<Wall> walls_of(std::vector<Figure> figures) {
  UniqueNames names;
  std::vector<Wall> walls;
  for (Figure& figure : figures) {
    for (svg::Stroke& stroke : figure.strokes) {
      walls.push_back({names.take(figure.name), svg::simplest(std::move(stroke.shape))});
      for (std::size_t k = 1; k < stroke.sections; ++k) names.take(figure.name);
    }
  }
  return walls;
}

}  // namespace carom::io
