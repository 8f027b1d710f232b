// The rebound law over arrays.
#include "carom/rebound.hpp"

#include <fmt/format.h>
#include <nanobind/ndarray.h>

#include "bindings.hpp"
#include "carom/error.hpp"

namespace carom::python {
namespace {

// Any strides, so that a broadcast value is not copied.
using Vectors = nb::ndarray<const double, nb::shape<-1, 2>, nb::device::cpu>;
using Numbers = nb::ndarray<const double, nb::ndim<1>, nb::device::cpu>;
using Output = nb::ndarray<double, nb::shape<-1, 2>, nb::device::cpu>;

Vec2 finite_row(const Vectors& vectors, std::size_t i, const char* key) {
  const Vec2 row{vectors(i, 0), vectors(i, 1)};
  if (std::isfinite(row.x) && std::isfinite(row.y)) return row;
  throw Error(fmt::format("{} must be finite, not [{}, {}]", key, row.x, row.y), key);
}

void rebound_rows(const Vectors& velocity, const Vectors& normal, const Numbers& restitution,
                  const Vectors& wall_velocity, const Output& out) {
  const nb::gil_scoped_release released;
  for (std::size_t i = 0; i < out.shape(0); ++i) {
    const std::optional<Vec2> unit = normalize(finite_row(normal, i, "normal"));
    if (!unit) throw Error("normal must be a vector with a direction", "normal");
    const double e = restitution(i);
    if (!(e >= 0 && e <= 1)) {
      throw Error(fmt::format("restitution must be from 0 to 1, not {}", e), "restitution");
    }
    const Vec2 after = rebound(finite_row(velocity, i, "velocity"), *unit, e,
                               finite_row(wall_velocity, i, "wall_velocity"));
    out(i, 0) = after.x;
    out(i, 1) = after.y;
  }
}

}  // namespace

void bind_rebound(nb::module_& module) { module.def("rebound", &rebound_rows); }

}  // namespace carom::python
