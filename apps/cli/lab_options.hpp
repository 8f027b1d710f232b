// The options of `carom lab`, which carom-lab reads too.
#pragma once

#include "command.hpp"

namespace carom::cli {

/// The command, with nothing to run yet.
Command lab_options();

}  // namespace carom::cli
