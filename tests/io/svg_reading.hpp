// What the tests of drawings share.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "carom/io.hpp"
#include "io/import/read_svg.hpp"
#include "scratch_folder.hpp"

namespace carom::test::drawings {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Without a page, the scene's coordinates are the drawing's with y negated.
inline std::string svg(const std::string& body, const std::string& page = "") {
  return "<svg " + page + ">\n" + body + "</svg>";
}

struct Reading {
  explicit Reading(const std::string& text, const SvgOptions& options = {})
      : figures(io::read_svg(text, "a.svg", options, warnings)) {}

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all;
    all.reserve(figures.size());
    for (const io::Figure& figure : figures) all.push_back(figure.name);
    return all;
  }

  [[nodiscard]] Shape shape(std::size_t figure = 0) const {
    return figures.at(figure).strokes.at(0).shape;
  }

  Warnings warnings;
  std::vector<io::Figure> figures;
};

/// The walls of an `svg` entry with these further lines of TOML.
inline std::vector<Wall> entry_walls(const std::string& drawing, const std::string& keys,
                                     Warnings* warnings = nullptr) {
  const ScratchFolder folder;
  folder.write("a.svg", drawing);
  folder.write("a.toml", "[[wall]]\nsvg = 'a.svg'\n" + keys);
  return load_scene(folder / "a.toml", warnings).walls;
}

template <class Action>
void expect_refusal(const Action& action, const std::string& words) {
  EXPECT_THAT(action, testing::ThrowsMessage<Error>(HasSubstr(words)));
}

}  // namespace carom::test::drawings
