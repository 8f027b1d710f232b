// Reads a view as its user does, and works its sliders.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <QSlider>
#include <QTest>

#include "draw/text.hpp"
#include "lab_view.hpp"

namespace carom::lab {

inline std::vector<draw::Text> texts(const LabView& view, Vec2 size = {1200, 700}) {
  std::vector<draw::Text> found;
  for (const draw::Mark& mark : view.picture(size).marks) {
    const auto* text = std::get_if<draw::Text>(&mark);
    if (text && !text->text.empty()) found.push_back(*text);
  }
  return found;
}

/// All that is written, with a space between the lines.
inline std::string prose(const LabView& view) {
  std::string all;
  for (const draw::Text& text : texts(view)) all += text.text + " ";
  return all;
}

/// What stands to the right of `key` in a list.
inline std::string listed(const LabView& view, const std::string& key) {
  const std::vector<draw::Text> all = texts(view);
  for (std::size_t i = 0; i + 1 < all.size(); ++i) {
    if (all[i].text == key && all[i + 1].at.y == all[i].at.y) return all[i + 1].text;
  }
  return "not listed";
}

inline void expect_legible(const LabView& view) {
  for (const Vec2 size : {Vec2{900, 470}, Vec2{900, 600}, Vec2{1920, 1080}}) {
    const std::vector<draw::Text> all = texts(view, size);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const draw::Rect box = draw::text_box(all[i]);
      const draw::Rect page{{}, size};
      EXPECT_TRUE(page.contains(box.low) && page.contains(box.high)) << all[i].text;
      EXPECT_THAT(all[i].text, testing::Not(testing::ContainsRegex("nan|inf|…")));
      for (std::size_t j = 0; j < i; ++j) {
        EXPECT_FALSE(box.overlaps(draw::text_box(all[j]))) << all[i].text << " on " << all[j].text;
      }
    }
  }
}

/// Presses a key on the named slider.
inline void slide(LabView& view, const char* name, Qt::Key key, int times = 1) {
  auto* slider = view.findChild<QSlider*>(name);
  ASSERT_NE(slider, nullptr) << name;
  for (int i = 0; i < times; ++i) QTest::keyClick(slider, key);
}

template <class View>
class ViewTest : public testing::Test {
 protected:
  ViewTest() {
    view.resize(1200, 800);
    view.show();
  }
  void press(Qt::Key key) { QTest::keyClick(&view, key); }
  [[nodiscard]] std::string value(const std::string& key) const { return listed(view, key); }
  [[nodiscard]] bool says(const std::string& words) const {
    return prose(view).find(words) != std::string::npos;
  }

  View view;
};

}  // namespace carom::lab
