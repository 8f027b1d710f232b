#include "io/import/svg_overrides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

#include "definitions/keys.hpp"
#include "io/import/entry.hpp"
#include "io/import/svg_names.hpp"
#include "io/scene/read_bodies.hpp"
#include "io/text/text.hpp"

namespace carom::io::svg {
namespace {

// The originals that an element is a copy of, the plainest first, and then its own names.
KeyList names_that_reach(const std::vector<std::string>& own) {
  KeyList names;
  for (const std::string& name : own) {
    for (auto next = original_of(name); !next.empty(); next = original_of(next)) {
      names.push_back(next);
    }
  }
  std::ranges::stable_sort(names, {}, &std::string_view::size);
  names.insert(names.end(), own.begin(), own.end());
  return names;
}

class Overrides {
 public:
  Overrides(const Field& set, const Wall& common) : common_{common} {
    KeyList allowed = keys_without(definitions::keys_of<Wall>(), definitions::shape_keys());
    std::erase(allowed, "name");
    for (auto& [name, table] : set.members("a table of names in the drawing")) {
      table.allow(allowed);
      tables_.emplace(std::move(name), std::move(table));
    }
    unused_ = tables_;
  }

  // Each group is worked out once, however many shapes it holds.
  const Override& wall_for(const Naming* naming) {
    if (naming == nullptr) return common_;
    if (const auto known = walls_.find(naming); known != walls_.end()) return known->second;
    Override own = wall_for(naming->outer.get());
    for (const std::string_view name : names_that_reach(naming->names)) {
      const auto table = tables_.find(name);
      if (table == tables_.end()) continue;
      read_properties(table->second, own.wall);
      own.states_solid = own.states_solid || table->second.has("solid");
      own.states_one_way = own.states_one_way || table->second.has("one_way");
      unused_.erase(table->first);
    }
    return walls_[naming] = std::move(own);
  }

  void report_unused(const NameSet& skipped, Warnings& warnings) const {
    if (unused_.empty()) return;
    const std::vector<std::string> listed(skipped.begin(), skipped.end());
    const KeyList reaching = names_that_reach(listed);
    const std::set<std::string_view> excused(reaching.begin(), reaching.end());
    for (const auto& [name, table] : unused_) {
      if (!excused.contains(name)) table.fail("names nothing in the drawing; " + advice_for(name));
      warnings.push_back(fmt::format("{} reaches no wall, since what it names is skipped",
                                     printable(table.key_of(""))));
    }
  }

 private:
  [[nodiscard]] std::string advice_for(std::string_view name) const {
    std::set<std::string_view> names;
    for (const auto& [naming, wall] : walls_)
      names.insert(naming->names.begin(), naming->names.end());
    const auto meant = nearest(name, KeyList(names.begin(), names.end()));
    return meant ? fmt::format("did you mean {}?", excerpt(*meant))
                 : "carom import lists its names";
  }

  Override common_;
  std::map<std::string, Field, std::less<>> tables_;
  std::map<std::string, Field, std::less<>> unused_;
  std::unordered_map<const Naming*, Override> walls_;
};

}  // namespace

std::vector<Override> apply_set(const Field& set, const Wall& common,
                                const std::vector<Figure>& figures, const NameSet& skipped,
                                Warnings& warnings) {
  Overrides overrides(set, common);
  std::vector<Override> walls;
  walls.reserve(figures.size());
  for (const Figure& figure : figures) walls.push_back(overrides.wall_for(figure.naming.get()));
  overrides.report_unused(skipped, warnings);
  return walls;
}

}  // namespace carom::io::svg
