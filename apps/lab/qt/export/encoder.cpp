#include "qt/export/encoder.hpp"

#include <QFile>
#include <stdexcept>

namespace carom::lab {

Encoder::Encoder(FileKind kind, QSize size, double frame_rate) : kind_(kind) {
  if (!folder_.isValid()) {
    throw std::runtime_error("cannot make a temporary folder: " +
                             folder_.errorString().toStdString());
  }
  QStringList arguments{"-f",
                        "rawvideo",
                        "-pixel_format",
                        "rgb32",
                        "-video_size",
                        QString("%1x%2").arg(size.width()).arg(size.height()),
                        "-framerate",
                        QString::number(frame_rate),
                        "-i",
                        "pipe:0"};
  if (kind == FileKind::gif) {
    // A palette needs every frame first. They wait on disk, since ffmpeg would hold them in memory.
    arguments += {"-c:v", "qtrle", "-pix_fmt", "rgb24", folder_.filePath("frames.mov")};
  } else {
    // Players want yuv420p, and that wants even sides.
    arguments += {"-vf",
                  "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white",
                  "-pix_fmt",
                  "yuv420p",
                  "-movflags",
                  "+faststart",
                  "-f",
                  "mp4",
                  folder_.filePath("film")};
  }
  start(arguments);
}

Encoder::~Encoder() {
  ffmpeg_.kill();
  ffmpeg_.waitForFinished();
}

void Encoder::start(const QStringList& arguments) {
  ffmpeg_.start("ffmpeg", QStringList{"-nostdin", "-loglevel", "error"} + arguments);
  if (!ffmpeg_.waitForStarted(-1)) {
    throw std::runtime_error(
        "a .gif or .mp4 needs ffmpeg on the PATH; install it, or export a .png or .svg");
  }
}

void Encoder::wait() {
  ffmpeg_.closeWriteChannel();
  ffmpeg_.waitForFinished(-1);
  if (ffmpeg_.exitStatus() != QProcess::NormalExit || ffmpeg_.exitCode() != 0) {
    throw std::runtime_error("ffmpeg failed: " +
                             ffmpeg_.readAllStandardError().simplified().toStdString());
  }
}

void Encoder::add(const QImage& frame) {
  ffmpeg_.write(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
  while (ffmpeg_.bytesToWrite() > 0 && ffmpeg_.waitForBytesWritten(-1)) {
  }
  if (ffmpeg_.state() == QProcess::Running && ffmpeg_.bytesToWrite() == 0) return;
  wait();
  throw std::runtime_error("ffmpeg ended before the last frame");
}

void Encoder::finish(io::OutputFile& file) {
  wait();
  if (kind_ == FileKind::gif) {
    const QString frames = folder_.filePath("frames.mov");
    const QString palette = folder_.filePath("palette.png");
    start({"-i", frames, "-vf", "palettegen", palette});
    wait();
    start({"-i", frames, "-i", palette, "-lavfi", "paletteuse=dither=none:diff_mode=rectangle",
           "-f", "gif", folder_.filePath("film")});
    wait();
  }
  QFile film(folder_.filePath("film"));
  if (!film.open(QIODevice::ReadOnly)) throw std::runtime_error("ffmpeg made no film");
  while (!film.atEnd()) {
    const QByteArray block = film.read(1 << 20);
    if (block.isEmpty()) throw std::runtime_error("cannot read ffmpeg's film");
    file.write(block.toStdString());
  }
}

}  // namespace carom::lab
