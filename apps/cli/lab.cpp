// carom lab: hands over to carom-lab, so that carom itself needs no Qt.
#include <stdexcept>

#include "hand_over.hpp"
#include "lab_options.hpp"

namespace carom::cli {

Command lab_command(int argc, const char* const* argv) {
  Command command = lab_options();
  command.run = [=](const Arguments&) -> Exit {
    hand_over("carom-lab", argv[0], {argv + 2, argv + argc});
    throw std::runtime_error(
        "carom-lab is neither beside carom nor on the PATH; build it with ./dev lab, or with "
        "cmake -DCAROM_LAB=ON");
  };
  return command;
}

}  // namespace carom::cli
