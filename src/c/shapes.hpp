// Between carom_shape and the shapes of C++.
#pragma once

#include <optional>

#include "c/handle.hpp"
#include "carom/bodies.hpp"

namespace carom::c {

inline Vec2 from_c(carom_vec2 vector) { return {vector.x, vector.y}; }
inline carom_vec2 to_c(Vec2 vector) { return {vector.x, vector.y}; }
inline std::optional<Vec2> from_c(const carom_vec2* vector) {
  return vector != nullptr ? std::optional(from_c(*vector)) : std::nullopt;
}
std::vector<Vec2> from_c(std::span<const carom_vec2> vectors);
std::vector<carom_vec2> to_c(const std::vector<Vec2>& vectors);

Shape shape_from_c(const carom_shape& shape);
Region region_from_c(const carom_shape& shape);

carom_shape to_c(const Shape& shape, Loan& loan);
carom_shape to_c(const Region& region, Loan& loan);

}  // namespace carom::c
