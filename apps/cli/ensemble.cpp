// carom ensemble: many runs of one scene to a summary, rows and a picture.
#include "carom/ensemble.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "command.hpp"
#include "draw/charts/chart.hpp"
#include "io/files/path_text.hpp"
#include "io/files/scene_file.hpp"
#include "io/report/ensemble_rows.hpp"
#include "io/report/ensemble_summary.hpp"
#include "io/report/report_tree.hpp"
#include "io/text/text.hpp"
#include "outputs.hpp"
#include "progress_bar.hpp"
#include "signals.hpp"

namespace carom::cli {
namespace {

namespace fs = std::filesystem;

Scene scene_of(const io::SceneFile& file, const Arguments& arguments) {
  Scene scene = file.scene();
  if (const std::optional<double> until = arguments.number("--until")) {
    if (*until < 0) arguments.expected("--until", "0 or more");
    scene.until = until;
  }
  if (!scene.ensemble) {
    if (!arguments.has("--count")) {
      throw file.locate(Error("the scene has no [ensemble]; add one, or give --count"));
    }
    scene.ensemble = Ensemble{};
  }
  if (const auto count = arguments.whole("--count", 1)) scene.ensemble->count = count;
  if (const auto seed = arguments.whole("--seed")) scene.ensemble->seed = *seed;
  return scene;
}

// Gives the scene's faults their file and line.
template <class Work>
auto located(const io::SceneFile& file, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw file.locate(error);
  }
}

void read_range(const Arguments& arguments, std::uint64_t count, EnsembleOptions& options) {
  options.end = count;
  const std::optional<std::string> typed = arguments.text("--range");
  if (!typed) return;
  const std::size_t colon = typed->find(':');
  if (colon == std::string::npos) arguments.expected("--range", "FIRST:END");
  const auto first = colon == 0 ? 0 : parse_whole(typed->substr(0, colon));
  const auto end = colon + 1 == typed->size() ? count : parse_whole(typed->substr(colon + 1));
  if (!first || !end || *first > *end || *end > count) {
    arguments.expected("--range",
                       fmt::format("FIRST:END with 0 <= FIRST <= END <= {}, the count", count));
  }
  options.first = *first;
  options.end = end;
}

void read_measures(const Arguments& arguments, EnsembleOptions& options) {
  const std::optional<std::string> typed = arguments.text("--measure");
  for (std::size_t start = 0; typed && start <= typed->size();) {
    const std::size_t end = std::min(typed->find(',', start), typed->size());
    const std::string word = typed->substr(start, end - start);
    if (word != "free-path" && word != "lyapunov") {
      arguments.expected("--measure", "free-path, lyapunov, or both joined by a comma");
    }
    (word == "lyapunov" ? options.stretch : options.free_paths) = true;
    start = end + 1;
  }
}

std::optional<draw::ChartRequest> read_chart(const Arguments& arguments) {
  if (!arguments.has("--plot")) {
    for (const std::string_view option : {"--svg", "--of", "--bins", "--limits"}) {
      if (!arguments.has(option)) continue;
      throw Error(fmt::format("{} needs --plot histogram, map, bifurcation or section", option));
    }
    return std::nullopt;
  }
  if (!arguments.has("--svg") && !arguments.has("--json")) {
    throw Error("--plot needs --svg FILE for its picture, or --json for its numbers");
  }
  draw::ChartRequest request{.kind = arguments.text("--plot").value_or(""),
                             .of = arguments.text("--of"),
                             .bins = arguments.whole("--bins", 1, draw::bin_limit)};
  if (const std::optional<Vec2> limits = arguments.vector("--limits")) {
    request.limits = draw::Range{limits->x, limits->y};
  }
  return request;
}

Exit write_member(const Arguments& arguments, const fs::path& path, std::uint64_t index) {
  for (const std::string_view option :
       {"--range", "--hits", "--measure", "--plot", "--svg", "--of", "--bins", "--limits"}) {
    if (!arguments.has(option)) continue;
    throw Error(fmt::format("--member writes one scene, and cannot go with {}", option));
  }
  check_outputs(arguments, path, {}, {"--out"});
  const std::optional<fs::path> target = arguments.output("--out");
  const std::optional<SceneFormat> named = target ? io::format_of(*target) : std::nullopt;
  if (target && !named && !io::is_stream(*target)) {
    arguments.expected("--out", "a .toml or .json file for --member");
  }
  const io::SceneFile file(path);
  spare_imports(arguments, file.imports());
  for (const std::string& warning : file.warnings()) tell("warning: " + warning);
  const Scene scene = scene_of(file, arguments);
  io::OutputFile out = target ? io::OutputFile(*target) : io::OutputFile::standard_output();
  const SceneFormat format =
      named.value_or(arguments.has("--json") ? SceneFormat::json : SceneFormat::toml);
  out.write(to_text(located(file, [&] { return member(scene, index); }), format));
  out.commit();
  return Exit::done;
}

// All that takes the runs, and the files that it writes.
class Results {
 public:
  Results(const Arguments& arguments, const Scene& scene, const EnsembleOptions& options,
          std::unique_ptr<draw::Chart> chart)
      : summary_(scene, options), chart_(std::move(chart)) {
    using Of = io::EnsembleRows::Of;
    const Ensemble& ensemble = scene.ensemble.value();
    if (const auto path = arguments.output("--out")) runs_.emplace(*path, ensemble, Of::runs);
    if (const auto path = arguments.output("--hits")) hits_.emplace(*path, ensemble, Of::hits);
    if (const auto path = arguments.output("--svg")) svg_.emplace(*path);
  }

  void add(const Run& run) {
    summary_.add(run);
    if (runs_) runs_->add(run);
    if (hits_) hits_->add(run);
    if (chart_) chart_->add(run);
  }

  void commit() {
    std::vector<io::OutputFile*> files;
    if (runs_) files.push_back(&runs_->file());
    if (hits_) files.push_back(&hits_->file());
    if (svg_) {
      svg_->write(chart_->svg());
      files.push_back(&*svg_);
    }
    for (io::OutputFile* file : files) file->sync();
    for (io::OutputFile* file : files) file->commit();
  }

  [[nodiscard]] std::string report(bool json) const {
    if (!json) return summary_.text();
    io::Table root = summary_.numbers();
    if (chart_) io::put(root, "plot", chart_->numbers());
    return io::print_json(root);
  }

 private:
  io::EnsembleSummary summary_;
  std::unique_ptr<draw::Chart> chart_;
  std::optional<io::EnsembleRows> runs_;
  std::optional<io::EnsembleRows> hits_;
  std::optional<io::OutputFile> svg_;
};

std::uint64_t run_with_progress(const Scene& scene, const EnsembleOptions& options,
                                Results& results) {
  ProgressBar bar;
  const auto total = static_cast<double>(options.end.value() - options.first);
  const auto take = [&](const Run& run) {
    results.add(run);
    bar.update(static_cast<double>(run.index + 1 - options.first) / total);
  };
  return run_ensemble(scene, take, options);
}

Exit run_many(const Arguments& arguments) {
  const fs::path path = io::path_named(arguments.text("scene").value_or(""));
  EnsembleOptions options{
      .threads = static_cast<unsigned>(arguments.whole("--threads", 1, most_threads).value_or(0)),
      .vectorise = !arguments.has("--no-vector")};
  if (const auto index = arguments.whole("--member")) return write_member(arguments, path, *index);
  read_measures(arguments, options);
  const std::optional<draw::ChartRequest> request = read_chart(arguments);
  check_outputs(arguments, path, {"--out", "--hits"}, {"--svg"});

  const io::SceneFile file(path);
  spare_imports(arguments, file.imports());
  for (const std::string& warning : file.warnings()) tell("warning: " + warning);
  const Scene scene = scene_of(file, arguments);
  read_range(arguments, located(file, [&] { return run_count(scene); }), options);
  if (arguments.has("--hits") && !scene.ensemble->record) {
    throw file.locate(Error("--hits needs an [ensemble.record] table in the scene"));
  }
  std::unique_ptr<draw::Chart> chart =
      request ? draw::make_chart(scene, *request, options) : nullptr;

  options.cancel = &catch_interrupts();
  Results results(arguments, scene, options, std::move(chart));
  const std::uint64_t reached =
      located(file, [&] { return run_with_progress(scene, options, results); });
  results.commit();
  print(results.report(arguments.has("--json")));
  if (reached == options.end) return Exit::done;
  tell(fmt::format(
      "interrupted after {} runs; go on with --range {}:{}{}", reached - options.first, reached,
      options.end.value(),
      arguments.has("--out") || arguments.has("--hits") ? " and new names for the files" : ""));
  return Exit::stopped;
}

}  // namespace

Command ensemble_command() {
  return {
      .name = "ensemble",
      .summary = "Run a scene many times with varied values, and report the odds",
      .options =
          {
              {"scene", "FILE", "A scene in TOML or JSON, with an [ensemble]", true},
              {"--count", "N", "Number of runs, in place of the scene's"},
              {"--range", "FIRST:END", "Only the runs from FIRST up to END, which is left out"},
              {"--seed", "N", "Seed, in place of the scene's"},
              {"--until", "T", "End time, in place of the scene's"},
              {"--threads", "T", "Number of threads; by default one for each processor"},
              {"--no-vector", "", "Give every run to the ordinary engine; the rows stay the same"},
              {"--json", "", "Print the summary as JSON, with the plot's numbers"},
              {"--out", "FILE", "Write a row for each run to a .csv or .jsonl file"},
              {"--hits", "FILE", "Write a row for each impact that [ensemble.record] selects"},
              {"--measure", "LIST", "Also measure free-path, lyapunov, or both"},
              {"--plot", "KIND", "histogram, map, bifurcation or section"},
              {"--svg", "FILE", "Draw the plot"},
              {"--of", "WHAT",
               "What the plot shows: ended, time, impacts, x, y, vx, vy, speed, free-path, "
               "lyapunov, phase, spin or normal-speed"},
              {"--bins", "N",
               "Most bars of a histogram, or most cells along a side of another plot"},
              {"--limits", "LOW,HIGH", "The range of what is shown; by default that of the data"},
              {"--member", "K", "Write run K as a scene, to standard output or --out"},
          },
      .examples =
          "  carom ensemble examples/plinko.toml --plot histogram --svg odds.svg\n"
          "  carom ensemble examples/sinai.toml --count 1000 --measure free-path,lyapunov\n"
          "  carom ensemble examples/plinko.toml --range 0:5000 --out runs.csv --json\n"
          "  carom ensemble examples/plinko.toml --member 42 --out run42.toml",
      .run = run_many};
}

}  // namespace carom::cli
