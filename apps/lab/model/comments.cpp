#include "comments.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "io/text/text.hpp"

namespace carom::lab {
namespace {

using KeyPath = std::vector<std::string>;

// A dotted key within the n-th section of a kind; an empty key is the section's heading.
struct Anchor {
  std::string section;
  std::size_t index = 0;
  KeyPath key;
  bool operator<(const Anchor& other) const {
    return std::tie(section, index, key) < std::tie(other.section, other.index, other.key);
  }
};

struct Line {
  std::string code;
  std::optional<std::string> comment;
};

std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string closing(text.substr(at, 3) == std::string(3, quote) ? 3 : 1, quote);
  for (at += closing.size(); at < text.size(); ++at) {
    if (text.substr(at).starts_with(closing)) return at + closing.size();
    if (quote == '"' && text[at] == '\\') ++at;
  }
  return text.size();
}

std::vector<Line> lines_of(std::string_view text, bool json) {
  std::vector<Line> lines(1);
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (rest[0] == '"' || rest[0] == '\'') {
      const std::size_t end = end_of_string(text, at);
      lines.back().code += text.substr(at, end - at);
      at = end;
    } else if (json && rest.starts_with("/*")) {
      const std::size_t end = std::min(rest.find("*/", 2), rest.size());
      std::string comment(rest.substr(2, end - 2));
      std::replace_if(
          comment.begin(), comment.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
      lines.back().comment = comment;
      lines.emplace_back();
      at += end + 2;
    } else if (rest.starts_with(json ? "//" : "#")) {
      const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
      const std::size_t mark = json ? 2 : 1;
      lines.back().comment = rest.substr(mark, end - mark);
      at += end;
    } else if (text[at++] == '\n') {
      lines.emplace_back();
    } else {
      lines.back().code += rest[0];
    }
  }
  return lines;
}

// The parts of the dotted key that a heading or an assignment starts with.
KeyPath key_in(std::string_view code) {
  KeyPath key(1);
  for (std::size_t at = 0; at < code.size() && code[at] != '=' && code[at] != ']';) {
    const char c = code[at];
    if (c == '"' || c == '\'') {
      const std::size_t end = end_of_string(code, at);
      key.back() += code.substr(at + 1, end - at - 2);
      at = end;
      continue;
    }
    if (c == '.') key.emplace_back();
    if (c != '.' && c != '[' && c != ' ' && c != '\t') key.back() += c;
    ++at;
  }
  return key;
}

// Follows the lines of a TOML file.
class Locator {
 public:
  const Anchor& pass(std::string_view code) {
    code = io::trim(code);
    const bool continued = depth_ > 0;
    for (std::size_t at = 0; at < code.size();) {
      const char c = code[at];
      depth_ += static_cast<int>(c == '[' || c == '{') - static_cast<int>(c == ']' || c == '}');
      at = c == '"' || c == '\'' ? end_of_string(code, at) : at + 1;
    }
    if (continued || code.empty()) return at_;
    const KeyPath key = key_in(code);
    if (code.starts_with('[')) {
      if (code.starts_with("[[") && key.size() == 1) ++counts_[key[0]];
      const auto count = counts_.find(key[0]);
      at_ = heading_ = count == counts_.end()
                           ? Anchor{"", 0, key}
                           : Anchor{key[0], count->second - 1, {key.begin() + 1, key.end()}};
    } else {
      at_ = heading_;
      at_.key.insert(at_.key.end(), key.begin(), key.end());
    }
    // Any other table is written back as one key.
    if (at_.key.size() > 1 && at_.key[0] != "set") at_.key.resize(1);
    return at_;
  }

 private:
  Anchor heading_;
  Anchor at_;
  std::map<std::string, std::size_t> counts_;
  int depth_ = 0;
};

// Where a body went. Edits keep the order, so if the count changed, equal bodies mark the way.
template <class Entry>
std::optional<std::size_t> new_index(const std::vector<Entry>& old, const std::vector<Entry>& fresh,
                                     std::size_t index) {
  if (index >= old.size()) return std::nullopt;
  if (index < fresh.size() && fresh[index] == old[index]) return index;
  const auto found = std::find(fresh.begin(), fresh.end(), old[index]);
  if (found != fresh.end()) return static_cast<std::size_t>(found - fresh.begin());
  return fresh.size() >= old.size() ? std::optional(index) : std::nullopt;
}

// Likewise for an entry of the file, which goes where its first body went.
template <class Body>
std::optional<std::size_t> new_entry(const std::vector<Body>& old, const std::vector<Body>& fresh,
                                     const std::vector<std::size_t>& old_origins,
                                     const std::vector<std::size_t>& fresh_origins,
                                     std::size_t entry) {
  const auto first = std::lower_bound(old_origins.begin(), old_origins.end(), entry);
  if (first == old_origins.end() || *first != entry) return std::nullopt;
  const auto body = new_index(old, fresh, static_cast<std::size_t>(first - old_origins.begin()));
  return body ? std::optional(fresh_origins[*body]) : std::nullopt;
}

Anchor carried_over(const Anchor& anchor, const SceneText& old, const SceneText& fresh) {
  std::optional<std::size_t> index = 0;
  if (anchor.section == "ball") {
    index = new_entry(old.scene.balls, fresh.scene.balls, old.origins.balls, fresh.origins.balls,
                      anchor.index);
  } else if (anchor.section == "wall") {
    index = new_entry(old.scene.walls, fresh.scene.walls, old.origins.walls, fresh.origins.walls,
                      anchor.index);
  } else if (anchor.section == "zone") {
    index = new_index(old.scene.zones, fresh.scene.zones, anchor.index);
  }
  return index ? Anchor{anchor.section, *index, anchor.key} : Anchor{};
}

}  // namespace

std::string with_comments(const SceneText& fresh, const SceneText& old) {
  const std::vector<Line> lines = lines_of(fresh.text, fresh.json);
  std::map<Anchor, std::size_t> line_at;
  if (!fresh.json && !old.json) {
    Locator locator;
    for (std::size_t k = 0; k < lines.size(); ++k) {
      // A table without a line of its own is where its first key is.
      Anchor anchor = locator.pass(lines[k].code);
      while (line_at.try_emplace(anchor, k).second && !anchor.key.empty()) anchor.key.pop_back();
    }
  }

  std::vector<std::string> above(lines.size());
  std::string waiting;
  bool started = false;
  Locator locator;
  for (const Line& line : lines_of(old.text, old.json)) {
    if (line.comment) waiting += (fresh.json ? "//" : "#") + *line.comment + '\n';
    if (io::trim(line.code).empty()) {
      if (!started) above[0] += std::exchange(waiting, "");  // the file's own description
      continue;
    }
    started = true;
    Anchor anchor = locator.pass(line.code);
    if (waiting.empty()) continue;
    anchor = carried_over(anchor, old, fresh);
    while (!line_at.contains(anchor) && !anchor.key.empty()) anchor.key.pop_back();
    above[line_at.contains(anchor) ? line_at[anchor] : 0] += std::exchange(waiting, "");
  }

  std::string text;
  for (std::size_t k = 0; k < lines.size(); ++k) {
    text += above[k] + lines[k].code + (k + 1 < lines.size() ? "\n" : "");
  }
  return text + waiting;
}

}  // namespace carom::lab
