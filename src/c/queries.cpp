// Casts, regions and forecasts.
#include <limits>

#include "c/ids.hpp"
#include "c/results.hpp"
#include "c/shapes.hpp"

using namespace carom;
using namespace carom::c;

namespace {

constexpr carom_cast_options usual_cast{.from = {},
                                        .direction = {},
                                        .radius = 0,
                                        .distance = std::numeric_limits<double>::infinity(),
                                        .layers = Layers{}.on,
                                        .collides_with = Layers{}.collides_with,
                                        .ignore = 0};

constexpr carom_predict_options usual_predict{
    .duration = 0, .alone = 0, .impacts = CAROM_UNLIMITED, .every = 0};

}  // namespace

carom_result carom_default_cast_options(carom_cast_options* options, size_t size) {
  return guarded([&] { write_sized(usual_cast, options, size); });
}

carom_result carom_cast(const carom_world* world, const carom_cast_options* options, size_t size,
                        carom_hit* hit, size_t hit_size) {
  return guarded([&] {
    const carom_cast_options given = read_sized(options, size, usual_cast);
    const Cast ball{.from = from_c(given.from),
                    .direction = from_c(given.direction),
                    .radius = given.radius,
                    .distance = given.distance,
                    .layers = {given.layers, given.collides_with},
                    .ignore = body_of(given.ignore)};
    write_sized(to_c(cast(world_of(world), ball).value_or(CastHit{})), hit, hit_size);
  });
}

carom_result carom_bodies_in(carom_world* world, const carom_shape* region,
                             const carom_layers* layers, const carom_id** ids, size_t* count) {
  return lending(world, __func__, [&](const World& it, Loan& loan) {
    std::optional<Layers> met;
    if (layers != nullptr) met = Layers{layers->layers, layers->collides_with};
    const Region area = region_from_c(*not_null(region, "region"));
    lend_list(loan, to_c(bodies_in(it, area, met)), ids, count);
  });
}

carom_result carom_default_predict_options(carom_predict_options* options, size_t size) {
  return guarded([&] { write_sized(usual_predict, options, size); });
}

carom_result carom_predict(carom_world* world, carom_id ball, const carom_predict_options* options,
                           size_t size, carom_forecast* forecast, size_t forecast_size,
                           size_t event_size) {
  return lending(world, __func__, [&](const World& it, Loan& loan) {
    not_null(forecast, "forecast");
    const carom_predict_options given = read_sized(options, size, usual_predict);
    const Forecast future = predict(it, ball_id(it, ball),
                                    {.duration = given.duration,
                                     .impacts = clamped(given.impacts),
                                     .every = given.every,
                                     .alone = given.alone != 0});
    write_sized(carom_forecast{.events = lend_sized<carom_event>(loan, future.events, event_size),
                               .event_count = future.events.size(),
                               .path = loan.keep(to_c(future.path)),
                               .times = loan.keep(future.times),
                               .point_count = future.path.size()},
                forecast, forecast_size);
  });
}
