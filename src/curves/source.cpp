#include "curves/source.hpp"

#include "carom/curves.hpp"
#include "curves/fit.hpp"
#include "curves/pen.hpp"
#include "definitions/validate_shape.hpp"

namespace carom {
namespace curves {
namespace {

template <class Visit>
void for_point_list(auto& shape, Visit visit) {
  if (auto* polyline = std::get_if<Polyline>(&shape)) visit(*polyline);
  if (auto* polygon = std::get_if<Polygon>(&shape)) visit(*polygon);
}

std::vector<geometry::Chain> chains_from(const CurveSource& source, const std::string& key) {
  Pen pen;
  std::vector<geometry::Chain> chains;
  try {
    if (source.ellipse) {
      const auto [center, radii, angle] = *source.ellipse;
      const Vec2 axis = geometry::unit_at(angle);
      pen.ellipse({axis * radii.x, perp(axis) * radii.y, center});
    } else {
      trace_path(source.outline, key, pen);
    }
    const Accuracy accuracy = Accuracy::of(source.tolerance, size_of(pen.subpaths()));
    std::size_t points = 0;
    for (const Subpath& subpath : pen.subpaths()) chains.push_back(fit(subpath, accuracy, points));
  } catch (const Error& error) {
    const std::string message = error.what();
    throw Error(message.starts_with(key) ? message : key + " cannot be used: " + message, key);
  }
  std::erase_if(chains, [](const geometry::Chain& chain) { return chain.edges.empty(); });
  return chains;
}

Shape shape_from(const CurveSource& source) {
  definitions::validate_source({}, source);
  const std::string key = source.ellipse ? "ellipse" : "outline";
  const std::vector<geometry::Chain> chains = chains_from(source, key);
  if (chains.empty()) {
    throw Error(key + (source.ellipse ? " is too small for its place"
                                      : " draws nothing; it needs SVG path data, such as "
                                        "\"M 0 0 Q 1 1 2 0\""),
                key);
  }
  Shape shape = geometry::shape_of(chains);
  for_point_list(shape, [&](auto& list) { list.source = source; });
  return shape;
}

std::optional<Shape> try_shape_from(const CurveSource& source) {
  try {
    return shape_from(source);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

const CurveSource* true_source(const Shape& shape) {
  const CurveSource* source = nullptr;
  for_point_list(shape, [&](const auto& list) {
    if (list.source && try_shape_from(*list.source) == shape) source = &*list.source;
  });
  return source;
}

void follow_source(Shape& shape) {
  for_point_list(shape, [&]<class List>(List& list) {
    std::optional<Shape> made = try_shape_from(list.source.value());
    List* anew = made ? std::get_if<List>(&*made) : nullptr;
    if (anew == nullptr) return list.points.clear();
    list.points = std::move(anew->points);
    list.bulges = std::move(anew->bulges);
    list.starts = std::move(anew->starts);
  });
}

}  // namespace curves

Shape make_outline(std::string_view path_data, std::optional<double> tolerance) {
  return curves::shape_from({.outline = std::string(path_data), .tolerance = tolerance});
}

Shape make_ellipse(const Ellipse& ellipse, std::optional<double> tolerance) {
  return curves::shape_from({.ellipse = ellipse, .tolerance = tolerance});
}

}  // namespace carom
