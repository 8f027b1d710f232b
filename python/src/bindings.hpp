// The parts of carom._core. It is private: python/carom gives it names, types and locks.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <array>
#include <atomic>
#include <cstring>

#include "carom/vec2.hpp"

namespace carom::python {

namespace nb = nanobind;

/// Lets one thread end another's long call.
struct Cancel {
  std::atomic<bool> flag{false};
};

using Pair = std::array<double, 2>;

inline Vec2 vector_of(const Pair& pair) { return {pair[0], pair[1]}; }
inline nb::tuple tuple_of(Vec2 vector) { return nb::make_tuple(vector.x, vector.y); }

/// A message may quote a file's name, which need not be UTF-8.
inline nb::object lenient_text(const char* text) {
  return nb::steal(
      PyUnicode_DecodeUTF8(text, static_cast<Py_ssize_t>(std::strlen(text)), "replace"));
}

/// `work` must not touch any Python object.
template <class Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release released;
  return work();
}

void bind_rebound(nb::module_& module);
void bind_scene(nb::module_& module);
void bind_world(nb::module_& module);
void bind_ensemble(nb::module_& module);

}  // namespace carom::python
