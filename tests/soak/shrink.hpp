// Makes a failing scene as small as it can be.
#pragma once

#include "check.hpp"

namespace carom::test {

/// Drops bodies and features, and shortens the time, for as long as the same kind of fault stays.
Scene shrink(Scene scene, const Verdict& verdict);

}  // namespace carom::test
