#include "scene/names.hpp"

#include <charconv>
#include <map>
#include <unordered_map>
#include <vector>

#include "scene/entry_error.hpp"

namespace carom::scene {
namespace {

/// The names in use among the bodies of one kind.
class TakenNames {
 public:
  explicit TakenNames(std::string_view kind) : kind_(kind) {}

  void take(const std::string& stated, std::uint64_t number, std::size_t entry) {
    const Owner owner{entry, !stated.empty()};
    const auto [first, is_new] = owners_.emplace(name_or_numbered(stated, kind_, number), owner);
    if (is_new) return;
    std::string message = "two " + kind_ + "s have the name \"" + first->first + '"';
    if (!owner.stated || !first->second.stated) {
      message += " (one without a name is called " + kind_ + "0, " + kind_ + "1, ... in order)";
    }
    throw Error(message + "; each needs its own",
                entry_key(kind_, owner.stated ? entry : first->second.entry, "name"));
  }

 private:
  struct Owner {
    std::size_t entry;
    bool stated;
  };
  std::string kind_;
  std::unordered_map<std::string, Owner> owners_;
};

template <class Body>
void check_bodies(const std::vector<Body>& bodies, std::string_view kind) {
  TakenNames names(kind);
  for (std::size_t i = 0; i < bodies.size(); ++i) names.take(bodies[i].name, i, i);
}

/// The name without the digits at its end.
std::string stem_of(const BallEntry& entry) {
  const std::string& name = entry.ball.name;
  return name.empty() ? "ball" : name.substr(0, name.find_last_not_of("0123456789") + 1);
}

/// Names can be equal only if their stems are, which spares spelling out most large groups.
void check_balls(const std::vector<BallEntry>& entries) {
  std::map<std::string, std::size_t> users_of_stem{{"ball", 1}};
  for (const BallEntry& entry : entries) {
    if (!entry.ball.name.empty()) ++users_of_stem[stem_of(entry)];
  }
  TakenNames names("ball");
  std::uint64_t first = 0;
  for (std::size_t i = 0; i < entries.size(); first += count_of(entries[i++])) {
    if (users_of_stem[stem_of(entries[i])] < 2) continue;
    for (std::uint64_t member = 0; member < count_of(entries[i]); ++member) {
      names.take(member_name(entries[i], member), first + member, i);
    }
  }
}

}  // namespace

std::string name_or_numbered(const std::string& stated, std::string_view kind,
                             std::uint64_t number) {
  return stated.empty() ? std::string(kind).append(std::to_string(number)) : stated;
}

std::string member_name(const BallEntry& entry, std::uint64_t member) {
  const std::string& name = entry.ball.name;
  return entry.scatter && !name.empty() ? name + std::to_string(member) : name;
}

std::optional<std::uint64_t> ball_number(std::span<const BallEntry> entries,
                                         std::string_view name) {
  std::uint64_t first = 0;
  for (const BallEntry& entry : entries) {
    const std::string& stated = entry.ball.name;
    const std::size_t stem = stated.empty() ? std::string_view("ball").size() : stated.size();
    std::uint64_t digits = 0;
    if (name.size() > stem) std::from_chars(name.data() + stem, name.data() + name.size(), digits);
    const std::uint64_t member = stated.empty() ? digits - first : digits;
    if (member < count_of(entry) &&
        name_or_numbered(member_name(entry, member), "ball", first + member) == name) {
      return first + member;
    }
    first += count_of(entry);
  }
  return std::nullopt;
}

void check_names_differ(const Scene& scene) {
  check_balls(scene.balls);
  check_bodies(scene.walls, "wall");
  check_bodies(scene.zones, "zone");
}

}  // namespace carom::scene
