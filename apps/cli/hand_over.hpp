// Lets another program take this one's place.
#pragma once

#include <string>
#include <vector>

namespace carom::cli {

/// Runs the program `name` that lies beside this one, or else on the PATH, and ends with its exit
/// status. Returns only if there is none. `called_as` is this program's `argv[0]`.
void hand_over(std::string name, const char* called_as, std::vector<std::string> words);

}  // namespace carom::cli
