// The energy ledger.
#pragma once

#include "engine/storage.hpp"
#include "physics/impacts.hpp"

namespace carom::engine {

/// A sum that carries its rounding error, so that billions of terms stay exact.
class Sum {
 public:
  Sum& operator+=(double term) {
    const double sum = sum_ + term;
    const double taken = sum - sum_;
    error_ += (sum_ - (sum - taken)) + (term - taken);
    sum_ = sum;
    return *this;
  }
  [[nodiscard]] double value() const { return sum_ + error_; }

  void transfer(Archive& io);

 private:
  double sum_ = 0;
  double error_ = 0;
};

struct Ledger {
  Sum start;
  Sum from_walls;
  Sum from_moves;
  Sum lost;

  void book(const physics::Exchange& exchange) {
    from_walls += exchange.from_walls;
    lost += exchange.lost;
  }
};

}  // namespace carom::engine
