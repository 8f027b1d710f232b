// The commands of SVG path data.
#include "curves/pen.hpp"
#include "curves/scanner.hpp"

namespace carom::curves {
namespace {

class PathTracer {
 public:
  PathTracer(Scanner in, Pen& pen) : in_(in), pen_(pen) {}

  void trace() {
    if (!in_.done() && !Scanner(in_).take("Mm")) in_.expected("the command M");
    while (!in_.done()) {
      const std::optional<char> letter = in_.take("MLHVCSQTAZmlhvcsqtaz");
      if (!letter) in_.expected("a path command");
      const bool relative = *letter >= 'a';
      char command = relative ? static_cast<char>(*letter - 'a' + 'A') : *letter;
      do {
        draw(command, relative ? pen_.position() : Vec2{});
        previous_ = command;
        if (command == 'M') command = 'L';
      } while (command != 'Z' && in_.at_number());
    }
  }

 private:
  void draw(char command, Vec2 base) {
    const Vec2 here = pen_.position();
    switch (command) {
      case 'M':
        return pen_.move_to(base + in_.pair());
      case 'L':
        return pen_.line_to(base + in_.pair());
      case 'H':
        return pen_.line_to({base.x + in_.number(), here.y});
      case 'V':
        return pen_.line_to({here.x, base.y + in_.number()});
      case 'C':
        return cubic(base + in_.pair(), base);
      case 'S':
        return cubic(previous_ == 'C' || previous_ == 'S' ? here * 2.0 - handle_ : here, base);
      case 'Q':
        return quadratic(base + in_.pair(), base);
      case 'T':
        return quadratic(previous_ == 'Q' || previous_ == 'T' ? here * 2.0 - handle_ : here, base);
      case 'A':
        return arc(base);
      default:
        return pen_.close();
    }
  }

  void cubic(Vec2 first, Vec2 base) {
    handle_ = base + in_.pair();
    pen_.curve_to(first, handle_, base + in_.pair());
  }

  void quadratic(Vec2 handle, Vec2 base) {
    handle_ = handle;
    const Vec2 to = base + in_.pair();
    pen_.curve_to((pen_.position() + handle * 2.0) / 3.0, (to + handle * 2.0) / 3.0, to);
  }

  void arc(Vec2 base) {
    const Vec2 radii = in_.pair();
    const double degrees = in_.number();
    const bool large = in_.flag();
    const bool forwards = in_.flag();
    pen_.arc_to(radii, degrees, large, forwards, base + in_.pair());
  }

  Scanner in_;
  Pen& pen_;
  char previous_ = 'M';
  Vec2 handle_{};  // the last control point, which S and T mirror
};

}  // namespace

void trace_path(std::string_view data, std::string_view key, Pen& pen) {
  PathTracer({data, key}, pen).trace();
}

}  // namespace carom::curves
