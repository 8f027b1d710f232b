#include "physics/tape.hpp"

namespace carom::physics {

geometry::Polynomial Series::polynomial() const {
  geometry::Polynomial result{value_};
  for (int k = constant() ? 0 : tape_->degree_; k >= 1; --k) {
    result.at(k) = scale_ * tape_->nodes_[node_][static_cast<std::size_t>(k)];
  }
  result.truncate();
  return result;
}

Series Series::sum(const Series& a, const Series& b) {
  const double value = a.value_ + b.value_;
  if (a.node_ == b.node_) return Series(0, a.tape_, a.node_, 1).scaled(value, a.scale_ + b.scale_);
  return a.tape_->record(value, {.a = a.node_, .b = b.node_, .p = a.scale_, .q = b.scale_});
}

Series Series::product(const Series& a, const Series& b) {
  return a.tape_->record(a.value_ * b.value_, {.a = a.node_,
                                               .b = b.node_,
                                               .p = a.scale_ * b.value_,
                                               .q = b.scale_ * a.value_,
                                               .left = a.node_,
                                               .right = b.node_,
                                               .r = a.scale_ * b.scale_});
}

Series Series::quotient(const Series& a, const Series& b) {
  const double value = a.value_ / b.value_;
  return b.tape_->record(value, {.a = a.node_,
                                 .b = b.node_,
                                 .p = a.scale_ / b.value_,
                                 .q = -value * b.scale_ / b.value_,
                                 .left = b.node_,
                                 .right = b.tape_->nodes_.size(),
                                 .r = -b.scale_ / b.value_});
}

Series Series::root(const Series& a) {
  const double value = std::sqrt(a.value_);
  if (a.constant()) return value;
  const std::size_t self = a.tape_->nodes_.size();
  return a.tape_->record(
      value,
      {.a = a.node_, .p = 0.5 * a.scale_ / value, .left = self, .right = self, .r = -0.5 / value});
}

Tape::Tape() {
  nodes_.reserve(64);
  steps_.reserve(48);
  integrals_.reserve(8);
  nodes_.emplace_back();
}

Series Tape::record(double value, Step step) {
  step.result = nodes_.size();
  nodes_.emplace_back();
  steps_.push_back(step);
  return {value, this, step.result, 1};
}

Series Tape::known(const geometry::Polynomial& polynomial) {
  geometry::Polynomial kept = polynomial;
  kept.truncate(geometry::series_degree);
  if (kept.degree() == 0) return kept[0];
  auto& terms = nodes_.emplace_back();
  for (int k = 1; k <= kept.degree(); ++k) terms[static_cast<std::size_t>(k)] = kept[k];
  return {kept[0], this, nodes_.size() - 1, 1};
}

Series Tape::unknown(double start) {
  nodes_.emplace_back();
  return {start, this, nodes_.size() - 1, 1};
}

void Tape::set_rate(const Series& unknown, const Series& rate) {
  integrals_.push_back({unknown.node_, rate});
}

Series Tape::integral(const Series& rate) {
  if (rate.constant() && rate.value() == 0) return 0;
  const Series result = unknown(0);
  set_rate(result, rate);
  return result;
}

void Tape::run(int degree) {
  degree_ = degree;
  for (std::size_t k = 1; k <= static_cast<std::size_t>(degree); ++k) {
    const double inverse = 1 / static_cast<double>(k);
    for (const auto& [result, rate] : integrals_) {
      nodes_[result][k] = k == 1 ? rate.value_ : rate.scale_ * nodes_[rate.node_][k - 1] * inverse;
    }
    for (const Step& step : steps_) {
      double term = step.p * nodes_[step.a][k] + step.q * nodes_[step.b][k];
      if (step.r != 0) {
        const auto& left = nodes_[step.left];
        const auto& right = nodes_[step.right];
        double sum = 0;
        for (std::size_t j = 1; j < k; ++j) sum += left[j] * right[k - j];
        term += step.r * sum;
      }
      nodes_[step.result][k] = term;
    }
  }
}

}  // namespace carom::physics
