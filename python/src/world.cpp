// Worlds. The caller holds a lock for each, since calls here release the GIL.
#include "carom/world.hpp"

#include "carom/queries.hpp"
#include "handles.hpp"
#include "io/report/run.hpp"
#include "io/scene/read_value.hpp"
#include "io/scene/scene_tree.hpp"
#include "scene.hpp"
#include "scene/expand.hpp"
#include "scene/make_world.hpp"
#include "tree.hpp"
#include "world_cells.hpp"

namespace carom::python {
namespace {

// Bodies travel as scenes of one body, so that the scene's reader and writer serve.
Ball sole_ball(const Scene& scene) {
  std::optional<scene::Placer> placer;
  return scene::only_ball(scene, placer);
}

const Scene& of_one_body(const HeldScene& held) {
  const Scene& scene = held.scene;
  if (scene.balls.size() + scene.walls.size() + scene.zones.size() != 1 ||
      (!scene.balls.empty() && scene.balls[0].scatter)) {
    throw Error("a world takes one body at a time; to place many, start it from a Scene");
  }
  return scene;
}

Handle add_body(World& world, const HeldScene& held) {
  const Scene& scene = of_one_body(held);
  if (!scene.balls.empty()) return handle_of(world.add(sole_ball(scene)));
  if (!scene.walls.empty()) return handle_of(world.add(scene.walls[0]));
  return handle_of(world.add(scene.zones[0]));
}

void set_body(World& world, const Handle& handle, const HeldScene& held) {
  const Scene& scene = of_one_body(held);
  if (!scene.balls.empty()) {
    world.set(id_of<BallId>(handle), sole_ball(scene));
  } else if (!scene.walls.empty()) {
    world.set(id_of<WallId>(handle), scene.walls[0]);
  } else {
    world.set(id_of<ZoneId>(handle), scene.zones[0]);
  }
}

void amend_ball(World& world, const Handle& ball, const HeldScene& held) {
  world.amend(id_of<BallId>(ball), sole_ball(of_one_body(held)));
}

HeldScene get_body(const World& world, const Handle& handle) {
  if (handle[0] == 0) return {{.balls = {{.ball = world.ball(id_of<BallId>(handle))}}}};
  if (handle[0] == 1) return {{.walls = {world.wall(id_of<WallId>(handle))}}};
  return {{.zones = {world.zone(id_of<ZoneId>(handle))}}};
}

nb::dict handles_by_name(const World& world, int kind) {
  nb::dict handles;
  const auto put = [&](const auto& ids) {
    for (const auto id : ids) handles[nb::cast(world.name(id))] = handle_of(id);
  };
  kind == 0 ? put(world.balls()) : kind == 1 ? put(world.walls()) : put(world.zones());
  return handles;
}

nb::tuple cells_of(const World& world, const std::vector<Event>& events) {
  Cells cells = event_cells();
  without_gil([&] {
    for (const Event& event : events) add_event(cells, world, event);
  });
  return cells.to_python();
}

nb::tuple states_of(const World& world) {
  Cells cells = state_cells();
  add_states(cells, world);
  return cells.to_python();
}

void make_watch(Watch* place, bool events, bool pair_events, unsigned threads,
                const std::vector<std::string>& kinds, const std::vector<Handle>& bodies,
                double min_impulse) {
  Watch watch{events, pair_events, threads, {.min_impulse = min_impulse}};
  for (const std::string& kind : kinds) watch.filter.kinds.push_back(io::event_kind(kind, "kinds"));
  for (const Handle& body : bodies) watch.filter.bodies.push_back(body_of(body));
  new (place) Watch(std::move(watch));
}

nb::tuple advance_world(World& world, double time, const Watch& watch, bool to_event, bool briefly,
                        const Cancel& cancel) {
  AdvanceOptions options{.events = watch.events,
                         .cancel = &cancel.flag,
                         .pair_events = watch.pair_events,
                         .threads = watch.threads,
                         .filter = &watch.filter};
  if (to_event) options.max_events = 1;
  if (briefly) options.max_work = 50'000;
  const Progress progress = without_gil([&] { return world.advance_to(time, options); });
  return nb::make_tuple(to_string(progress.stopped), progress.message,
                        cells_of(world, progress.events));
}

nb::tuple run_world(World& world, double until, std::optional<double> every, bool with_states,
                    bool with_observables, const Watch& watch, const Cancel& cancel) {
  Cells events = event_cells();
  Cells states = state_cells();
  Cells observables = observable_cells(world);
  std::optional<io::ObservableRows> gauge;
  if (with_observables) gauge.emplace(world);
  const io::RunPlan plan{.until = until,
                         .every = every,
                         .cancel = &cancel.flag,
                         .pair_events = watch.pair_events,
                         .threads = watch.threads,
                         .filter = watch.filter,
                         .bytes_per_row = (with_states ? states : observables).bytes_per_row(),
                         .states = with_states};
  io::Observer observer{.on_sample = [&](const World& now) {
    if (with_states) add_states(states, now);
    if (gauge) add_observables(observables, *gauge, now);
  }};
  if (watch.events) {
    observer.on_event = [&](const World& now, const Event& event) {
      add_event(events, now, event);
    };
  }
  const io::RunResult result = without_gil([&] { return io::run(world, plan, observer); });
  return nb::make_tuple(to_string(result.stopped), result.message, events.to_python(),
                        states.to_python(), observables.to_python());
}

nb::tuple predict_ball(const World& world, const Handle& ball, double duration,
                       std::optional<std::size_t> impacts, double every, bool alone,
                       const Cancel& cancel) {
  ForecastOptions options{
      .duration = duration, .every = every, .cancel = &cancel.flag, .alone = alone};
  if (impacts) options.impacts = *impacts;
  const Forecast forecast =
      without_gil([&] { return predict(world, id_of<BallId>(ball), options); });
  const nb::bytes path(forecast.path.data(), sizeof(Vec2) * forecast.path.size());
  return nb::make_tuple(forecast.time, path, cells_of(world, forecast.events));
}

// Queries read their keys as a scene does, but under their own name, which errors then bear.
Layers layers_of(nb::handle keys, const char* query) {
  const io::Node tree = to_tree(keys);
  const io::Field table(tree, query);
  Layers layers;
  table.read("layers", layers.on, io::read_layer_bits);
  table.read("collides_with", layers.collides_with, io::read_layer_bits);
  return layers;
}

nb::object cast_ball(const World& world, const Pair& position, const Pair& direction, double radius,
                     double distance, nb::handle layers, const std::optional<Handle>& ignore) {
  const std::optional<CastHit> hit =
      carom::cast(world, {.from = vector_of(position),
                          .direction = vector_of(direction),
                          .radius = radius,
                          .distance = distance,
                          .layers = layers_of(layers, "cast"),
                          .ignore = ignore ? body_of(*ignore) : BodyId{}});
  if (!hit) return nb::none();
  return nb::make_tuple(world.name(hit->body), hit->distance, tuple_of(hit->position),
                        tuple_of(hit->point), tuple_of(hit->normal));
}

std::vector<Handle> handles_in(const World& world, nb::handle shape, nb::handle layers) {
  const io::Node tree = to_tree(shape);
  Region region;
  io::read_shape(io::Field(tree, "bodies_in"), region);
  const auto filter =
      layers.is_none() ? std::nullopt : std::optional(layers_of(layers, "bodies_in"));
  std::vector<Handle> found;
  for (const BodyId body : bodies_in(world, region, filter)) {
    if (const auto* id = std::get_if<BallId>(&body)) found.push_back(handle_of(*id));
    if (const auto* id = std::get_if<WallId>(&body)) found.push_back(handle_of(*id));
    if (const auto* id = std::get_if<ZoneId>(&body)) found.push_back(handle_of(*id));
  }
  return found;
}

void drive_outline(World& world, const Handle& body, double time, const Pair& offset,
                   nb::handle angle, const std::optional<Pair>& pivot) {
  const io::Node turn = to_tree(angle);
  const Keyframe goal{time, vector_of(offset), io::Field(turn, "angle").angle()};
  const auto about = pivot ? std::optional(vector_of(*pivot)) : std::nullopt;
  body[0] == 1 ? world.drive(id_of<WallId>(body), goal, about)
               : world.drive(id_of<ZoneId>(body), goal, about);
}

nb::tuple pose_of(const World& world, const Handle& body) {
  const Pose pose =
      body[0] == 1 ? world.pose(id_of<WallId>(body)) : world.pose(id_of<ZoneId>(body));
  return nb::make_tuple(tuple_of(pose.offset), pose.angle);
}

nb::tuple energy_of(const World& world) {
  const Energy energy = world.energy();
  return nb::make_tuple(energy.start, energy.end, energy.from_walls, energy.from_moves,
                        energy.lost);
}

nb::tuple momentum_of(const World& world) {
  const Momentum it = world.momentum();
  return nb::make_tuple(tuple_of(it.start), tuple_of(it.end), tuple_of(it.from_walls),
                        tuple_of(it.from_gravity), tuple_of(it.from_moves), tuple_of(it.lost));
}

nb::dict wall_impulses_of(const World& world) {
  nb::dict by_name;
  const std::vector<Vec2> impulses = world.wall_impulses();
  for (std::size_t k = 0; const WallId wall : world.walls()) {
    by_name[nb::cast(world.name(wall))] = tuple_of(impulses[k++]);
  }
  return by_name;
}

nb::list contacts_of(const World& world) {
  nb::list all;
  for (const ContactForce& it : world.contacts()) {
    all.append(nb::make_tuple(world.name(it.ball), world.name(it.other),
                              std::holds_alternative<WallId>(it.other), tuple_of(it.point),
                              tuple_of(it.normal), tuple_of(it.force)));
  }
  return all;
}

nb::bytes snapshot_of(const World& world) {
  const std::string bytes = without_gil([&] { return world.snapshot(); });
  return nb::bytes(bytes.data(), bytes.size());
}

World restore_world(const nb::bytes& snapshot) {
  const std::string_view bytes(snapshot.c_str(), snapshot.size());
  return without_gil([&] { return World::restore(bytes); });
}

}  // namespace

void bind_world(nb::module_& module) {
  using File = const std::filesystem::path&;
  const nb::call_guard<nb::gil_scoped_release> released;
  nb::class_<Watch>(module, "Watch").def("__init__", &make_watch);
  nb::class_<World> type(module, "World");
  type.def("add", &add_body).def("set", &set_body).def("amend", &amend_ball).def("get", &get_body);
  type.def("remove", [](World& world, const Handle& handle) {
    with_id(handle, [&](auto id) { world.remove(id); });
  });
  type.def("name", [](const World& world, const Handle& id) { return world.name(body_of(id)); });
  type.def("handles", &handles_by_name).def("has_removed", &scene::has_removed);
  type.def("settings", [](const World& world) { return HeldScene{{world.settings()}}; });
  type.def("set_settings",
           [](World& world, const HeldScene& held) { world.set_settings(held.scene.settings); });
  // nanobind lets None through only to an argument that says so.
  const auto any = nb::arg();
  const auto or_none = nb::arg().none();
  type.def("drive", &drive_outline, any, any, any, or_none, or_none).def("pose", &pose_of);

  type.def("time", &World::time).def("impacts", &World::impacts).def("stepped", &World::stepped);
  type.def("energy", &energy_of).def("states", &states_of);
  type.def("advance", &advance_world).def("run", &run_world, any, or_none, any, any, any, any);
  type.def("momentum", &momentum_of).def("wall_impulses", &wall_impulses_of);
  type.def("contacts", &contacts_of);
  type.def("predict", &predict_ball, any, any, or_none, any, any, any);
  type.def("bodies_in", &handles_in, any, or_none);
  type.def("user_data",
           [](const World& world, const Handle& id) { return world.user_data(body_of(id)); });
  bind_motion(type);
  type.def("cast", &cast_ball, any, any, any, any, any, or_none);

  const auto copy = [](const World& world) { return world; };
  const auto save = [](const World& world, File path) { save_snapshot(world, path); };
  const auto load = [](File path) { return load_snapshot(path); };
  type.def("copy", copy, released).def("save", save, released).def_static("load", load, released);
  type.def("snapshot", &snapshot_of).def_static("restore", &restore_world);
}

}  // namespace carom::python
