// What a world reports, as structs of C.
#pragma once

#include <cstddef>
#include <vector>

#include "c/handle.hpp"
#include "c/sized.hpp"
#include "carom/queries.hpp"

namespace carom::c {

carom_stop to_c(Stop stop);
carom_event to_c(const Event& event);
carom_state to_c(const BallState& state);
carom_pose to_c(const Pose& pose);
carom_energy to_c(const Energy& energy);
carom_momentum to_c(const Momentum& momentum);
carom_contact to_c(const ContactForce& contact);
carom_hit to_c(const CastHit& hit);

/// An array whose items have the caller's size.
template <class Struct, class Item>
const Struct* lend_sized(Loan& loan, const std::vector<Item>& items, std::size_t size) {
  check_size<Struct>(size);
  std::vector<Struct> room(items.size());
  for (std::size_t k = 0; k < items.size(); ++k) write_sized(to_c(items[k]), room.data(), size, k);
  return loan.keep(std::move(room));
}

}  // namespace carom::c
