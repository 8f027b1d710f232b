// Solves one step of an island, and tells of its impacts and of the contacts that begin and end.
#pragma once

#include "engine/clusters/contact_graph.hpp"
#include "engine/crush.hpp"
#include "physics/step/step_forces.hpp"
#include "physics/step/step_impacts.hpp"

namespace carom::engine {

/// Owns only working memory.
class IslandStepper {
 public:
  struct Outcome {
    /// For which the island may go on as the bodies say. With 0 there are only impacts: they have
    /// reached `max_impacts`, or there is a crush.
    double duration = 0;
    std::optional<Crush> crush{};
  };

  /// For a graph that has been built. Unless the duration is 0, gives the island its new loads.
  Outcome solve(const Context& context, ContactGraph& graph, Roster& roster, Island& island,
                physics::Workers& workers);

 private:
  bool resolve_impacts(const Context& context, ContactGraph& graph, std::size_t most,
                       physics::Workers& workers);
  bool heat(const Context& context, ContactGraph& graph, std::size_t most);
  bool strike(const Context& context, ContactGraph& graph, physics::Workers& workers);
  physics::StepForces::Outcome press(const Context& context, ContactGraph& graph,
                                     const Island& island, physics::Workers& workers);
  void note_members(const Context& context, const ContactGraph& graph, Roster& roster,
                    bool first_step);
  void keep_loads(ContactGraph& graph, Island& island, physics::Workers& workers);
  void tell_of_changes(const Context& context, ContactGraph& graph, Island& island);

  physics::StepImpacts impacts_;
  physics::StepForces forces_;
  std::vector<Load> loads_;
  std::vector<std::uint32_t> leans_by_;  // by body
};

}  // namespace carom::engine
