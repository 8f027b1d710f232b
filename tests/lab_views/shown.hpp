// Reads a view as its user does, and works its controls.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "draw/text.hpp"
#include "session/lab.hpp"
#include "words/language.hpp"

namespace carom::lab {

inline constexpr Vec2 canvas{1200, 700};

inline std::vector<draw::Text> texts(const LabView& view, Vec2 size = canvas,
                                     Look look = Look::live) {
  std::vector<draw::Text> found;
  for (const draw::Mark& mark : view.picture(size, look).marks) {
    const auto* text = std::get_if<draw::Text>(&mark);
    if (text && !text->text.empty()) found.push_back(*text);
  }
  return found;
}

/// All that is written, with a space between the lines.
inline std::string prose(const LabView& view, Look look = Look::live) {
  std::string all;
  for (const draw::Text& text : texts(view, canvas, look)) all += text.text + " ";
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

inline void expect_legible_at(const LabView& view, Vec2 size) {
  SCOPED_TRACE(draw::vector_text(size));
  const std::vector<draw::Text> all = texts(view, size);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const draw::Rect box = draw::text_box(all[i]);
    const draw::Rect page{{}, size};
    EXPECT_TRUE(page.contains(box.low) && page.contains(box.high)) << all[i].text;
    EXPECT_THAT(all[i].text, testing::Not(testing::ContainsRegex("nan|inf([^i]|$)|…")));
    for (std::size_t j = 0; j < i; ++j) {
      EXPECT_FALSE(box.overlaps(draw::text_box(all[j]))) << all[i].text << " on " << all[j].text;
    }
  }
}

/// From a phone to a projector, in both languages.
inline void expect_legible(const LabView& view) {
  for (const Language language : {Language::japanese, Language::english}) {
    set_language(language);
    for (const Vec2 size : {Vec2{390, 780}, Vec2{900, 470}, Vec2{900, 600}, Vec2{1920, 1080}}) {
      expect_legible_at(view, size);
    }
  }
}

/// The lab without a shell.
class LabTest : public testing::Test {
 protected:
  LabTest() { lab.view().resize(canvas); }
  ~LabTest() override { set_language(Language::english); }

  std::optional<Control> control(const std::string& id) {
    const Controls all = lab.controls();
    const auto found = std::ranges::find(all, id, &Control::id);
    return found != all.end() ? std::optional(*found) : std::nullopt;
  }
  void use(const std::string& id, double value = 0, const std::string& text = {}) {
    ASSERT_TRUE(control(id)) << id;
    lab.use(id, {value, text});
    lab.view().resize(canvas);
  }
  void press(const std::string& key) { lab.press(key); }
  /// Through these pixels.
  void trace(const std::vector<Vec2>& pixels) {
    lab.point({Pointer::Phase::press, pixels.front()});
    for (const Vec2 pixel : pixels) lab.point({Pointer::Phase::move, pixel});
    lab.point({Pointer::Phase::release, pixels.back()});
  }
  std::string value(const std::string& key) { return listed(lab.view(), key); }
  bool says(const std::string& words) { return prose(lab.view()).find(words) != std::string::npos; }

  Lab lab{Shell::browser};
};

template <class View>
class ViewTest : public LabTest {
 protected:
  ViewTest() { use("view." + std::string(view.name())); }

  View& view = static_cast<View&>(*lab.find_view(View().name()));
};

}  // namespace carom::lab
