// carom run: a scene file to a report, events and states.
#include "io/run.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <memory>

#include "command.hpp"
#include "draw/run_picture.hpp"
#include "io/report.hpp"
#include "io/rows.hpp"
#include "io/scene_file.hpp"
#include "io/text.hpp"
#include "outputs.hpp"
#include "progress_bar.hpp"
#include "signals.hpp"

namespace carom::cli {
namespace {

namespace fs = std::filesystem;

struct Start {
  World world;
  io::RunPlan plan;
  View view;
};

Start prepare(const Arguments& arguments) {
  const std::optional<double> until = arguments.number("--until");
  if (until && *until < 0) arguments.expected("--until", "0 or more");
  const std::optional<double> every = arguments.number("--every");
  if (every && *every <= 0) arguments.expected("--every", "more than 0");
  if (arguments.has("--states") != every.has_value()) {
    throw Error("--states FILE and --every DT go together");
  }
  if (arguments.has("--animate") && !arguments.has("--svg"))
    throw Error("--animate needs --svg FILE");
  const fs::path path = arguments.text("scene").value_or("");
  check_outputs(arguments, path, {"--events", "--states"}, {"--svg"});

  const io::SceneFile file(path);
  const std::optional<double> end = until ? until : file.scene().until;
  if (!end) throw file.locate(Error("no end time; set until in the scene, or give --until"));
  return {file.make_world(), {.until = *end, .every = every}, file.scene().view};
}

std::unique_ptr<io::RowWriter> open_rows(const Arguments& arguments, std::string_view option,
                                         std::span<const io::Column> columns) {
  const std::optional<fs::path> path = arguments.output(option);
  return path ? std::make_unique<io::RowWriter>(*path, columns) : nullptr;
}

io::RunResult run_and_record(World& world, const io::RunPlan& plan, const Arguments& arguments) {
  const auto events = open_rows(arguments, "--events", io::event_columns());
  const auto states = open_rows(arguments, "--states", io::state_columns());
  ProgressBar bar;
  io::Observer observer;
  if (events) {
    observer.on_event = [&](const World& now, const Event& event) {
      io::write_event(*events, now, event);
    };
  }
  if (states) observer.on_sample = [&](const World& now) { io::write_states(*states, now); };
  if (plan.until > 0) {
    observer.on_progress = [&](const World& now) { bar.update(now.time() / plan.until); };
  }
  io::RunResult result = io::run(world, plan, observer);

  if (states) states->file().sync();
  if (events) events->file().commit();
  if (states) states->file().commit();
  return result;
}

void warn_of_push_outs(const World& world, const std::optional<Event>& first) {
  if (world.push_outs() == 0) return;
  std::string what = "a ball overlapped another body";
  if (first) {
    what = fmt::format("{} overlapped {} at time {}", io::excerpt(world.name(first->ball)),
                       io::excerpt(world.name(first->other)), io::readable(first->time));
  }
  tell(fmt::format("warning: {} and was pushed out ({} in all; --events lists each push_out)", what,
                   world.push_outs()));
}

Exit run_scene(const Arguments& arguments) {
  auto [world, plan, view] = prepare(arguments);
  plan.cancel = &catch_interrupts();
  io::OutputFile out = io::OutputFile::standard_output();
  std::optional<io::OutputFile> svg;
  if (const std::optional<fs::path> path = arguments.output("--svg")) svg.emplace(*path);
  const World start = svg ? world : World();
  const io::RunResult result = run_and_record(world, plan, arguments);
  if (svg) {
    svg->write(draw::run_svg(start, world, view, arguments.has("--animate")));
    svg->commit();
  }

  warn_of_push_outs(world, result.first_push_out);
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
              {"scene", "FILE", "A scene in TOML or JSON", true},
              {"--until", "T", "End time, in place of the scene's"},
              {"--json", "", "Print the report as JSON, with every ball"},
              {"--events", "FILE",
               "Write every event to a .csv or .jsonl file; - is standard output"},
              {"--states", "FILE", "Write every ball's state likewise, at times 0, DT, 2 DT, ..."},
              {"--every", "DT", "Time between states"},
              {"--svg", "FILE", "Draw the scene and the balls' paths"},
              {"--animate", "", "Make the SVG play in a browser"},
          },
      .examples =
          "  carom run examples/falling-ball.toml\n"
          "  carom run scene.toml --until 60 --json\n"
          "  carom run scene.toml --svg run.svg --animate\n"
          "  carom run scene.toml --events events.jsonl --states states.csv --every 0.01",
      .run = run_scene};
}

}  // namespace carom::cli
