// Decimal numbers from text, rounded correctly and whatever the locale.
#pragma once

#include <optional>
#include <string_view>

namespace carom::curves {

/// Takes a number such as -1.5e3 off the front of `text`. Gives nothing, and leaves `text` alone,
/// if there is none or a double cannot hold it.
std::optional<double> take_decimal(std::string_view& text);

/// The same for a standard library whose `from_chars` reads no doubles, such as libc++ 19.
std::optional<double> take_decimal_by_strtod(std::string_view& text);

}  // namespace carom::curves
