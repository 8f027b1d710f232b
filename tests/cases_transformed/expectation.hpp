// The "# expect" lines of a case file.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace carom::test {

/// Numbers, or else a text.
struct Value {
  std::vector<double> numbers{};
  std::string text{};
};

struct Expectation {
  std::string path{};
  bool is_part = false;  ///< "has" in place of "="
  Value wanted{};
  double tolerance = 0;
};

/// From "PATH = VALUE [within TOLERANCE]" or "PATH has TEXT".
inline Expectation parse_expectation(const std::string& line) {
  Expectation parsed;
  std::istringstream words(line);
  std::string relation;
  std::string rest;
  std::getline(words >> parsed.path >> relation >> std::ws, rest);
  parsed.is_part = relation == "has";
  if (rest.starts_with('"')) {
    parsed.wanted.text = rest.substr(1, rest.rfind('"') - 1);
    return parsed;
  }
  const std::string within = " within ";
  if (const std::size_t at = rest.find(within); at != std::string::npos) {
    parsed.tolerance = std::stod(rest.substr(at + within.size()));
    rest.resize(at);
  }
  std::ranges::replace_if(
      rest, [](char c) { return c == '[' || c == ']' || c == ','; }, ' ');
  std::istringstream numbers(rest);
  parsed.wanted.numbers.assign(std::istream_iterator<double>(numbers), {});
  return parsed;
}

/// A file that states no exit status expects 0.
inline std::vector<Expectation> read_expectations(const std::filesystem::path& file) {
  const std::string prefix = "# expect ";
  std::vector<Expectation> found;
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(prefix)) found.push_back(parse_expectation(line.substr(prefix.size())));
  }
  if (std::ranges::count(found, "exit", &Expectation::path) == 0) {
    found.push_back(parse_expectation("exit = 0"));
  }
  return found;
}

}  // namespace carom::test
