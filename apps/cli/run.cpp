// carom run: a scene file or a snapshot to a report, events and states.
#include "io/report/run.hpp"
#include "io/files/path_text.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <memory>

#include "command.hpp"
#include "definitions/fields.hpp"
#include "draw/run_picture.hpp"
#include "io/files/scene_file.hpp"
#include "io/report/report.hpp"
#include "io/report/rows.hpp"
#include "io/text/text.hpp"
#include "outputs.hpp"
#include "progress_bar.hpp"
#include "samples.hpp"
#include "signals.hpp"

namespace carom::cli {
namespace {

namespace fs = std::filesystem;

// A snapshot's note is this line, then a scene that holds only `until` and `view`.
constexpr std::string_view note_heading = "carom run\n";

struct Start {
  World world;
  double until = 0;
  View view;
  std::string note;
};

void check_options(const Arguments& arguments) {
  if (arguments.has("scene") == arguments.has("--resume")) {
    throw Error("give either a scene file or --resume FILE; see carom run --help");
  }
  if (arguments.number("--until").value_or(0) < 0) arguments.expected("--until", "0 or more");
  if (arguments.number("--every").value_or(1) <= 0) arguments.expected("--every", "more than 0");
  if (const std::optional<double> overlap = arguments.number("--max-overlap")) {
    const definitions::Rule& rule = definitions::field_at<Settings, &Settings::max_overlap>.rule;
    if (!rule.allows(*overlap)) arguments.expected("--max-overlap", rule.allowed);
  }
  bool samples = false;
  for (const std::string option : {"--states FILE", "--observables FILE", "--plot A,B"}) {
    if (!arguments.has(option.substr(0, option.find(' ')))) continue;
    if (!arguments.has("--every")) throw Error(option + " and --every DT go together");
    samples = true;
  }
  if (arguments.has("--every") && !samples)
    throw Error("--states FILE and --every DT go together; or give --observables or --plot");
  if (arguments.has("--plot") && (!arguments.has("--svg") || arguments.has("--animate")))
    throw Error("--plot needs --svg FILE, and no --animate");
  for (const char* option : {"--pair-events", "--kinds", "--bodies", "--min-impulse"}) {
    if (arguments.has(option) && !arguments.has("--events"))
      throw Error(fmt::format("{} needs --events FILE", option));
  }
  if (arguments.number("--min-impulse").value_or(0) < 0)
    arguments.expected("--min-impulse", "0 or more");
  if (arguments.has("--animate") && !arguments.has("--svg"))
    throw Error("--animate needs --svg FILE");
  const std::optional<fs::path> save = arguments.output("--save");
  if (save && io::same_file(*save, "/dev/stdout") && !io::same_file(*save, "/dev/null")) {
    throw Error("--save cannot share standard output with the report; name a file");
  }
  const std::optional<std::string> resumed = arguments.text("--resume");
  check_outputs(arguments, resumed.value_or(arguments.text("scene").value_or("")),
                {"--events", "--states", "--observables", "--contacts"}, {"--svg", "--save"},
                resumed ? InputRole{"the resumed file", "--save"} : InputRole{});
}

// The scene is changed, and not its world, so that the bits are those of a file with that key.
World world_of(const io::SceneFile& file, std::optional<double> max_overlap) {
  if (!max_overlap) return file.make_world();
  Scene scene = file.scene();
  scene.settings.max_overlap = *max_overlap;
  try {
    return make_world(scene);
  } catch (const Error& error) {
    throw file.locate(error);
  }
}

Start begin_scene(const Arguments& arguments, std::optional<double> until) {
  const fs::path path = io::path_named(arguments.text("scene").value_or(""));
  const io::SceneFile file(path);
  spare_imports(arguments, file.imports());
  for (const std::string& warning : file.warnings()) tell("warning: " + warning);
  const Scene kept{.until = file.scene().until, .view = file.scene().view};
  if (!until) until = kept.until;
  if (!until) throw file.locate(Error("no end time; set until in the scene, or give --until"));
  return {world_of(file, arguments.number("--max-overlap")), *until, kept.view,
          std::string(note_heading) + to_text(kept, SceneFormat::json)};
}

Start resume(const fs::path& path, std::optional<double> until, std::optional<double> max_overlap) {
  std::string note;
  World world = load_snapshot(path, &note);
  // An edit disturbs the balls, so none is made for the value that the world has.
  if (Settings settings = world.settings(); max_overlap && *max_overlap != settings.max_overlap) {
    settings.max_overlap = *max_overlap;
    world.set_settings(settings);
  }
  Scene kept;
  if (note.starts_with(note_heading)) {  // another program's note is only passed on
    kept = parse_scene(note.substr(note_heading.size()), SceneFormat::json, io::name_of(path));
  }
  const std::optional<double> end = until ? until : kept.until;
  if (!end) throw Error(fmt::format("{}: holds no end time; give --until", io::name_of(path)));
  if (*end < world.time()) {
    throw Error(fmt::format("{}: saved at time {}, which is past {} {}; give a later --until",
                            io::name_of(path), world.time(),
                            until ? "--until" : "the scene's end at", *end));
  }
  return {std::move(world), *end, kept.view, std::move(note)};
}

Start prepare(const Arguments& arguments) {
  check_options(arguments);
  const std::optional<double> until = arguments.number("--until");
  if (const auto path = arguments.text("--resume"))
    return resume(io::path_named(*path), until, arguments.number("--max-overlap"));
  return begin_scene(arguments, until);
}

// A name that holds a comma is taken whole, if a body has it.
EventFilter filter_of(const Arguments& arguments, const World& world) {
  EventFilter filter{.min_impulse = arguments.number("--min-impulse").value_or(0)};
  for (const std::string& name : arguments.words("--kinds"))
    filter.kinds.push_back(io::event_kind(name, "--kinds"));
  const auto add_named = [&](const std::string& name) {
    const std::size_t before = filter.bodies.size();
    if (const auto id = world.find_ball(name)) filter.bodies.emplace_back(*id);
    if (const auto id = world.find_wall(name)) filter.bodies.emplace_back(*id);
    if (const auto id = world.find_zone(name)) filter.bodies.emplace_back(*id);
    return filter.bodies.size() > before;
  };
  if (const auto whole = arguments.text("--bodies"); !whole || add_named(*whole)) return filter;
  for (const std::string& name : arguments.words("--bodies")) {
    if (!add_named(name))
      throw Error(fmt::format("--bodies: no ball, wall or zone is named {}", io::excerpt(name)));
  }
  return filter;
}

std::unique_ptr<io::RowWriter> open_rows(const Arguments& arguments, std::string_view option,
                                         std::span<const io::Column> columns) {
  const std::optional<fs::path> path = arguments.output(option);
  return path ? std::make_unique<io::RowWriter>(*path, columns) : nullptr;
}

io::RunResult run_and_record(World& world, const io::RunPlan& plan, const Arguments& arguments,
                             Samples& samples) {
  const auto events = open_rows(arguments, "--events", io::event_columns());
  const auto contacts = open_rows(arguments, "--contacts", io::contact_columns());
  ProgressBar bar;
  io::Observer observer;
  if (events) {
    observer.on_event = [&](const World& now, const Event& event) {
      io::write_event(*events, now, event);
    };
  }
  observer.on_sample = [&](const World& now) { samples.take(now); };
  const double from = world.time();
  if (plan.until > from) {
    observer.on_progress = [&](const World& now) {
      bar.update((now.time() - from) / (plan.until - from));
    };
  }
  io::RunResult result = io::run(world, plan, observer);

  if (contacts) io::write_contacts(*contacts, world);
  std::vector<io::OutputFile*> files = samples.files();
  if (events) files.push_back(&events->file());
  if (contacts) files.push_back(&contacts->file());
  for (io::OutputFile* file : files) file->sync();
  for (io::OutputFile* file : files) file->commit();
  return result;
}

void warn_of_push_outs(const World& world, std::uint64_t count, const std::optional<Event>& first) {
  if (count == 0) return;
  std::string what = "a ball overlapped another body";
  if (first) {
    what = fmt::format("{} overlapped {} at time {}", io::excerpt(world.name(first->ball)),
                       io::excerpt(world.name(first->other)), io::readable(first->time));
  }
  tell(fmt::format("warning: {} and was pushed out ({} in all; --events lists each push_out)", what,
                   count));
}

Exit run_scene(const Arguments& arguments) {
  auto [world, until, view, note] = prepare(arguments);
  const io::RunPlan plan{
      .until = until,
      .every = arguments.number("--every"),
      .cancel = &catch_interrupts(),
      .pair_events = arguments.has("--pair-events"),
      .threads = static_cast<unsigned>(arguments.whole("--threads", 1, most_threads).value_or(1)),
      .filter = filter_of(arguments, world),
      .states = arguments.has("--states")};
  const std::uint64_t known_push_outs = arguments.has("--resume") ? world.push_outs() : 0;
  io::OutputFile out = io::OutputFile::standard_output();
  std::optional<io::OutputFile> svg;
  if (const std::optional<fs::path> path = arguments.output("--svg")) svg.emplace(*path);
  std::optional<io::OutputFile> save;  // opened now, so that a bad path does not cost a whole run
  if (const std::optional<fs::path> path = arguments.output("--save")) save.emplace(*path);
  Samples samples(arguments, world);
  const World start = svg && !samples.chart() ? world : World();
  const io::RunResult result = run_and_record(world, plan, arguments, samples);
  if (save) {
    save->write(world.snapshot(note));
    save->commit();
  }
  if (svg) {
    svg->write(samples.chart() ? samples.chart()->svg()
                               : draw::run_svg(start, world, view, arguments.has("--animate")));
    svg->commit();
  }

  if (samples.lacks_rows())
    tell("warning: no observables, since the run ended within the first --every");
  warn_of_push_outs(world, world.push_outs() - known_push_outs, result.first_push_out);
  if (arguments.has("--json")) {
    io::write_json_report(out, world, result.stopped);
  } else {
    io::write_summary(out, world, result.stopped);
  }
  out.commit();
  if (result.stopped == Stop::until) return Exit::done;
  tell(fmt::format("stopped at time {}: {}", io::readable(world.time()),
                   result.message.empty() ? to_string(result.stopped) : result.message));
  return Exit::stopped;
}

}  // namespace

Command run_command() {
  return {
      .name = "run",
      .summary = "Run a scene and report how it ends",
      .options =
          {
              {"scene", "FILE", "A scene in TOML or JSON"},
              {"--resume", "FILE", "Go on from a snapshot, in place of a scene"},
              {"--save", "FILE", "Write a snapshot at the end, also after Ctrl-C or a crush"},
              {"--until", "T", "End time, in place of the scene's"},
              {"--max-overlap", "X",
               "Deepest overlap in clusters, in radii, in place of the scene's"},
              {"--json", "", "Print the report as JSON, with every ball"},
              {"--events", "FILE",
               "Write every event to a .csv or .jsonl file; - is standard output"},
              {"--kinds", "A,B", "Only events of these kinds, such as impact,absorb"},
              {"--bodies", "A,B", "Only events of the balls, walls or zones with these names"},
              {"--min-impulse", "J", "Leave out weaker impacts"},
              {"--pair-events", "", "In clusters, tell of contact and release for each pair"},
              {"--states", "FILE",
               "Write every ball's state likewise or as .xyz, at times 0, DT, 2 DT, ..."},
              {"--observables", "FILE",
               "Write the temperature, pressure and more for each interval DT"},
              {"--plot", "A,B", "Make the SVG a plot of these observables, such as temperature"},
              {"--every", "DT", "Time between states or observables"},
              {"--contacts", "FILE", "Write the lasting contacts at the end, with their forces"},
              {"--svg", "FILE", "Draw the scene and the balls' paths"},
              {"--animate", "", "Make the SVG play in a browser"},
              {"--threads", "T", "Threads for large clusters; 1 by default. No result changes"},
          },
      .examples =
          "  carom run examples/falling-ball.toml\n"
          "  carom run scene.toml --until 60 --json\n"
          "  carom run scene.toml --until 5 --save run.snapshot\n"
          "  carom run --resume run.snapshot\n"
          "  carom run scene.toml --svg run.svg --animate\n"
          "  carom run scene.toml --every 0.1 --plot kinetic_energy --svg energy.svg\n"
          "  carom run scene.toml --events events.jsonl --states states.csv --every 0.01",
      .run = run_scene};
}

}  // namespace carom::cli
