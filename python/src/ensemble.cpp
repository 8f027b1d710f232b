// Ensembles. Runs from workers are summed in the same order as local ones, so the bits agree.
#include "carom/ensemble.hpp"

#include "cells.hpp"
#include "io/report/ensemble_summary.hpp"
#include "packed_runs.hpp"
#include "scene.hpp"
#include "tree.hpp"

namespace carom::python {
namespace {

Cells cells_after_keys(const Scene& scene, std::initializer_list<const char*> rest,
                       std::string_view types) {
  std::vector<std::string> names{"run"};
  for (const Vary& vary : scene.ensemble.value().vary) names.push_back(vary.key);
  std::string letters = std::string("i").append(names.size() - 1, 'f').append(types);
  names.insert(names.end(), rest.begin(), rest.end());
  return {std::move(names), std::move(letters)};
}

class Batch {
 public:
  Batch(HeldScene held, unsigned threads, bool free_paths, bool stretch, bool rows)
      : held_(std::move(held)),
        count_(held_.located([&] { return run_count(held_.scene); })),
        options_{.threads = threads, .free_paths = free_paths, .stretch = stretch},
        rows_(rows),
        summary_(held_.scene, options_),
        runs_(cells_after_keys(held_.scene,
                               {"time", "impacts", "ended", "x", "y", "vx", "vy", "energy",
                                "displacement_x", "displacement_y"},
                               "fitfffffff")),
        hits_(cells_after_keys(held_.scene,
                               {"number", "time", "ball", "other", "x", "y", "vx", "vy", "spin",
                                "normal_x", "normal_y", "phase"},
                               "ifttffffffff")) {}

  [[nodiscard]] std::uint64_t count() const { return count_; }

  void run_all(const Cancel& cancel) {
    run_range(0, count_, cancel, [&](const Run& run) { add(run); });
  }

  [[nodiscard]] nb::bytes pack(std::uint64_t first, std::uint64_t end, const Cancel& cancel) const {
    RunPacker packer;
    run_range(first, end, cancel, std::ref(packer));
    return nb::bytes(packer.bytes.data(), packer.bytes.size());
  }

  void add_packed(const nb::bytes& packed) {
    RunUnpacker unpacker{{packed.c_str(), packed.size()}};
    const nb::gil_scoped_release released;
    for (Run run; !unpacker.bytes.empty(); add(run)) unpacker(run);
  }

  [[nodiscard]] nb::tuple results() const {
    return nb::make_tuple(from_tree({summary_.numbers()}), runs_.to_python(), hits_.to_python());
  }

 private:
  void run_range(std::uint64_t first, std::uint64_t end, const Cancel& cancel,
                 const std::function<void(const Run&)>& take) const {
    EnsembleOptions options = options_;
    options.first = first;
    options.end = end;
    options.cancel = &cancel.flag;
    const nb::gil_scoped_release released;
    held_.located([&] { return run_ensemble(held_.scene, take, options); });
  }

  static Cells& begin_row(Cells& cells, const Run& run) {
    cells.count(run.index);
    for (const double value : run.values) cells.number(value);
    return cells;
  }

  void add(const Run& run) {
    summary_.add(run);
    if (!rows_) return;
    begin_row(runs_, run).number(run.time).count(run.impacts).text(run.ended);
    runs_.vector(run.position).vector(run.velocity);
    runs_.number(run.energy).vector(run.displacement).end_row();
    for (const Hit& hit : run.hits) {
      begin_row(hits_, run).count(hit.number).number(hit.time).text(hit.ball).text(hit.other);
      hits_.vector(hit.position).vector(hit.velocity).number(hit.spin).vector(hit.normal);
      if (hit.phase) hits_.number(*hit.phase);
      hits_.end_row();
    }
  }

  HeldScene held_;
  std::uint64_t count_;
  EnsembleOptions options_;
  bool rows_;
  io::EnsembleSummary summary_;
  Cells runs_;
  Cells hits_;
};

}  // namespace

void bind_ensemble(nb::module_& module) {
  nb::class_<Batch>(module, "Batch")
      .def(nb::init<HeldScene, unsigned, bool, bool, bool>())
      .def("count", &Batch::count)
      .def("run_all", &Batch::run_all)
      .def("pack", &Batch::pack)
      .def("add_packed", &Batch::add_packed)
      .def("results", &Batch::results);
}

}  // namespace carom::python
