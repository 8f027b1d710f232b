// The one table of fields: each key of a definition, its member and its rule.
//
// It drives checking, scene files, CSV columns, varying, snapshots, the lab's panel and the lanes'
// choice of scenes. A field's default is its member's initialiser in the public struct, and files
// are written in the table's order. Keys are stored in users' files, so none may be renamed and no
// default changed.
#pragma once

#include <array>
#include <concepts>
#include <optional>
#include <string_view>

#include "carom/scene.hpp"
#include "definitions/field.hpp"

namespace carom::definitions {

inline constexpr Options required{.required = true};
inline constexpr Options angle{.angle = true};
inline constexpr Options required_angle{.required = true, .angle = true};
inline constexpr Options written{.written = true};
inline constexpr Options fixed{.fixed = true};

inline constexpr auto material_fields = all_fields<Material>(
    Field<&Material::restitution>{"restitution", Rule::restitution},
    Field<&Material::friction>{"friction", Rule::amount},
    Field<&Material::tangential_restitution>{"tangential_restitution", Rule::fraction},
    Field<&Material::rolling_resistance>{"rolling_resistance", Rule::amount},
    Field<&Material::restitution_falloff>{"restitution_falloff", Rule::amount});

inline constexpr auto layer_fields = all_fields<Layers>(
    Field<&Layers::on>{"layers"}, Field<&Layers::collides_with>{"collides_with"});

inline constexpr auto motion_fields = all_fields<Motion>(
    Field<&Motion::velocity>{"velocity"}, Field<&Motion::oscillate>{"oscillate"},
    Field<&Motion::rotate>{"rotate"}, Field<&Motion::path>{"path"}, Field<&Motion::epoch>{"epoch"});

template <>
struct Table<Growth> {
  static constexpr auto fields =
      all_fields<Growth>(Field<&Growth::to>{"to", Rule::size, required},
                         Field<&Growth::rate>{"rate", Rule::size, required});
};

/// All of a ball but its name, position and velocity. A new key of a ball goes here.
inline constexpr auto ball_properties = std::tuple_cat(
    std::tuple{Field<&Ball::radius>{"radius", Rule::size_or_zero, required},
               Field<&Ball::mass>{"mass", Rule::size}, Field<&Ball::spin>{"spin", Rule::any, angle},
               Field<&Ball::inertia_factor>{"inertia_factor", Rule::size}},
    within<&Ball::material>(material_fields),
    std::tuple{Field<&Ball::table_deceleration>{"table_deceleration", Rule::amount},
               Field<&Ball::linear_drag>{"linear_drag", Rule::amount},
               Field<&Ball::quadratic_drag>{"quadratic_drag", Rule::amount},
               Field<&Ball::magnus>{"magnus"}, Field<&Ball::charge>{"charge"}},
    within<&Ball::layers>(layer_fields),
    std::tuple{Field<&Ball::angle>{"angle", Rule::any, angle}, Field<&Ball::grow>{"grow"},
               Field<&Ball::force>{"force"},
               Field<&Ball::user_data>{"user_data", Rule::any, fixed}});

template <>
struct Table<Ball> {
  static constexpr auto fields = all_fields<Ball>(
      Field<&Ball::name>{"name"}, Field<&Ball::position>{"position", Rule::any, written},
      Field<&Ball::velocity>{"velocity"}, ball_properties);
};

template <>
struct Table<Wall> {
  static constexpr auto fields = all_fields<Wall>(
      Field<&Wall::name>{"name"}, Field<&Wall::shape>{{}, Rule::any, required},
      Field<&Wall::thickness>{"thickness", Rule::size_or_zero}, Field<&Wall::solid>{"solid"},
      Field<&Wall::one_way>{"one_way"}, Field<&Wall::kick>{"kick", Rule::amount},
      Field<&Wall::temperature>{"temperature", Rule::size},
      within<&Wall::material>(material_fields), within<&Wall::motion>(motion_fields),
      within<&Wall::layers>(layer_fields), Field<&Wall::user_data>{"user_data", Rule::any, fixed});
};

template <>
struct Table<Zone> {
  static constexpr auto fields = all_fields<Zone>(
      Field<&Zone::name>{"name"}, Field<&Zone::region>{{}, Rule::any, required},
      Field<&Zone::absorb>{"absorb"}, Field<&Zone::max_speed>{"max_speed", Rule::size},
      Field<&Zone::gravity>{"gravity"},
      Field<&Zone::table_deceleration>{"table_deceleration", Rule::amount},
      Field<&Zone::linear_drag>{"linear_drag", Rule::amount},
      Field<&Zone::quadratic_drag>{"quadratic_drag", Rule::amount}, Field<&Zone::magnus>{"magnus"},
      Field<&Zone::magnetic_field>{"magnetic_field"}, within<&Zone::motion>(motion_fields),
      Field<&Zone::user_data>{"user_data", Rule::any, fixed});
};

template <>
struct Table<Thermostat> {
  static constexpr auto fields =
      all_fields<Thermostat>(Field<&Thermostat::temperature>{"temperature", Rule::amount, required},
                             Field<&Thermostat::rate>{"rate", Rule::amount, required});
};

template <>
struct Table<Settings> {
  static constexpr auto fields = all_fields<Settings>(
      Field<&Settings::max_impacts>{"max_impacts"}, Field<&Settings::gravity>{"gravity"},
      Field<&Settings::wrap>{"wrap", Rule::area}, Field<&Settings::wrap_walls>{"wrap_walls"},
      Field<&Settings::ball_collisions>{"ball_collisions"},
      Field<&Settings::table_deceleration>{"table_deceleration", Rule::amount},
      Field<&Settings::linear_drag>{"linear_drag", Rule::amount},
      Field<&Settings::quadratic_drag>{"quadratic_drag", Rule::amount},
      Field<&Settings::magnus>{"magnus"}, Field<&Settings::magnetic_field>{"magnetic_field"},
      Field<&Settings::thermostat>{"thermostat"}, Field<&Settings::seed>{"seed", Rule::any, fixed},
      Field<&Settings::on_crush>{"on_crush"},
      Field<&Settings::max_overlap>{"max_overlap", {1e-5, 0.25, "from 1e-5 to 0.25, in radii"}});
};

template <>
struct Choices<OnCrush> {
  static constexpr auto names = std::to_array<std::string_view>({"stop", "absorb"});
};

// The motions of a wall or zone.

template <>
struct Table<Oscillation> {
  static constexpr auto fields = all_fields<Oscillation>(
      Field<&Oscillation::amplitude>{"amplitude", Rule::any, required},
      Field<&Oscillation::angular_frequency>{"angular_frequency", Rule::any, required_angle},
      Field<&Oscillation::phase>{"phase", Rule::any, angle});
};

template <>
struct Table<Rotation> {
  static constexpr auto fields =
      all_fields<Rotation>(Field<&Rotation::pivot>{"pivot", Rule::any, written},
                           Field<&Rotation::rate>{"rate", Rule::any, required_angle});
};

template <>
struct Table<Keyframe> {
  static constexpr auto fields = all_fields<Keyframe>(
      Field<&Keyframe::time>{"time", Rule::size_or_zero, required},
      Field<&Keyframe::offset>{"offset"}, Field<&Keyframe::angle>{"angle", Rule::any, angle});
};

template <>
struct Table<Path> {
  static constexpr auto fields =
      all_fields<Path>(Field<&Path::keys>{"keys", Rule::any, required},
                       Field<&Path::pivot>{"pivot"}, Field<&Path::repeat>{"repeat"});
};

// Shapes. A scene file gives these two kinds as bare lists of points, so their fields' keys show
// only in snapshots.

template <class Value>
concept PointPair =
    std::same_as<Value, Line> || std::same_as<Value, Segment> || std::same_as<Value, Box>;

template <class Value>
concept PointList = std::same_as<Value, Polyline> || std::same_as<Value, Polygon>;

template <>
struct Table<Ellipse> {
  static constexpr auto fields =
      all_fields<Ellipse>(Field<&Ellipse::center>{"center", Rule::any, required},
                          Field<&Ellipse::radii>{"radii", Rule::any, required},
                          Field<&Ellipse::angle>{"angle", Rule::any, angle});
};

/// In a file these keys stand among a wall's, in place of the shape that is made from them.
template <>
struct Table<CurveSource> {
  static constexpr auto fields = all_fields<CurveSource>(
      Field<&CurveSource::outline>{"outline"}, Field<&CurveSource::ellipse>{"ellipse"},
      Field<&CurveSource::tolerance>{"tolerance", Rule::size});
};

template <PointList List>
constexpr auto point_list_fields = all_fields<List>(Field<&List::points>{"points"},
                                                    Field<&List::bulges>{"bulges"},
                                                    Field<&List::starts>{"starts"},
                                                    Field<&List::source>{"source"});

template <>
struct Table<Line> {
  static constexpr std::string_view key = "line";
  static constexpr auto fields =
      all_fields<Line>(Field<&Line::from>{"from"}, Field<&Line::to>{"to"});
};

template <>
struct Table<Segment> {
  static constexpr std::string_view key = "segment";
  static constexpr auto fields =
      all_fields<Segment>(Field<&Segment::from>{"from"}, Field<&Segment::to>{"to"});
};

template <>
struct Table<Polyline> {
  static constexpr std::string_view key = "polyline";
  static constexpr auto fields = point_list_fields<Polyline>;
};

template <>
struct Table<Polygon> {
  static constexpr std::string_view key = "polygon";
  static constexpr auto fields = point_list_fields<Polygon>;
};

template <>
struct Table<Box> {
  static constexpr std::string_view key = "box";
  static constexpr auto fields =
      all_fields<Box>(Field<&Box::corner>{"corner"}, Field<&Box::opposite>{"opposite"});
};

template <>
struct Table<Circle> {
  static constexpr std::string_view key = "circle";
  static constexpr auto fields =
      all_fields<Circle>(Field<&Circle::center>{"center", Rule::any, required},
                         Field<&Circle::radius>{"radius", Rule::size, required});
};

template <>
struct Table<Arc> {
  static constexpr std::string_view key = "arc";
  static constexpr auto fields =
      all_fields<Arc>(Field<&Arc::center>{"center", Rule::any, required},
                      Field<&Arc::radius>{"radius", Rule::size, required},
                      Field<&Arc::from>{"from", Rule::any, required_angle},
                      Field<&Arc::to>{"to", Rule::any, required_angle});
};

// What a scene has beyond the definitions of a world.

/// A member of this type has no key: its own keys stand among its owner's.
template <class Value>
concept Inlined = std::same_as<Value, std::optional<Scatter>>;

template <>
struct Table<Scatter> {
  static constexpr auto fields =
      all_fields<Scatter>(Field<&Scatter::count>{"count", Rule::any, required},
                          Field<&Scatter::region>{"region", Rule::any, required},
                          Field<&Scatter::layout>{"layout", Rule::any, written});
};

template <>
struct Choices<Layout> {
  static constexpr auto names = std::to_array<std::string_view>({"grid", "hexagonal", "random"});
};

template <>
struct Table<BallEntry> {
  static constexpr auto fields = all_fields<BallEntry>(
      within<&BallEntry::ball>(field_at<Ball, &Ball::name>), Field<&BallEntry::scatter>{},
      within<&BallEntry::ball>(field_at<Ball, &Ball::position>),
      Field<&BallEntry::speed>{"speed", Rule::amount},
      Field<&BallEntry::heading>{"heading", Rule::any, angle},
      within<&BallEntry::ball>(field_at<Ball, &Ball::velocity>),
      Field<&BallEntry::temperature>{"temperature", Rule::amount},
      Field<&BallEntry::radius_range>{"radius_range"},
      Field<&BallEntry::density>{"density", Rule::size},
      Field<&BallEntry::seed>{"seed", Rule::any, fixed}, within<&BallEntry::ball>(ball_properties));
};

template <>
struct Table<View> {
  static constexpr auto fields =
      all_fields<View>(Field<&View::y_down>{"y_down"}, Field<&View::bounds>{"bounds", Rule::area},
                       Field<&View::speed>{"speed", Rule::size});
};

template <>
struct Table<Record> {
  static constexpr auto fields =
      all_fields<Record>(Field<&Record::other>{"other"}, Field<&Record::skip>{"skip"});
};

template <>
struct Table<Ensemble> {
  static constexpr auto fields =
      all_fields<Ensemble>(Field<&Ensemble::count>{"count"}, Field<&Ensemble::seed>{"seed"},
                           Field<&Ensemble::max_impacts>{"max_impacts"},
                           Field<&Ensemble::vary>{"vary"}, Field<&Ensemble::record>{"record"});
};

template <>
struct Table<Scene> {
  static constexpr auto fields =
      all_fields<Scene>(Field<&Scene::until>{"until", Rule::amount},
                        within<&Scene::settings>(Table<Settings>::fields),
                        Field<&Scene::view>{"view", Rule::any, fixed}, Field<&Scene::balls>{"ball"},
                        Field<&Scene::walls>{"wall"}, Field<&Scene::zones>{"zone"},
                        Field<&Scene::ensemble>{"ensemble", Rule::any, fixed});
};

}  // namespace carom::definitions
