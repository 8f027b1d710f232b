// Carrying a file's comments over into the text that replaces it.
#pragma once

#include <string>
#include <string_view>

#include "carom/scene.hpp"
#include "io/scene/read_bodies.hpp"

namespace carom::lab {

struct SceneText {
  const Scene& scene;
  const io::Origins& origins;
  std::string_view text;
  bool json = false;
};

/// `fresh`, with each comment of `old` above the key or body that it stood by. A comment whose
/// body is gone moves to the top, as all do in JSON.
std::string with_comments(const SceneText& fresh, const SceneText& old);

}  // namespace carom::lab
