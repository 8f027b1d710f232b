#include "io/text/slips.hpp"

#include <algorithm>
#include <cstddef>
#include <initializer_list>

#include "io/text/text.hpp"

namespace carom::io {
namespace {

constexpr std::string_view curly_advice = "use straight quotes (\"), not curly ones";

bool is_figure(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view one) { return text.starts_with(one); });
}

bool starts_curly(std::string_view text) {
  return starts_with_any(text, {"“", "”", "„", "‘", "’", "«", "»"});
}

/// Walks a line token by token, so that what stands in strings and comments is no slip.
class SlipFinder {
 public:
  SlipFinder(std::string_view line, bool json) : rest_(trim(line)), json_(json) {}

  std::string_view find() {
    while (!rest_.empty() && !(json_ ? starts_with_any(rest_, {"//", "/*"}) : rest_[0] == '#')) {
      const std::string_view advice = token();
      if (!advice.empty()) return advice;
      rest_ = trim(rest_);
    }
    return {};
  }

 private:
  std::string_view token() {
    const char first = rest_[0];
    if (first == '"' || (first == '\'' && !json_)) return quoted();
    if (is_figure(first) && (json_ || in_value_)) return number();
    if (is_letter(first) || is_figure(first)) return word();
    const std::string_view advice = mark();
    if (first == '=') in_value_ = true;
    if (first == '[' || first == '{') nested_ = true;
    rest_.remove_prefix(1);
    return advice;
  }

  std::string_view quoted() {
    if (!json_ && starts_with_any(rest_, {R"(""")", "'''"})) {
      rest_ = {};  // such a string may begin or end on another line
      return {};
    }
    bool curly = false;
    for (std::size_t at = 1; at < rest_.size(); ++at) {
      if (rest_[at] == rest_[0]) {
        rest_.remove_prefix(at + 1);
        skip_dotted_parts();
        return {};
      }
      curly |= starts_curly(rest_.substr(at));
      if (rest_[0] != '"' || rest_[at] != '\\') continue;
      if (!is_escape(rest_.substr(++at))) {
        return "in double quotes a backslash begins an escape; write / or \\\\ in its place";
      }
    }
    return curly ? curly_advice : "a quote is not closed";
  }

  [[nodiscard]] bool is_escape(std::string_view text) const {
    if (text.find_first_of(json_ ? "btnfr\"\\/" : "btnfr\"\\") == 0) return true;
    const std::size_t digits = text.starts_with('u') ? 4 : text.starts_with('U') && !json_ ? 8 : 0;
    return digits > 0 &&
           std::min(text.find_first_not_of("0123456789abcdefABCDEF", 1), text.size()) > digits;
  }

  std::string_view take_while(std::string_view letters) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_not_of(letters));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  // The ".1" of the key "set.1" is no number.
  bool skip_dotted_parts() {
    if (json_ || !rest_.starts_with('.')) return false;
    while (!rest_.empty() &&
           (is_letter(rest_[0]) || is_figure(rest_[0]) || rest_[0] == '.' || rest_[0] == '-'))
      rest_.remove_prefix(1);
    return true;
  }

  std::string_view number() {
    if (take_while("0123456789_.").ends_with('.')) {
      return "a number needs a digit after its point, as in 5.0";
    }
    if (!json_ && !nested_ && rest_.size() > 1 && rest_[0] == ',' && is_figure(rest_[1])) {
      return "a number has a decimal point, as in 0.5, and a list has brackets, as in [0, 5]";
    }
    if (starts_with_any(trim(rest_), {"deg", "°", "rad"})) {
      return "an angle with its unit needs quotes, as in \"90 deg\"";
    }
    take_while("0123456789abcdefABCDEFxo_+-:");  // an exponent, another base or a date
    return {};
  }

  std::string_view word() {
    const auto end =
        std::ranges::find_if(rest_, [](char c) { return !is_letter(c) && !is_figure(c); });
    const std::string_view typed(rest_.begin(), end);
    rest_ = trim(rest_.substr(typed.size()));
    if (json_ && rest_.starts_with(':')) return "a key needs double quotes";
    if (skip_dotted_parts() || rest_.find_first_of("=.-") == 0 || !(json_ || in_value_)) return {};
    const std::string lower = lower_case(typed);
    if (lower == "true" || lower == "false") {
      return typed == lower ? "" : "write true and false in lower case";
    }
    if (lower == "pi") return "formulas are not worked out; write a number, or such as \"90 deg\"";
    if (typed == "None" || (typed == "null" && !json_)) return "leave out a key that has no value";
    if (typed == "null" || lower == "inf" || lower == "nan" || rest_.starts_with(':')) return {};
    return "text needs double quotes, and a number takes no unit";
  }

  [[nodiscard]] std::string_view mark() const {
    if (starts_curly(rest_)) return curly_advice;
    if (starts_with_any(rest_, {"−", "–", "—"})) return "write a minus as a plain hyphen (-)";
    if (rest_.starts_with("\u00a0")) return "the line has a no-break space; use a plain one";
    if (rest_.starts_with("//")) return "a comment begins with #";
    switch (rest_[0]) {
      case '.':
        return rest_.size() > 1 && is_figure(rest_[1])
                   ? "a number needs a digit before its point, as in 0.5"
                   : "";
      case '(':
        return "a list has square brackets, as in [1, 2]";
      case '*':
      case '/':
        return "formulas are not worked out; write a number, or such as \"90 deg\"";
      case '\'':
        return "use double quotes, not single ones";
      case '#':
        return "a comment begins with //";
      case ':':
        return json_ ? "" : "a key and its value have = between them, not a colon";
      case '=':
        return json_ ? "a key and its value have a colon between them, not =" : "";
      default:
        return {};
    }
  }

  std::string_view rest_;
  bool json_;
  bool in_value_ = false;
  bool nested_ = false;
};

}  // namespace

std::string_view toml_slip(std::string_view line) { return SlipFinder(line, false).find(); }

std::string_view json_slip(std::string_view line) { return SlipFinder(line, true).find(); }

}  // namespace carom::io
