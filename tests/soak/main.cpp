// carom_soak: runs random scenes under an oracle, and shrinks those that fail.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <atomic>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <thread>

#include "carom/io.hpp"
#include "crowded_scene.hpp"
#include "game.hpp"
#include "mixed_scene.hpp"
#include "shrink.hpp"

namespace carom::test {
namespace {

struct Options {
  std::uint64_t count = 10'000;
  std::uint64_t first = 0;
  std::uint64_t crowd_every = 25;
  std::uint64_t game_every = 10;
  std::uint64_t curves_every = 5;
  unsigned threads = std::max(1U, std::thread::hardware_concurrency());
  std::uint64_t most_shrunk = std::numeric_limits<std::uint64_t>::max();
  std::string out = "soak-failures";
  std::vector<std::string> files{};
};

std::string describe(const Verdict& verdict) {
  if (!verdict.fault) return "ok";
  return fmt::format("{} at time {}{}: {}", name_of(*verdict.fault), verdict.time,
                     verdict.stepped ? ", stepped" : "", verdict.detail);
}

class Soak {
 public:
  explicit Soak(Options options) : options_(std::move(options)) {}

  /// Whether every scene passed.
  bool run() {
    std::vector<std::thread> workers;
    workers.reserve(options_.threads);
    for (unsigned i = 0; i < options_.threads; ++i) {
      workers.emplace_back([this] {
        for (std::uint64_t n = next_++; n < options_.count; n = next_++) {
          const std::uint64_t seed = options_.first + n;
          try_scene(seed);
          if (seed % options_.game_every == 0) try_game(seed);
        }
      });
    }
    for (std::thread& worker : workers) worker.join();

    fmt::print("{} scenes: {} stepped, {} crushed, {} reached max_impacts; {} games\n",
               options_.count, stepped_.load(), crushed_.load(), capped_.load(), games_.load());
    std::uint64_t failed = 0;
    for (std::size_t kind = 0; kind < fault_names.size(); ++kind) {
      fmt::print("{:<8}{:>6}\n", fault_names[kind], faults_[kind].load());
      failed += faults_[kind];
    }
    return failed == 0;
  }

 private:
  // A game is not shrunk; its seed plays it again.
  void try_game(std::uint64_t seed) {
    const Verdict verdict = play_game(seed);
    ++games_;
    if (!verdict.fault) return;
    ++faults_[static_cast<std::size_t>(*verdict.fault)];
    const std::scoped_lock lock(output_);
    fmt::print("game {}: {}\n", seed, describe(verdict));
    std::fflush(stdout);
  }

  void try_scene(std::uint64_t seed) {
    const Scene scene =
        seed % options_.crowd_every == 0
            ? crowded_scene(seed)
            : mixed_scene(seed, seed % options_.curves_every == options_.curves_every - 1);
    const Verdict verdict = check(scene);
    if (verdict.stepped) ++stepped_;
    if (verdict.stopped == Stop::crushed) ++crushed_;
    if (verdict.stopped == Stop::max_impacts) ++capped_;
    if (!verdict.fault) return;
    const bool shrinks = faults_[static_cast<std::size_t>(*verdict.fault)]++ < options_.most_shrunk;
    const Scene kept = shrinks ? shrink(scene, verdict) : scene;
    const std::string summary = describe(shrinks ? check(kept) : verdict);
    const std::filesystem::path path = std::filesystem::path(options_.out) /
                                       fmt::format("{}-{}.toml", name_of(*verdict.fault), seed);
    const std::scoped_lock lock(output_);
    fmt::print("seed {}, {} balls: {}\n", seed, kept.balls.size(), summary);
    std::error_code ignored;  // the write below then fails, and says so
    std::filesystem::create_directories(options_.out, ignored);
    std::ofstream file(path);
    file << "# " << summary << '\n' << to_text(kept, SceneFormat::toml) << std::flush;
    if (!file) fmt::print(stderr, "carom_soak: cannot write {}\n", path.string());
    std::fflush(stdout);
  }

  Options options_;
  std::mutex output_;
  std::atomic<std::uint64_t> next_{0};
  std::atomic<std::uint64_t> games_{0};
  std::atomic<std::uint64_t> stepped_{0};
  std::atomic<std::uint64_t> crushed_{0};
  std::atomic<std::uint64_t> capped_{0};
  std::array<std::atomic<std::uint64_t>, fault_names.size()> faults_{};
};

bool check_files(const std::vector<std::string>& files) {
  bool passed = true;
  for (const std::string& file : files) {
    const Scene scene = load_scene(file);
    if (!scene.until) throw std::invalid_argument(file + " needs `until`");
    const Verdict verdict = check(scene);
    fmt::print("{}: {}\n", file, describe(verdict));
    passed = passed && !verdict.fault;
  }
  return passed;
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app(
      "Runs random scenes and games that mix every feature, and shrinks scenes that fail.");
  app.option_defaults()->always_capture_default();
  app.add_option("--count", options.count, "Number of scenes")->check(CLI::PositiveNumber);
  app.add_option("--first", options.first, "Seed of the first scene");
  app.add_option("--curves-every", options.curves_every, "One scene in so many has smooth walls")
      ->check(CLI::PositiveNumber);
  app.add_option("--crowd-every", options.crowd_every, "One scene in so many has many balls")
      ->check(CLI::PositiveNumber);
  app.add_option("--game-every", options.game_every, "One seed in so many also plays a game")
      ->check(CLI::PositiveNumber);
  app.add_option("--threads", options.threads, "Number of threads")->check(CLI::Range(1, 1024));
  app.add_option("--out", options.out, "Folder for the failing scenes");
  app.add_option("--shrink", options.most_shrunk, "Shrink only this many failures of each kind")
      ->default_str("all");
  app.add_option("scenes", options.files, "Check these files in place of random scenes");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return (options.files.empty() ? Soak(options).run() : check_files(options.files)) ? 0 : 1;
}

}  // namespace
}  // namespace carom::test

int main(int argc, char** argv) {
  try {
    return carom::test::run(argc, argv);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 2;
  }
}
