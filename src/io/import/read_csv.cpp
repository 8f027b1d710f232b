#include "io/import/read_csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <unordered_map>
#include <utility>

#include "definitions/validate.hpp"
#include "geometry/trig.hpp"
#include "io/import/csv_comments.hpp"
#include "io/import/csv_header.hpp"
#include "io/import/csv_numbers.hpp"
#include "io/import/csv_rows.hpp"
#include "io/import/foreign_text.hpp"
#include "io/scene/degrees.hpp"
#include "io/scene/other_words.hpp"
#include "io/text/text.hpp"
#include "io/text/tree.hpp"

namespace carom::io {
namespace {

constexpr std::size_t max_csv_balls = 1'000'000;

struct CsvColumn {
  std::size_t place;
  bool degrees;
};

bool counts_time(std::string_view name) {
  return name == "frame" || name == "slice" || name == "t" || name == "time";
}

/// Doubts that may arise on every row. Each gets one warning, at the first.
enum class RowDoubt : std::uint8_t {
  short_row,
  hash_read,
  hash_skipped,
  only_comments,
  heading,
  angle,
  frames
};

class BallTable {
 public:
  BallTable(CsvHeader header, std::string_view source, Warnings& warnings)
      : source_(source),
        warnings_(warnings),
        header_(std::move(header)),
        rows_(header_.rows),
        comments_(rows_),
        numbers_(rows_.separator()) {}

  std::vector<CsvBall> read(const CsvColumns& named, const Ball& defaults,
                            std::optional<double> radius) {
    read_header(named);
    std::vector<CsvBall> balls = read_rows(defaults, radius);
    if (balls.empty()) {
      // What looked like comments may be rows with names such as "# 1".
      only_comments_ = true;
      rows_ = header_.rows;
      doubts_.clear();
      balls = read_rows(defaults, radius);
    }
    for (const auto& [kind, doubt] : doubts_) {
      const bool counted = doubt.rows > 1 && kind != RowDoubt::frames;
      warn(doubt.line, doubt.message + (counted ? fmt::format(" ({} such rows)", doubt.rows) : ""));
    }
    numbers_.check_settled(source_, warnings_);
    if (balls.empty()) throw error_at(source_, 0, "has no balls below its header");
    return balls;
  }

 private:
  struct Doubt {
    std::size_t line = 0;
    std::size_t rows = 0;
    std::string message;
  };

  std::vector<CsvBall> read_rows(const Ball& defaults, std::optional<double> radius) {
    std::vector<CsvBall> balls;
    try {
      while (rows_.next()) {
        if (is_comment()) continue;
        check_row(balls.size());
        balls.push_back(read_row(defaults, radius, balls.size()));
      }
    } catch (const Error& error) {
      throw error_at(source_, rows_.line(), error.what());
    }
    return balls;
  }

  void warn(std::size_t line, std::string_view message) {
    warnings_.emplace_back(error_at(source_, line, message).what());
  }

  template <class... Values>
  void doubt(RowDoubt kind, fmt::format_string<Values...> format, Values&&... values) {
    Doubt& noted = doubts_[kind];
    if (noted.rows++ > 0) return;
    noted.line = rows_.line();
    noted.message = fmt::format(format, std::forward<Values>(values)...);
  }

  void read_header(const CsvColumns& named) {
    if (!rows_.fault().empty() && !rows_.has_hash()) {
      throw error_at(source_, rows_.line(), rows_.fault());
    }
    warnings_.insert(warnings_.end(), header_.warnings.begin(), header_.warnings.end());
    std::vector<std::string> with_units;
    for (std::size_t i = 0; i < header_.titles.size(); ++i) {
      const std::string& title = header_.titles[i];
      if (!title.empty()) titled_width_ = i + 1;
      if (!time_place_ && counts_time(header_.names[i])) time_place_ = i;
      const auto known = std::ranges::find(known_columns(), header_.names[i]);
      if (known == known_columns().end()) continue;
      const bool degrees = title_says_degrees(*known, title);
      if (!columns_.emplace(*known, CsvColumn{i, degrees}).second) {
        throw error_at(
            source_, header_.line,
            fmt::format("two columns give {}; keep one, or {}", *known, how_to_name_columns));
      }
      if (title_has_unit(title) && !degrees) with_units.push_back(excerpt(title));
    }
    check_picks(named);
    if (named.in_order.empty() && named.by_title.empty()) warn_of_brightness();
    warn_of_skipped();
    if (!with_units.empty()) {
      warn(header_.line, fmt::format("units are not converted in {}", fmt::join(with_units, ", ")));
    }
  }

  void check_picks(const CsvColumns& named) {
    for (const auto& [name, title] : named.by_title) {
      if (title.empty()) continue;
      const auto column = columns_.find(column_names({name}, {}, false).front());
      if (column == columns_.end()) {
        throw error_at(source_, header_.line,
                       fmt::format("no column titled {} is left to give {}", excerpt(title), name));
      }
      column->second.degrees |= title_says_degrees(column->first, name);
    }
  }

  void warn_of_brightness() {
    const auto has = [&](std::string_view name) {
      return std::ranges::find(header_.names, name) != header_.names.end();
    };
    if (!has("mass") || !has("ecc") || !has("signal")) return;
    warn(header_.line,
         R"(trackpy's "mass" is a brightness, but is read as the mass; columns = {mass = ""} or )"
         "--columns mass= leaves it out");
  }

  void warn_of_skipped() {
    std::vector<std::string_view> unused;
    for (const std::string_view name : known_columns()) {
      if (!columns_.contains(name)) unused.push_back(name);
    }
    std::vector<std::string> others;
    for (std::size_t i = 0; i < header_.titles.size(); ++i) {
      const std::string& name = header_.names[i];
      // "Unnamed: 0" is what pandas calls an index that it has read back.
      if (name.empty() || name == "_" || name.starts_with("unnamed:") || columns_.contains(name)) {
        continue;
      }
      const auto advice = counts_time(name) ? std::nullopt : advice_on_word(name, unused);
      if (advice) {
        warn(header_.line,
             fmt::format("the column {} is skipped; {}", excerpt(header_.titles[i]), *advice));
      } else {
        others.push_back(excerpt(header_.titles[i]));
      }
    }
    if (others.empty()) return;
    const bool one = others.size() == 1;
    warn(header_.line, fmt::format("the column{} {} {} skipped", one ? "" : "s",
                                   fmt::join(others, ", "), one ? "is" : "are"));
  }

  bool is_comment() {
    if (!rows_.cell(0).starts_with('#')) return false;
    if (rows_.fault().empty() && cell("y").empty()) return true;
    if (!rows_.has_hash()) return false;
    if (only_comments_ && rows_.separator() != ' ' && is_csv_number(cell("x")) &&
        is_csv_number(cell("y"))) {
      doubt(RowDoubt::only_comments, "{} is read as a ball, since every row begins with #",
            excerpt(rows_.cell(0)));
      return false;
    }
    const std::string& first = header_.names.front();
    const HashRow kind = comments_.judge(rows_, first != "name" && columns_.contains(first));
    if (kind == HashRow::likely_ball) {
      doubt(RowDoubt::hash_read, "{} is read as a ball; a comment has a space after its #",
            excerpt(rows_.cell(0)));
    } else if (kind == HashRow::likely_comment) {
      doubt(RowDoubt::hash_skipped, "{} is skipped as a comment; a name with # needs quotes",
            excerpt(rows_.cell(0)));
    }
    // Only "# " keeps a fault within its line.
    const bool contained = rows_.fault().empty() || rows_.cell(0).starts_with("# ");
    return contained && (kind == HashRow::comment || kind == HashRow::likely_comment);
  }

  void check_row(std::size_t balls_before) {
    if (!rows_.fault().empty()) throw Error(std::string(rows_.fault()));
    if (balls_before == max_csv_balls) {
      throw Error(fmt::format("more than the limit of {} balls", max_csv_balls));
    }
    const std::size_t width = header_.titles.size();
    const std::size_t cells = rows_.cells().size();
    // Spaces do not show which cell is missing, or which title has two words.
    if (rows_.separator() == ' ' && balls_before == 0 && cells != width) {
      throw Error(
          fmt::format("the row has {} cells for {} titles; {}", cells, width, how_to_name_columns));
    }
    for (std::size_t i = width; i < cells; ++i) {
      if (rows_.cell(i).empty()) continue;
      throw Error(
          fmt::format("the row has more cells than the header's {}; a cell that holds "
                      "\"{}\" needs quotes",
                      width, rows_.separator()));
    }
    if (cells < titled_width_) {
      doubt(RowDoubt::short_row, "the row has only {} of {} cells; the last are taken as empty",
            cells, titled_width_);
    }
    if (!time_place_) return;
    if (balls_before == 0) first_time_ = rows_.cell(*time_place_);
    if (rows_.cell(*time_place_) != first_time_) {
      doubt(RowDoubt::frames,
            "{} changes here, but every row becomes a ball; keep the rows of one instant",
            excerpt(header_.titles[*time_place_]));
    }
  }

  [[nodiscard]] std::string_view cell(std::string_view name) const {
    const auto column = columns_.find(name);
    return column == columns_.end() ? std::string_view() : rows_.cell(column->second.place);
  }

  template <class Target>
  bool fill(std::string_view name, Target& target) {
    const auto column = columns_.find(name);
    if (column == columns_.end()) return false;
    const std::string_view text = rows_.cell(column->second.place);
    if (text.empty()) return false;
    const double value = numbers_.read(text, name, rows_.line());
    target = column->second.degrees ? value / 180 * std::numbers::pi : value;
    return true;
  }

  void doubt_radians(RowDoubt kind, std::string_view name, double value) {
    // Measured degrees have many digits too.
    const bool wide = std::fabs(value) > 4 * std::numbers::pi && std::fabs(value) <= 360;
    if (!wide && !is_direction_in_degrees(value)) return;
    const CsvColumn& column = columns_.at(name);
    if (column.degrees || lower_case(header_.titles[column.place]).find("rad") != std::string::npos)
      return;
    doubt(kind, R"x({0} {1} is read as radians; for degrees, title the column "{0} (deg)")x", name,
          value);
  }

  bool read_velocity(Vec2& velocity) {
    const bool has_x = fill("vx", velocity.x);
    const bool has_y = fill("vy", velocity.y);
    double speed = 0;
    double heading = 0;
    const bool has_speed = fill("speed", speed);
    const bool has_heading = fill("heading", heading);
    if (!has_speed && !has_heading) return has_x || has_y;
    if (has_x || has_y || has_speed != has_heading || speed < 0) {
      throw Error("give either vx and vy, or a speed of 0 or more and a heading");
    }
    doubt_radians(RowDoubt::heading, "heading", heading);
    velocity = geometry::unit_at(std::fmod(heading, 2 * std::numbers::pi)) * speed;
    return true;
  }

  std::string read_name(const std::string& stem, std::size_t index) {
    std::string_view text = cell("name");
    // The apostrophe that keeps a name from being taken for a formula.
    if (text.starts_with('\'') && text.find_first_of("=+-@") == 1) text.remove_prefix(1);
    std::string name =
        text.empty() && !stem.empty() ? stem + std::to_string(index) : std::string(text);
    if (name.empty()) return name;
    if (const std::string word = lower_case(name); word == "total" || word == "sum") {
      warn(rows_.line(),
           fmt::format("{} is read as a ball; delete the row if it holds sums", excerpt(name)));
    }
    if (const auto [first, is_new] = line_of_name_.emplace(name, rows_.line()); !is_new) {
      throw Error(fmt::format("the name {} is also on line {}; {}", excerpt(name), first->second,
                              doubts_.contains(RowDoubt::frames) ? "keep the rows of one instant"
                                                                 : "each ball needs its own"));
    }
    return name;
  }

  CsvBall read_row(Ball ball, std::optional<double> radius, std::size_t index) {
    if (!fill("x", ball.position.x)) throw Error("x is missing");
    if (!fill("y", ball.position.y)) throw Error("y is missing");
    ball.name = read_name(ball.name, index);
    if (radius) ball.radius = *radius;
    if (!radius && cell("radius").empty()) {
      throw Error("radius is missing; give it in a column, or one for all the balls");
    }
    const bool has_velocity = read_velocity(ball.velocity);
    for_each_ball_number([&](const auto& field) { fill(field.key, field.of(ball)); });
    // A ball that spins may have turned by any angle.
    if (!cell("angle").empty() && cell("spin").empty())
      doubt_radians(RowDoubt::angle, "angle", ball.angle);
    definitions::validate(ball, ball.name.empty() ? fmt::format("ball{}", index) : ball.name);
    return {std::move(ball), has_velocity};
  }

  std::string_view source_;
  Warnings& warnings_;
  CsvHeader header_;
  CsvRows rows_;
  CsvComments comments_;
  CsvNumbers numbers_;
  bool only_comments_ = false;
  std::size_t titled_width_ = 0;
  std::optional<std::size_t> time_place_;
  std::string first_time_;
  std::map<RowDoubt, Doubt> doubts_;
  std::map<std::string_view, CsvColumn> columns_;
  std::unordered_map<std::string, std::size_t> line_of_name_;
};

}  // namespace

std::vector<CsvBall> read_csv(std::string_view bytes, std::string_view source, const Ball& defaults,
                              std::optional<double> radius, Warnings& warnings,
                              const CsvColumns& columns) {
  if (bytes.starts_with("PK\x03\x04")) {
    throw error_at(source, 0, "is a workbook or an archive; save the sheet as CSV");
  }
  const std::string text = decode_foreign_text(bytes, source, warnings);
  return BallTable(find_header(text, source, columns), source, warnings)
      .read(columns, defaults, radius);
}

}  // namespace carom::io
