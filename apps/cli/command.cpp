#include "command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <new>

#include "carom/error.hpp"
#include "io/files/output_file.hpp"
#include "io/files/path_text.hpp"
#include "io/files/system.hpp"
#include "io/text/text.hpp"
#include "signals.hpp"

namespace carom::cli {

std::optional<std::string> Arguments::text(std::string_view name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) return std::nullopt;
  return found->second;
}

std::vector<std::string> Arguments::words(std::string_view name) const {
  const std::optional<std::string> typed = text(name);
  std::vector<std::string> parts;
  for (std::size_t start = 0; typed && start <= typed->size();) {
    const std::size_t end = std::min(typed->find(',', start), typed->size());
    parts.emplace_back(io::trim(std::string_view(*typed).substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

std::vector<double> Arguments::numbers(std::string_view name, std::size_t count) const {
  if (!has(name)) return {};
  const std::string wanted =
      count == 1 ? "a finite number" : fmt::format("{} finite numbers joined by commas", count);
  std::vector<double> values;
  for (const std::string& word : words(name)) {
    const std::optional<double> value = io::parse_number(word);
    if (!value) expected(name, wanted);
    values.push_back(*value);
  }
  if (values.size() != count) expected(name, wanted);
  return values;
}

std::optional<double> Arguments::number(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  return numbers(name, 1).front();
}

std::optional<Vec2> Arguments::vector(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  const std::vector<double> parts = numbers(name, 2);
  return Vec2{parts[0], parts[1]};
}

std::optional<std::uint64_t> parse_whole(std::string_view text) {
  std::uint64_t value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (error == std::errc{} && end == last) return value;
  const std::optional<double> number = io::parse_number(text);
  if (!number || *number < 0 || *number >= 0x1p53 || *number != std::floor(*number))
    return std::nullopt;
  return static_cast<std::uint64_t>(*number);
}

std::optional<std::uint64_t> Arguments::whole(std::string_view name, std::uint64_t least,
                                              std::uint64_t most) const {
  const std::optional<std::string> typed = text(name);
  if (!typed) return std::nullopt;
  const std::optional<std::uint64_t> value = parse_whole(*typed);
  if (!value || *value < least || *value > most) {
    expected(name, most == UINT64_MAX ? fmt::format("a whole number, {} or more", least)
                                      : fmt::format("a whole number from {} to {}", least, most));
  }
  return value;
}

std::optional<std::filesystem::path> Arguments::output(std::string_view name) const {
  const std::optional<std::string> typed = text(name);
  if (!typed) return std::nullopt;
  if (typed->empty()) expected(name, "the name of a file");
  return io::path_named(*typed == "-" ? "/dev/stdout" : *typed);
}

void Arguments::expected(std::string_view name, std::string_view wanted) const {
  throw Error(
      fmt::format("{} must be {}, not {}", name, wanted, io::excerpt(text(name).value_or(""))));
}

int run_program(const std::vector<Command>& commands, int argc, const char* const* argv) {
  try {
    prepare_output();
    return static_cast<int>(dispatch(commands, argc, argv));
  } catch (const Error& error) {
    tell(error.what());
    return static_cast<int>(Exit::bad_input);
  } catch (const std::bad_alloc&) {
    tell("out of memory");
  } catch (const std::exception& error) {
    tell(error.what());
  }
  return static_cast<int>(Exit::failed);
}

void print(std::string_view text) {
  io::OutputFile out = io::OutputFile::standard_output();
  out.write(text);
  out.commit();
}

void tell(std::string_view message) {
  const std::string line = "carom: " + io::printable(message) + '\n';
  for (std::string_view rest = line; !rest.empty();) {
    const std::ptrdiff_t written = io::os::write_some(io::os::standard_error, rest);
    if (written < 0 && errno != EINTR) return;  // there is nowhere left to say so
    if (written > 0) rest.remove_prefix(static_cast<std::size_t>(written));
  }
}

}  // namespace carom::cli
