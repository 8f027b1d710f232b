#include "lab_options.hpp"

namespace carom::cli {

Command lab_options() {
  return {.name = "lab",
          .summary = "See, drag and understand a rebound, in a window or as a file",
          .options =
              {
                  {"scene", "FILE", "A scene to open in the Simulation view"},
                  {"--view", "NAME",
                   "vectors, simulation (the default), frames, friction, momentum or gas"},
                  {"--preset", "N", "One of the view's presets, from 1"},
                  {"--size", "WxH", "Of the window or the file, in pixels; a file's is 1280x800"},
                  {"--export", "FILE", "Write a .svg, .png, .gif or .mp4 file; needs no display"},
                  {"--time", "SECONDS", "How far into the view's animation to start; default 0"},
                  {"--duration", "SECONDS", "Of a .gif or .mp4; default: the rest, at most 20"},
                  {"--fps", "N", "Frames a second; default 25 for .gif and 30 for .mp4"},
                  {"--graphs", "", "Put the graphs of energy and momentum in a file of Simulation"},
                  {"--language", "CODE", "en or ja; default: the system's, and for a file en"},
              },
          .examples =
              "  carom lab examples/newtons-cradle.toml\n"
              "  carom lab --view vectors --preset 2 --export vectors.svg\n"
              "  carom lab --view frames --export frames.gif --size 960x600",
          .run = {}};
}

}  // namespace carom::cli
