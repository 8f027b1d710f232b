#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "definitions/memory.hpp"
#include "io/text/slips.hpp"
#include "io/text/text.hpp"
#include "io/text/tree.hpp"

namespace carom::io {
namespace {

// The index of the last character of the string or comment that opens at `start`, if one does.
std::size_t end_of_quote(std::string_view text, std::size_t start) {
  const std::string_view rest = text.substr(start);
  if (rest.starts_with("//")) return std::min(text.find('\n', start), text.size());
  if (rest.starts_with("/*")) return std::min(text.find("*/", start + 2), text.size()) + 1;
  if (!rest.starts_with('"')) return start;
  std::size_t at = start + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
  return at;
}

// The parser's copy of the text, and the nodes of the tree.
double least_bytes(std::string_view text) {
  auto bytes = static_cast<double>(text.size());
  char last = ' ';
  for (std::size_t at = 0; at < text.size(); at = end_of_quote(text, at) + 1) {
    const char letter = text[at];
    if (letter <= ' ' || letter == '/') continue;
    const bool closes = letter == ']' || letter == '}';
    if (!closes && (last == '[' || last == '{' || last == ',')) bytes += sizeof(Node);
    if (letter == ':') bytes += sizeof(Member) - sizeof(Node);
    last = letter;
  }
  return bytes;
}

// The cure for what the parser refused at this place; empty if none is known.
std::string_view json_advice(std::string_view text, std::size_t place) {
  if (place < text.size() && (text[place] == ']' || text[place] == '}')) {
    char last = ' ';
    for (std::size_t at = 0; at < place; at = end_of_quote(text, at) + 1) {
      if (text[at] > ' ' && text[at] != '/') last = text[at];
    }
    if (last == ',') return "remove the trailing comma before this closing bracket";
  }
  const std::string_view line = text.substr(text.substr(0, place).rfind('\n') + 1);
  return json_slip(line.substr(0, line.find('\n')));
}

// The parser's callbacks carry no position, so the line comes from how far it has read.
class TreeBuilder final : public nlohmann::json::json_sax_t {
 public:
  TreeBuilder(std::string_view text, std::string_view source)
      : text_(text), source_(source), stream_(std::string(text)) {}

  Node build() {
    nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json,
                              /*strict=*/true, /*ignore_comments=*/true);
    return std::move(root_);
  }

  bool null() override { return add({Foreign{}, line()}); }
  bool boolean(bool value) override { return add({value, line()}); }
  bool number_integer(number_integer_t value) override {
    return add({static_cast<double>(value), line()});
  }
  bool number_unsigned(number_unsigned_t value) override { return add({value, line()}); }
  bool number_float(double value, const string_t& /*text*/) override {
    return add({value, line()});
  }
  bool string(string_t& value) override { return add({value, line()}); }
  bool binary(binary_t& /*value*/) override { return add({Foreign{"binary data"}, line()}); }
  bool start_object(std::size_t /*size*/) override { return open({Table{}, line()}); }
  bool start_array(std::size_t /*size*/) override { return open({List{}, line()}); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    Level& level = levels_.back();
    if (!level.seen.insert(name).second) fail(fmt::format("{} is given twice", excerpt(name)));
    level.key = name;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view rest = text_.substr(std::min(position - 1, text_.size()));
    constexpr int number_overflow = 406;
    if (rest.starts_with("NaN") || rest.starts_with("Infinity") || error.id == number_overflow) {
      fail(fmt::format("{} must be a finite number", current_key()), current_key());
    }
    const std::string_view advice = json_advice(text_, text_.size() - rest.size());
    if (!advice.empty()) fail(fmt::format("not valid JSON: {}", advice));
    // What comes before the dash repeats the position; what comes after the cause can be long.
    std::string_view cause = error.what();
    if (const auto dash = cause.find(" - "); dash != std::string_view::npos) {
      cause.remove_prefix(dash + 3);
    }
    fail(fmt::format("not valid JSON: {}", cause.substr(0, 160)));
  }

 private:
  struct Level {
    Node node;
    std::string key;  // whose value comes next
    std::set<std::string> seen;
  };

  // The last character read is left out: it may be the line end that follows a number.
  std::size_t line() {
    const auto read =
        static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    for (; counted_ + 1 < std::min(read, text_.size()); ++counted_) {
      if (text_[counted_] == '\n') ++line_;
    }
    return line_;
  }

  [[nodiscard]] std::string current_key() const {
    std::string dotted;
    for (const Level& level : levels_) {
      const auto* list = std::get_if<List>(&level.node.value);
      if (!dotted.empty()) dotted += '.';
      dotted += list != nullptr ? std::to_string(list->size()) : level.key;
    }
    return dotted;
  }

  [[noreturn]] void fail(std::string_view message, std::string dotted_key = {}) {
    throw error_at(source_, line(), message, std::move(dotted_key));
  }

  bool add(Node node) {
    if (levels_.empty()) {
      root_ = std::move(node);
    } else if (auto* list = std::get_if<List>(&levels_.back().node.value)) {
      list->push_back(std::move(node));
    } else {
      std::get<Table>(levels_.back().node.value).push_back({levels_.back().key, std::move(node)});
    }
    return true;
  }

  bool open(Node node) {
    if (levels_.size() >= max_depth) fail(fmt::format("nested more than {} deep", max_depth));
    levels_.push_back({std::move(node), {}, {}});
    return true;
  }

  bool close() {
    Node node = std::move(levels_.back().node);
    levels_.pop_back();
    return add(std::move(node));
  }

  std::string_view text_;
  std::string_view source_;
  std::istringstream stream_;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
  std::vector<Level> levels_;
  Node root_;
};

}  // namespace

Node parse_json(std::string_view text, std::string_view source) {
  if (const auto lack = definitions::lack_of_memory(least_bytes(text)))
    throw error_at(source, 0, "reading it as JSON needs " + *lack);
  return TreeBuilder(text, source).build();
}

}  // namespace carom::io
