// What the examples in the docs take for granted.
#pragma once

#undef NDEBUG  // they state their results with assert
#include <carom/vec2.hpp>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <initializer_list>
#include <map>
#include <string>

inline void play_sound(double impulse) { assert(impulse >= 0); }
inline void draw(carom::Vec2 position) { assert(std::isfinite(carom::length(position))); }

struct Page {
  const char* name;
  void (*run)();
};

inline int run_pages(std::initializer_list<Page> pages) {
  for (const Page& page : pages) {
    std::fprintf(stderr, "%s\n", page.name);
    page.run();
  }
  return 0;
}
