// The lab's side of the messages in protocol.ts. It runs in the page's worker.
#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "draw/svg.hpp"
#include "frame_json.hpp"
#include "session/film.hpp"
#include "session/link.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

using io::Node;
using io::Table;

class Message {
 public:
  /// JSON, and after a NUL the bytes of a file.
  explicit Message(std::string_view all)
      : json_(io::parse_json(all.substr(0, all.find('\0')), "message")),
        bytes_(all.substr(all.find('\0') + 1)) {}

  template <class Value>
  [[nodiscard]] const Value& get(std::string_view key) const {
    return std::get<Value>(member(key).value);
  }
  [[nodiscard]] const std::string& text(std::string_view key) const {
    return get<std::string>(key);
  }
  [[nodiscard]] double number(std::string_view key) const {
    const auto* whole = std::get_if<std::uint64_t>(&member(key).value);
    return whole != nullptr ? static_cast<double>(*whole) : get<double>(key);
  }
  [[nodiscard]] Vec2 point() const { return {number("x"), number("y")}; }
  [[nodiscard]] std::string_view bytes() const { return bytes_; }

 private:
  [[nodiscard]] const Node& member(std::string_view key) const {
    const Node* found = io::find_member(json_, key);
    if (found == nullptr) throw Error("a message lacks " + std::string(key));
    return *found;
  }

  Node json_;
  std::string_view bytes_;
};

Table page_words() {
  return {
      {"dropWork", {tr("Discard the changes to this scene?")}},
      {"working", {tr("This scene is heavy, and the lab is still working on it.")}},
      {"stop", {tr("Stop")}},
      {"stopped", {tr("The lab was stopped, and has gone back to the last scene that ran.")}},
      {"givenUp", {tr("The scene did not start again, so it was saved as a file.")}},
      {"recording", {tr("Recording the film…")}},
      {"link", {tr("This link holds the view, its settings and its scene. Nothing is uploaded.")}},
      {"copy", {tr("Copy")}},
      {"copied", {tr("Copied")}},
      {"close", {tr("Close")}},
      {"damagedLink", {tr("Link not opened: {}", tr("it is damaged or cut off"))}},
      {"longLink", {tr("The scene is too large for a link; use a file.")}},
      {"largeFile", {tr("Not opened: {}", tr("the file is too large for a browser"))}},
      {"notExported", {tr("Not exported: {}", "")}}};
}

class Bridge {
 public:
  std::vector<float> numbers;

  Table answer(const Message& message) {
    const std::string& type = message.text("type");
    try {
      if (type == "frame") return frame();
      if (type == "brief")
        return {{"words", {page_words()}}, {"unsaved", {lab_.document().modified()}}};
      if (type == "picture") return {{"picture", node_of(still(), numbers)}, name()};
      if (type == "svg") return {{"text", {draw::to_svg(still())}}, name()};
      if (type == "shoot") return shoot(message.number("seconds"));
      if (type == "save") return save();
      if (type == "link") return link();
      act(type, message);
    } catch (const Error& error) {
      const bool names_file = error.key().ends_with(".svg") || error.key().ends_with(".csv");
      const std::string no_files =
          tr("a browser cannot follow a scene to its SVG or CSV files; carom import makes it one "
             "file");
      lab_.report(failure(type, names_file ? no_files : error.what()));
    } catch (const std::exception& error) {
      lab_.report(failure(type, error.what()));
    }
    return {};
  }

 private:
  static std::string failure(const std::string& type, const std::string& cause) {
    if (type == "open") return tr("Not opened: {}", cause);
    if (type == "follow") return tr("Link not opened: {}", cause);
    if (type == "link") return tr("No link was made: {}", cause);
    if (type == "save") return tr("Not saved: {}", cause);
    return cause;
  }

  void act(const std::string& type, const Message& message) {
    if (type == "resize") {
      size_ = message.point();
    } else if (type == "pointer") {
      lab_.point({static_cast<Pointer::Phase>(static_cast<int>(message.number("phase"))),
                  message.point(), message.get<bool>("secondary"), message.get<bool>("finger")});
    } else if (type == "zoom") {
      lab_.view().zoom(message.number("factor"), message.point(),
                       {message.number("dx"), message.number("dy")});
    } else if (type == "key") {
      lab_.press(message.text("key"));
    } else if (type == "use") {
      lab_.use(message.text("id"), {message.number("value"), message.text("text")});
    } else if (type == "tick") {
      lab_.tick(message.number("seconds"));
    } else if (type == "language") {
      set_language(language_of(message.text("tag")).value_or(Language::english));
    } else if (type == "report") {
      lab_.report(message.text("problem"));
    } else if (type == "open") {
      lab_.open(Document::from_text(message.bytes(), message.text("name")));
      if (message.get<bool>("unsaved")) lab_.document().mark_unsaved();
    } else if (type == "follow") {
      LinkSettings::Texts fields;
      for (const io::Member& field : message.get<Table>("fields")) {
        fields[field.key] = std::get<std::string>(field.node.value);
      }
      follow_link(lab_, fields);
    }
    lab_.view().resize(size_);
  }

  draw::Picture still() { return lab_.view().picture(size_, Look::file); }
  [[nodiscard]] io::Member name() const { return {"name", {lab_.export_name()}}; }

  Table shoot(double seconds) {
    lab_.view().show_moment(seconds);
    return {{"picture", node_of(still(), numbers)}, name()};
  }

  [[nodiscard]] Table scene_file() const {
    const Document& document = lab_.document();
    const std::string& title = document.title();
    const std::string extension = document.in_json() ? ".json" : ".toml";
    return {{"text", {document.text()}},
            {"name", {title.ends_with(extension) ? title : title + extension}}};
  }

  Table save() {
    Table file = scene_file();
    lab_.document().mark_saved();
    lab_.report({});
    return file;
  }

  Table link() {
    Table fields;
    for (auto& [key, value] : link_to(lab_)) fields.push_back({key, {std::move(value)}});
    return {{"fields", {std::move(fields)}}};
  }

  Table frame() {
    constexpr std::array cursors{"default", "grab", "crosshair"};
    LabView& view = lab_.view();
    const draw::Rect touch = view.touch_area();
    const Film film(view, 0, {}, 1000);
    Table status{
        {"title", {lab_.title()}},
        {"language", {std::string(language_codes.at(static_cast<std::size_t>(language())))}},
        {"words", {page_words()}},
        {"controls", node_of(lab_.controls())},
        {"help", {view.help()}},
        {"problem", {lab_.problem()}},
        {"notes", node_of(lab_.notes())},
        {"cursor", {std::string(cursors.at(static_cast<std::size_t>(view.cursor())))}},
        {"touchArea", {io::List{{touch.low.x}, {touch.low.y}, {touch.high.x}, {touch.high.y}}}},
        {"leastHeight", {view.least_height(size_.x)}},
        {"moving", {view.moving()}},
        {"moment", {view.moment()}},
        {"filmLength", {static_cast<double>(film.frames) / film.rate}},
        {"unsaved", {lab_.document().modified()}}};
    const Simulation& simulation = lab_.simulation().simulation();
    if (!simulation.stage.loading() && !simulation.hand.holding() &&
        kept_ != simulation.stage.revision()) {
      kept_ = simulation.stage.revision();
      status.push_back({"scene", {scene_file()}});
    }
    return {{"status", {std::move(status)}},
            {"picture", node_of(view.picture(size_, Look::live), numbers)}};
  }

  Lab lab_{Shell::browser};
  Vec2 size_{800, 600};
  std::optional<Stage::Revision> kept_;  // of the scene that the page keeps, to start again from
};

Bridge& bridge() {
  static Bridge one;
  return one;
}

std::string buffer;

}  // namespace
}  // namespace carom::lab

extern "C" {

/// Room for the next message.
char* lab_buffer(std::size_t size) {
  carom::lab::buffer.resize(size);
  return carom::lab::buffer.data();
}

/// Acts on it. The answer is JSON, and lasts until the next call.
const char* lab_answer() {
  using carom::lab::buffer;
  buffer = carom::io::print_json(carom::lab::bridge().answer(carom::lab::Message(buffer)));
  return buffer.c_str();
}

/// Those of the last picture.
const float* lab_numbers() { return carom::lab::bridge().numbers.data(); }
}
