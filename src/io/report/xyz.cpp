#include "io/report/xyz.hpp"

#include <fmt/format.h>

#include "engine/simulator.hpp"
#include "io/files/path_text.hpp"
#include "io/text/text.hpp"

namespace carom::io {

bool is_xyz(const std::filesystem::path& path) {
  const std::string extension = lower_case(name_of(path.extension()));
  return extension == ".xyz" || extension == ".extxyz";
}

void write_xyz_frame(OutputFile& out, const World& world) {
  const engine::Simulator& simulator = engine::simulator_of(world);
  const engine::WallStore& walls = simulator.environment().walls();
  std::vector<std::uint32_t> balls;
  geometry::Bounds cell;
  double depth = 0;
  for (std::uint32_t ball = 0; ball < simulator.balls().size(); ++ball) {
    if (!simulator.balls().flight(ball).present()) continue;
    const physics::Particle state = simulator.particle(ball);
    balls.push_back(ball);
    cell.include(geometry::Bounds::around(state.position, state.radius));
    depth = std::max(depth, 2 * state.radius);
  }
  for (std::uint32_t wall = 0; wall < walls.size(); ++wall) {
    if (const auto range = walls.range(wall)) cell.include(*range);
  }
  const std::optional<geometry::PeriodicBox>& box = simulator.environment().periodic_box();
  if (box) cell = box->bounds();
  if (cell.empty()) cell = {{}, {}};
  // Readers invert the cell, so no side of it may be 0.
  const auto side = [](double length) { return length > 0 ? length : 1; };

  // X is the element that stands for none.
  out.write(
      fmt::format("{}\nLattice=\"{} 0 0 0 {} 0 0 0 {}\" Origin=\"{} {} {}\" pbc=\"{}\" Time={} "
                  "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:spin:R:1:id:I:1\n",
                  balls.size(), side(cell.size().x), side(cell.size().y), side(depth), cell.low.x,
                  cell.low.y, -side(depth) / 2, box ? "T T F" : "F F F", world.time()));
  for (const std::uint32_t ball : balls) {
    const physics::Particle it = simulator.particle(ball);
    out.write(fmt::format("X {} {} 0 {} {} 0 {} {} {} {}\n", it.position.x, it.position.y,
                          it.velocity.x, it.velocity.y, it.radius, it.mass, it.spin,
                          simulator.balls().slots().serial(ball)));
  }
}

}  // namespace carom::io
