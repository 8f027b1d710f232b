// The scene that is being edited: its history, and the file that it belongs to.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/scene.hpp"
#include "disk_watch.hpp"
#include "file_entries.hpp"

namespace carom::lab {

/// Whatever throws leaves the document as it was.
class Document {
 public:
  /// An empty scene without a file.
  Document() = default;
  /// From text that belongs to no file on this machine, such as an example or a link. Throws
  /// `Error`.
  static Document from_text(std::string_view text, std::string title);
  /// Throws `Error`.
  static Document open(const std::filesystem::path& path);

  [[nodiscard]] const Scene& scene() const { return now_.scene; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }  ///< may be empty
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] bool modified() const { return saved_.lost || scene() != saved_.scene; }
  /// Those of the scene file and of the files that it names.
  [[nodiscard]] const Warnings& warnings() const { return saved_.warnings; }
  /// For the user: which `svg` and `csv` entries the next save will write as plain bodies, or
  /// the last one did, and why.
  [[nodiscard]] std::vector<std::string> notes() const;

  /// One step of undo. With `continues`, it is part of the step before, as within a drag.
  void change(Scene scene, bool continues = false);
  [[nodiscard]] bool can_undo() const { return !past_.empty(); }
  [[nodiscard]] bool can_redo() const { return !future_.empty(); }
  void undo();
  void redo();

  /// The scene with its comments, for a document from `from_text`, in the format of that text.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool in_json() const { return saved_.json; }
  /// Says that `text` has been stored elsewhere.
  void mark_saved();
  /// Says that the text which it came from is stored nowhere.
  void mark_unsaved() { saved_.lost = true; }

  /// Atomic. The file's comments are kept, and so is each entry whose bodies were not edited.
  /// Returns the notes that `notes` could not foresee. Throws `Error` or `std::system_error`.
  std::vector<std::string> save(const std::filesystem::path& path);

  /// Once for each change by another program, the scene file or one that it names. Cheap enough
  /// for a timer.
  std::optional<std::filesystem::path> check_disk() { return watch_.check(); }
  /// Takes what the files hold now, as a step that can be undone. Throws `Error`.
  void reload();
  /// Likewise, with the unsaved edits. False, and nothing is done, if they cannot be kept.
  bool reload_keeping_edits();

 private:
  // A reload changes the entries, so undo must bring back those that go with its scene.
  struct State {
    Scene scene{};
    std::shared_ptr<const FileEntries> entries = std::make_shared<FileEntries>();
  };

  // What the file holds.
  struct Saved {
    Scene scene{};
    std::string text{};  // as its author wrote it
    bool json = false;
    io::Origins origins{};
    Warnings warnings{};
    FileEntries entries{};                                    // without their bodies
    std::vector<std::shared_ptr<const FileEntry>> dropped{};  // the save made them plain bodies
    std::vector<std::string> notes{};
    bool lost = false;
  };

  [[nodiscard]] bool text_holds(const std::filesystem::path& path, bool json, bool waiting) const;
  [[nodiscard]] bool was_dropped(const FileEntry* entry) const;
  void take(Document fresh);
  void find_edited_entries();

  State now_{};
  Saved saved_{};
  std::shared_ptr<const FileEntries> newest_ = now_.entries;  // as the files were last loaded
  std::vector<const FileEntry*> edited_{};                    // of `now_`, and not yet dropped
  std::vector<State> past_{};
  std::vector<State> future_{};
  std::filesystem::path path_{};
  std::string title_ = "untitled";
  DiskWatch watch_{};
};

}  // namespace carom::lab
