#include "qt/export/export.hpp"

#include <QBuffer>
#include <stdexcept>

#include "carom/error.hpp"
#include "draw/svg.hpp"
#include "io/files/output_file.hpp"
#include "io/text/text.hpp"
#include "qt/canvas/paint.hpp"
#include "qt/export/encoder.hpp"
#include "session/film.hpp"

namespace carom::lab {
namespace {

void write_png(io::OutputFile& file, const draw::Picture& picture) {
  QBuffer buffer;
  if (!render(picture).save(&buffer, "PNG")) throw std::runtime_error("cannot encode the PNG");
  file.write(buffer.data().toStdString());
}

void write_film(io::OutputFile& file, LabView& view, const ExportPlan& plan, FileKind kind) {
  // A GIF counts time in hundredths of a second, which 25 frames a second divide evenly.
  const double rate = kind == FileKind::gif ? std::min(plan.frame_rate.value_or(25), fastest_gif)
                                            : plan.frame_rate.value_or(30);
  const Film film(view, plan.start, plan.duration, rate);
  Encoder encoder(kind, QSize(qRound(plan.size.x), qRound(plan.size.y)), rate);
  for (long frame = 0; frame < film.frames; ++frame) {
    if (plan.go_on && !plan.go_on(static_cast<double>(frame) / static_cast<double>(film.frames))) {
      throw std::runtime_error("interrupted; " + plan.path.string() + " was not written");
    }
    encoder.add(render(film.shoot(view, frame, plan.size)));
  }
  encoder.finish(file);
}

}  // namespace

FileKind file_kind_of(const std::filesystem::path& path) {
  const std::string extension = io::lower_case(path.extension().string());
  if (extension == ".svg") return FileKind::svg;
  if (extension == ".png") return FileKind::png;
  if (extension == ".gif") return FileKind::gif;
  if (extension == ".mp4") return FileKind::mp4;
  throw Error("cannot export " + io::excerpt(path.filename().string()) +
              ": the name must end in .svg, .png, .gif or .mp4");
}

void export_view(LabView& view, const ExportPlan& plan) {
  const FileKind kind = file_kind_of(plan.path);
  io::OutputFile file(plan.path);
  if (is_film(kind)) {
    write_film(file, view, plan, kind);
  } else if (kind == FileKind::svg) {
    file.write(draw::to_svg(view.picture(plan.size, Look::file)));
  } else {
    write_png(file, view.picture(plan.size, Look::file));
  }
  file.commit();
}

}  // namespace carom::lab
