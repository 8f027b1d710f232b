#include "session/link.hpp"

#include <utility>

#include "draw/text.hpp"
#include "io/text/text.hpp"
#include "scene/names.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

void check_text(const std::string& text) {
  if (text.size() <= most_bytes_in_link) return;
  throw Error(tr("a link holds at most {} MiB of scene; use a file", most_bytes_in_link >> 20U));
}

void check_balls(const Scene& scene) {
  std::uint64_t count = 0;
  for (const BallEntry& entry : scene.balls) {
    count += std::min(scene::count_of(entry), most_balls_in_link + 1);
  }
  if (count <= most_balls_in_link) return;
  throw Error(tr("a link holds at most {} balls; use a file", most_balls_in_link));
}

std::string short_title(const std::string& title) {
  return draw::showable(title.substr(0, longest_title_in_link));
}

}  // namespace

LinkSettings::Texts link_to(Lab& lab) {
  LinkSettings settings;
  lab.view().share(settings);
  LinkSettings::Texts fields = settings.texts();
  fields["view"] = lab.view().name();
  if (&lab.view() == &lab.simulation()) {
    check_balls(lab.document().scene());
    check_text(fields["scene"] = lab.document().text());
    fields["title"] = short_title(lab.document().title());
  }
  return fields;
}

void follow_link(Lab& lab, const LinkSettings::Texts& fields) {
  const auto field = [&](const char* name, const char* usual) {
    const auto found = fields.find(name);
    return found != fields.end() ? found->second : usual;
  };
  const std::string name = field("view", "simulation");
  LabView* view = lab.find_view(name);
  if (view == nullptr) throw Error(tr("there is no view {}", io::excerpt(name)));
  if (view == &lab.simulation() && !fields.contains("scene")) {
    throw Error(tr("it is damaged or cut off"));
  }
  std::optional<Document> document;
  if (fields.contains("scene")) {
    check_text(fields.at("scene"));
    document = Document::from_text(fields.at("scene"), short_title(field("title", "scene")));
    check_balls(document->scene());
  }
  LinkSettings settings(fields);
  view->share(settings);
  if (document) lab.open(std::move(*document));
  lab.report({});
  lab.show(*view);
  view->settle();
}

}  // namespace carom::lab
