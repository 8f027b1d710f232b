// Calls the jam of many growing balls by their pressure, as Lubachevsky and Stillinger (1990) do.
// A proof that they have no room, as `CrushWatch` gives for a few, would cost too much.
//
// Near a jam at the area fraction f_J, the pressure over that of an ideal gas is
// Z = 2 / (1 - f / f_J) (Salsburg and Wood, 1962).
//
// Owns the counters at its last look, and changes no ball.
#pragma once

#include "engine/context.hpp"

namespace carom::engine {

class JamWatch {
 public:
  /// After an impact of a growing ball. Now and then it visits every ball.
  bool look(const Context& context);

  void write_cache(snapshot::Writer& out) const {
    out.put(time_, virial_, impacts_, energy_, tight_room_, tight_area_);
  }
  void read_cache(snapshot::Reader& in) {
    in.get(time_, virial_, impacts_, energy_, tight_room_, tight_area_);
  }

 private:
  double time_ = never;
  double virial_ = 0;
  std::uint64_t impacts_ = 0;
  double energy_ = 0;
  // As they were when the balls became tight; 0 while they are not.
  double tight_room_ = 0;
  double tight_area_ = 0;
};

}  // namespace carom::engine
