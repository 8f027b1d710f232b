#include "document.hpp"

#include <algorithm>
#include <utility>

#include "carom/io.hpp"
#include "comments.hpp"
#include "io/files/input_file.hpp"
#include "io/files/output_file.hpp"
#include "io/files/scene_file.hpp"
#include "io/text/decode.hpp"
#include "io/text/text.hpp"
#include "scene_writer.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

// The history is cut from its old end when its scenes hold more bodies than this.
constexpr std::size_t most_bodies_kept = 2'000'000;

std::size_t bodies_in(const Scene& scene) {
  return 10 + scene.balls.size() + scene.walls.size() + scene.zones.size();
}

bool among(const std::vector<IntactEntry>& intact, const FileEntry& entry) {
  return std::ranges::find(intact, &entry, &IntactEntry::entry) != intact.end();
}

std::string note_on_edit(const FileEntry& entry, bool saved) {
  const std::string file = entry.file.filename().string();
  return io::printable(
      saved ? tr("A {0} from {1} was edited or deleted, so its entry was saved as plain {0}s, "
                 "which no longer follow that file. Undo the edit to keep the entry.",
                 tr(entry.kind()), file)
            : tr("A {0} from {1} was edited or deleted, so its entry will be saved as plain {0}s, "
                 "which no longer follow that file. Undo the edit to keep the entry.",
                 tr(entry.kind()), file));
}

}  // namespace

Document Document::from_text(std::string_view text, std::string title) {
  Document document;
  const std::string decoded = io::decode_text(text, title);
  const bool json = title.ends_with(".json") || io::trim(decoded).starts_with('{');
  const io::SceneText parsed(decoded, json ? SceneFormat::json : SceneFormat::toml, title);
  document.now_.scene = parsed.scene();
  document.saved_ = {parsed.scene(), decoded, json, parsed.origins(), parsed.warnings()};
  document.title_ = std::move(title);
  return document;
}

Document Document::open(const std::filesystem::path& path) {
  Document document;
  document.watch_ = DiskWatch(path);
  const std::string bytes = io::read_file(path);
  const std::string text = io::decode_text(bytes, path.string());
  const FileEntries entries = entries_in(path, text);
  document.watch_.add(entries);
  const io::SceneFile file(path, bytes);
  document.now_ = {file.scene(), std::make_shared<FileEntries>(with_bodies(entries, file))};
  document.newest_ = document.now_.entries;
  document.watch_.add(*document.newest_);
  document.saved_ = {file.scene(),    text,   is_json(path, text), file.origins(),
                     file.warnings(), entries};
  document.path_ = std::filesystem::absolute(path);
  document.title_ = path.filename().string();
  return document;
}

std::vector<std::string> Document::notes() const {
  std::vector<std::string> notes = saved_.notes;
  for (const FileEntry* entry : edited_) notes.push_back(note_on_edit(*entry, false));
  return notes;
}

bool Document::was_dropped(const FileEntry* entry) const {
  return std::ranges::any_of(saved_.dropped,
                             [entry](const auto& one) { return one.get() == entry; });
}

void Document::find_edited_entries() {
  edited_.clear();
  const std::vector<IntactEntry> intact = intact_entries(*now_.entries, scene());
  for (const FileEntry& entry : *now_.entries) {
    if (!among(intact, entry) && !was_dropped(&entry)) edited_.push_back(&entry);
  }
}

void Document::change(Scene scene, bool continues) {
  if (scene == now_.scene) return;
  if (!continues || past_.empty()) past_.push_back({std::move(now_.scene), now_.entries});
  now_.scene = std::move(scene);
  future_.clear();
  if (past_.size() > 20 && past_.size() * bodies_in(now_.scene) > most_bodies_kept) {
    past_.erase(past_.begin());
  }
  find_edited_entries();
}

void Document::undo() {
  if (past_.empty()) return;
  future_.push_back(std::exchange(now_, std::move(past_.back())));
  past_.pop_back();
  find_edited_entries();
}

void Document::redo() {
  if (future_.empty()) return;
  past_.push_back(std::exchange(now_, std::move(future_.back())));
  future_.pop_back();
  find_edited_entries();
}

std::string Document::text() const {
  if (!modified() && !saved_.text.empty()) return saved_.text;
  const SceneFormat format = saved_.json ? SceneFormat::json : SceneFormat::toml;
  const std::string fresh = to_text(scene(), format);
  return with_comments(
      {scene(), io::SceneText(fresh, format, title_).origins(), fresh, saved_.json},
      {saved_.scene, saved_.origins, saved_.text, saved_.json});
}

void Document::mark_saved() { saved_ = from_text(text(), title_).saved_; }

// Whether the file's text can be written to `path` as it is.
bool Document::text_holds(const std::filesystem::path& path, bool json, bool waiting) const {
  if (modified() || json != saved_.json || saved_.text.empty()) return false;
  const auto holds = [&path](const FileEntry& entry) { return path_holds(entry, path); };
  try {
    return saved_.entries.empty() ||
           (std::ranges::all_of(saved_.entries, holds) &&
            (waiting || io::SceneFile(path, saved_.text).scene() == scene()));
  } catch (const Error&) {
    return false;
  }
}

std::vector<std::string> Document::save(const std::filesystem::path& path) {
  const bool json = io::format_of(path) == SceneFormat::json;
  for (const FileEntry& entry : *now_.entries) {
    if (!io::same_file(entry.file, path)) continue;
    throw io::error_at(path.string(), 0, "is a file that the scene reads; choose another");
  }
  const auto [kept, waiting, news] = check_entries(scene(), intact_entries(*now_.entries, scene()),
                                                   path, json, now_.entries != newest_);
  Saved saved{scene(), saved_.text, json, saved_.origins, saved_.warnings};
  // An entry that the last save had to drop may be good again.
  if (kept.size() != saved_.entries.size() || !text_holds(path, json, !waiting.empty())) {
    const WrittenScene fresh = write_with_entries(scene(), kept, path, json);
    saved.text = with_comments({scene(), fresh.origins, fresh.text, json},
                               {saved_.scene, saved_.origins, saved_.text, saved_.json});
    saved.origins = fresh.origins;
  }
  saved.entries = entries_in(path, saved.text);
  saved.notes = news;
  // Never write what would be refused on reading, for any cause but a file that is not ready.
  if (waiting.empty()) {
    saved.warnings = io::SceneFile(path, saved.text).warnings();
  } else {
    to_text(scene(), SceneFormat::toml);
  }
  for (const FileEntry* entry : edited_) saved.notes.push_back(note_on_edit(*entry, true));
  for (const FileEntry& entry : *now_.entries) {
    if (!among(kept, entry)) saved.dropped.emplace_back(now_.entries, &entry);
  }
  io::OutputFile file(path);
  file.write(saved.text);
  file.commit();

  saved_ = std::move(saved);
  edited_.clear();
  path_ = std::filesystem::absolute(path);
  title_ = path.filename().string();
  watch_ = DiskWatch(path_);
  for (const IntactEntry& one : waiting) watch_.add(*one.entry, /*seen=*/false);
  for (const IntactEntry& one : kept) watch_.add(*one.entry);
  return news;
}

void Document::take(Document fresh) {
  change(std::move(fresh.now_.scene));
  now_.entries = std::move(fresh.now_.entries);
  newest_ = now_.entries;
  edited_.clear();
  saved_ = std::move(fresh.saved_);
  watch_ = std::move(fresh.watch_);
}

void Document::reload() { take(open(path_)); }

bool Document::reload_keeping_edits() {
  Document fresh = open(path_);
  if (modified()) {
    const std::vector<IntactEntry> intact = intact_entries(*now_.entries, scene());
    const auto dropped = [this](const IntactEntry& one) { return was_dropped(one.entry); };
    if (fresh.saved_.text != saved_.text || !edited_.empty() ||
        std::ranges::any_of(intact, dropped)) {
      return false;
    }
    // Only the named files have changed, so load what a save would have written before that.
    const std::string text = write_with_entries(scene(), intact, path_, saved_.json).text;
    try {
      const io::SceneFile file(path_, text);
      fresh.now_ = {file.scene(),
                    std::make_shared<FileEntries>(with_bodies(entries_in(path_, text), file))};
    } catch (const Error&) {
      return false;  // say, a new row has the name of a ball that was added here
    }
  }
  take(std::move(fresh));
  return true;
}

}  // namespace carom::lab
