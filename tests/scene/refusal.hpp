// Asserts that a scene is refused for the right cause.
#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "carom/scene.hpp"

namespace carom {

inline testing::AssertionResult refused(const Scene& scene, std::string_view key,
                                        std::string_view words = {}) {
  try {
    make_world(scene);
  } catch (const Error& error) {
    if (error.key() == key && std::string_view(error.what()).find(words) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "refused at " << error.key() << ": " << error.what();
  }
  return testing::AssertionFailure() << "the scene was accepted";
}

}  // namespace carom
