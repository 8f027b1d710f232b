#include "path_recorder.hpp"

#include <algorithm>

namespace carom::lab {
namespace {

constexpr std::size_t most_knots = 2000;

}  // namespace

void PathRecorder::watch(const World& world, std::size_t most_balls) {
  std::erase_if(traces_, [&](const auto& entry) { return !world.contains(entry.second.ball); });
  if (traces_.size() >= most_balls) return;
  for (const BallId ball : world.balls()) {
    traces_.try_emplace(ball.index, Trace{ball});
    if (traces_.size() >= most_balls) break;
  }
}

void PathRecorder::add(Trace& trace, const Knot& knot) {
  trace.knots.push_back(knot);
  if (trace.knots.size() > most_knots) trace.knots.pop_front();
}

void PathRecorder::note(const Event& event) {
  const bool impact = event.kind == EventKind::impact;
  if (const auto own = traces_.find(event.ball.index); own != traces_.end()) {
    add(own->second,
        {event.time, event.position, impact ? event.velocity_before : event.velocity,
         event.velocity, event.kind == EventKind::wrap || event.kind == EventKind::push_out});
  }
  const auto* other = std::get_if<BallId>(&event.other);
  const auto theirs = other != nullptr && impact ? traces_.find(other->index) : traces_.end();
  if (theirs == traces_.end() || theirs->second.knots.empty()) return;
  // The event does not say where the other ball is, but its last knot and its velocity now do.
  const Knot last = theirs->second.knots.back();
  const Vec2 way = (last.leaving + event.other_velocity_before) * (0.5 * (event.time - last.time));
  add(theirs->second,
      {event.time, last.position + way, event.other_velocity_before, event.other_velocity});
}

void PathRecorder::look(const World& world, bool jumped) {
  for (auto& [index, trace] : traces_) {
    if (!world.contains(trace.ball)) continue;
    const BallState state = world.state(trace.ball);
    const bool moved = trace.knots.empty() || trace.knots.back().position != state.position;
    if (state.status == Status::absorbed) continue;
    add(trace, {world.time(), state.position, state.velocity, state.velocity, jumped && moved});
  }
}

void PathRecorder::forget_after(double time) {
  for (auto& [index, trace] : traces_) {
    while (!trace.knots.empty() && trace.knots.back().time > time) trace.knots.pop_back();
  }
}

// The cubic through both ends' positions and velocities, which is exact for a parabola.
void PathRecorder::connect(const Knot& from, const Knot& to, std::vector<Vec2>& points) {
  const double span = to.time - from.time;
  const Vec2 chord = to.position - from.position;
  const Vec2 start = from.leaving * span - chord;
  const Vec2 end = to.arriving * span - chord;
  const double bend = length(start) + length(end);
  const int parts = bend > 0 ? 1 + static_cast<int>(24 * bend / (bend + length(chord))) : 1;
  for (int part = 1; part <= parts; ++part) {
    const double s = static_cast<double>(part) / parts;
    points.push_back(from.position + chord * s + (start * (1 - s) - end * s) * (s * (1 - s)));
  }
}

std::vector<BallPath> PathRecorder::paths(double since, std::size_t most_balls) const {
  std::vector<BallPath> all;
  for (const auto& [index, trace] : traces_) {
    if (all.size() == most_balls) break;
    BallPath& path = all.emplace_back(BallPath{trace.ball});
    const auto first = std::partition_point(trace.knots.begin(), trace.knots.end(),
                                            [&](const Knot& knot) { return knot.time < since; });
    for (auto knot = first; knot != trace.knots.end(); ++knot) {
      if (knot == first || knot->jump) {
        path.stretches.push_back({knot->position});
      } else {
        connect(*(knot - 1), *knot, path.stretches.back());
      }
    }
  }
  return all;
}

}  // namespace carom::lab
