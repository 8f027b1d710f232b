#include "curves/decimal.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <random>
#include <string>

namespace carom::curves {
namespace {

void expect_the_same_from_strtod(const std::string& text) {
  std::string_view wanted_rest = text;
  std::string_view rest = text;
  const std::optional<double> wanted = take_decimal(wanted_rest);
  const std::optional<double> got = take_decimal_by_strtod(rest);
  ASSERT_EQ(got.has_value(), wanted.has_value()) << text;
  EXPECT_EQ(std::bit_cast<std::uint64_t>(got.value_or(0)),
            std::bit_cast<std::uint64_t>(wanted.value_or(0)))
      << text;
  EXPECT_EQ(rest, wanted_rest) << text;
}

TEST(Decimal, TakesOneNumberOffTheFront) {
  std::string_view text = "-1.5e3.25em";
  EXPECT_EQ(take_decimal(text), -1500);
  EXPECT_EQ(take_decimal(text), 0.25);
  EXPECT_EQ(take_decimal(text), std::nullopt);
  EXPECT_EQ(text, "em");
}

TEST(Decimal, StrtodAgreesAtTheLimits) {
  for (const char* text : {"", "-0", "inf", "nan", "0x1p3", " 1", "1,5", "4.9e-324", "2e-324",
                           "2.2250738585072011e-308", "1.7976931348623157e308", "1.8e308",
                           "9007199254740993.0000000001", "0e99999999999999999999999"}) {
    expect_the_same_from_strtod(text);
  }
}

TEST(Decimal, StrtodAgreesOnRandomText) {
  constexpr std::string_view letters = "001234567899..eE+-";
  std::mt19937 random(1);
  for (int trial = 0; trial < 100'000; ++trial) {
    std::string text(random() % 12, ' ');
    for (char& letter : text) letter = letters[random() % letters.size()];
    expect_the_same_from_strtod(text);
  }
}

}  // namespace
}  // namespace carom::curves
