// What stands behind a carom_world, and the memory that it lends to the caller.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "c/guard.hpp"
#include "carom/world.hpp"

namespace carom::c {

/// Keeps alive what one call's results point to.
class Loan {
 public:
  /// Never null, since a slice in Rust may not be, even an empty one.
  template <class Container>
  const auto* keep(Container items) {
    static const typename Container::value_type nothing{};
    if (items.empty()) return &nothing;
    const auto kept = std::make_shared<const Container>(std::move(items));
    kept_.push_back(kept);
    return kept->data();
  }

 private:
  std::vector<std::shared_ptr<const void>> kept_;
};

}  // namespace carom::c

struct carom_world {
  carom::World world;
  carom::Progress progress{};  ///< of the last advance
  /// By the `__func__` that made each, and the body or kind that it was asked about.
  std::map<std::pair<std::string_view, carom_id>, carom::c::Loan> loans{};
  std::size_t loans_after_pruning = 0;
};

namespace carom::c {

inline World& world_of(carom_world* handle) { return not_null(handle, "world")->world; }
inline const World& world_of(const carom_world* handle) { return not_null(handle, "world")->world; }

/// Guards body(world, loan). The function's last loan about `subject` ends only if this one is
/// made.
template <class Body>
carom_result lending(carom_world* handle, const char* function, carom_id subject,
                     const Body& body) noexcept {
  return guarded([&] {
    Loan loan;
    body(world_of(handle), loan);
    handle->loans[{function, subject}] = std::move(loan);
  });
}

template <class Body>
carom_result lending(carom_world* handle, const char* function, const Body& body) noexcept {
  return lending(handle, function, 0, body);
}

/// Gives the caller an array and its length.
template <class Item>
void lend_list(Loan& loan, std::vector<Item> list, const Item** items, std::size_t* count) {
  not_null(items, "the place for the array");
  *not_null(count, "count") = list.size();
  *items = loan.keep(std::move(list));
}

}  // namespace carom::c
