#include "ensemble/lanes.hpp"

namespace carom::ensemble {

std::unique_ptr<Lanes> Lanes::make(const Scene& /*scene*/, const EnsembleOptions& /*options*/) {
  return nullptr;
}

}  // namespace carom::ensemble
