// Worlds from scenes, copies and snapshots.
#include "c/handle.hpp"
#include "io/scene/scene_text.hpp"

using namespace carom;
using namespace carom::c;

namespace {

std::string_view view_of(const carom_bytes& bytes, const char* name) {
  const auto letters = array_of(static_cast<const char*>(bytes.data), bytes.size, name);
  return {letters.begin(), letters.end()};
}

carom_bytes lend_bytes(Loan& loan, std::string bytes) {
  const std::size_t size = bytes.size();
  return {loan.keep(std::move(bytes)), size};
}

}  // namespace

carom_result carom_world_from_scene(const char* text, carom_world** world) {
  return guarded([&] {
    not_null(world, "the place for the world");
    const io::SceneText scene(not_null(text, "text"), std::nullopt, "scene");
    try {
      *world = new carom_world{make_world(scene.scene())};
    } catch (const Error& error) {
      throw scene.locate(error);
    }
  });
}

carom_result carom_world_copy(const carom_world* world, carom_world** copy) {
  return guarded([&] {
    not_null(copy, "the place for the copy");
    *copy = new carom_world{world_of(world)};
  });
}

void carom_world_destroy(carom_world* world) { delete world; }

carom_result carom_snapshot(carom_world* world, const carom_bytes* note, carom_bytes* snapshot) {
  return lending(world, __func__, [&](const World& it, Loan& loan) {
    const std::string_view own = note != nullptr ? view_of(*note, "note->data") : "";
    *not_null(snapshot, "snapshot") = lend_bytes(loan, it.snapshot(own));
  });
}

carom_result carom_world_restore(const carom_bytes* snapshot, carom_world** world,
                                 carom_bytes* note) {
  const char* const function = __func__;
  return guarded([&] {
    not_null(world, "the place for the world");
    const std::string_view bytes = view_of(*not_null(snapshot, "snapshot"), "snapshot->data");
    std::string own;
    auto made = std::make_unique<carom_world>(carom_world{World::restore(bytes, &own)});
    if (note != nullptr) *note = lend_bytes(made->loans[{function, 0}], std::move(own));
    *world = made.release();
  });
}
