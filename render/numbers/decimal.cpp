#include "render/numbers/decimal.hpp"

#include <fmt/core.h>
#include <gmpxx.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "render/errors.hpp"
#include "render/numbers/big_float.hpp"

namespace mandelscope {
namespace {

// Room for the longest coordinate and for the square of the smallest pixel.
constexpr std::int64_t max_magnitude = 2 * Decimal::max_digits;

/// The text in plain ASCII, with no spaces.
std::string plainly(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 7> spellings{
      {{"−", "-"}, {"–", "-"}, {"\u00A0", ""}, {"\u2009", ""}, {"\u202F", ""}, {",", "."}, {"E", "e"}}};
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const auto* const known =
        std::ranges::find_if(spellings, [&](auto& s) { return text.starts_with(s.first); });
    if (known != spellings.end()) {
      plain += known->second;
    } else if (std::string_view(" \t\r\n").find(text.front()) == std::string_view::npos) {
      plain += text.front();
    }
    text.remove_prefix(known != spellings.end() ? known->first.size() : 1);
  }
  return plain;
}

bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

[[noreturn]] void refuse(std::string_view text, std::string_view cause) {
  constexpr std::size_t shown = 40;
  throw InputError(fmt::format("'{}{}' {}", text.substr(0, shown), text.size() > shown ? "..." : "", cause));
}

}  // namespace

Decimal::Decimal(bool negative, std::string digits, std::int64_t exponent) {
  const std::size_t last = digits.find_last_not_of('0');
  if (last == std::string::npos) return;
  negative_ = negative;
  exponent_ = exponent + static_cast<std::int64_t>(digits.size() - last - 1);
  digits.resize(last + 1);
  digits.erase(0, digits.find_first_not_of('0'));
  digits_ = std::move(digits);
}

Decimal Decimal::parse(std::string_view text) {
  const std::string plain = plainly(text);
  std::string_view rest = plain;
  const bool negative = take_sign(rest);

  std::int64_t exponent = 0;
  if (const std::size_t mark = rest.find('e'); mark != std::string_view::npos) {
    std::string_view power = rest.substr(mark + 1);
    rest = rest.substr(0, mark);
    const bool downward = take_sign(power);
    if (!all_digits(power)) refuse(text, "is not a number");
    const auto error = std::from_chars(power.data(), power.data() + power.size(), exponent).ec;
    if (error != std::errc{} || exponent > 2 * max_magnitude) refuse(text, "has an exponent out of range");
    if (downward) exponent = -exponent;
  }

  std::string digits(rest);
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<std::int64_t>(digits.size() - point);
  }
  if (!all_digits(digits)) refuse(text, "is not a number");

  Decimal result(negative, std::move(digits), exponent);
  if (result.significant_digits() > max_digits) refuse(text, "is over the limit of 2,000,000 digits");
  if (std::abs(result.magnitude()) > max_magnitude) refuse(text, "has an exponent out of range");
  return result;
}

Decimal Decimal::from_double(double value) { return parse(fmt::format("{}", value)); }

Decimal Decimal::from_binary(double mantissa, int exponent, int digits) {
  BigFloat value(64);
  mpfr_set_d(value.get(), mantissa, MPFR_RNDN);
  mpfr_mul_2si(value.get(), value.get(), exponent, MPFR_RNDN);
  return value.to_decimal(static_cast<std::size_t>(digits));
}

std::string Decimal::text() const {
  if (is_zero()) return "0";
  const std::string sign = negative_ ? "-" : "";
  const std::int64_t point = magnitude();
  if (point > 7 || point < -5) {
    return fmt::format("{}{}{}{}e{}", sign, digits_[0], digits_.size() > 1 ? "." : "", digits_.substr(1),
                       point - 1);
  }
  if (exponent_ >= 0) return sign + digits_ + std::string(static_cast<std::size_t>(exponent_), '0');
  if (point <= 0) return sign + "0." + std::string(static_cast<std::size_t>(-point), '0') + digits_;
  return sign + std::string(digits_).insert(static_cast<std::size_t>(point), ".");
}

std::string Decimal::text(int digits) const { return rounded(digits - magnitude()).text(); }

double Decimal::to_double() const { return mpfr_get_d(BigFloat(*this, 128).get(), MPFR_RNDN); }

Offset Decimal::to_wide() const { return BigFloat(*this, 128).to_wide(); }

Decimal Decimal::rounded(std::int64_t places) const {
  if (exponent_ >= -places) return *this;
  const std::int64_t kept = magnitude() + places;
  if (kept < 0) return {};
  const Decimal cut(negative_, digits_.substr(0, static_cast<std::size_t>(kept)), -places);
  return digits_[static_cast<std::size_t>(kept)] < '5' ? cut : cut + Decimal(negative_, "1", -places);
}

Decimal Decimal::operator-() const { return {!negative_, digits_, exponent_}; }

// Column by column: converting to binary and back would cost more than a frame at a million digits.
Decimal operator+(const Decimal& a, const Decimal& b) {
  if (a.is_zero()) return b;
  if (b.is_zero()) return a;
  const bool a_leads = std::pair(a.magnitude(), std::string_view(a.digits_)) >=
                       std::pair(b.magnitude(), std::string_view(b.digits_));
  const Decimal& large = a_leads ? a : b;
  const Decimal& small = a_leads ? b : a;
  const int sign = a.negative_ == b.negative_ ? 1 : -1;
  const std::int64_t lowest = std::min(a.exponent_, b.exponent_);

  // Two points of a deep view differ only in their last digits.
  std::string_view upper = large.digits_;
  std::string_view lower = small.digits_;
  if (sign < 0 && large.magnitude() == small.magnitude()) {
    const auto alike = static_cast<std::size_t>(std::ranges::mismatch(upper, lower).in1 - upper.begin());
    upper.remove_prefix(alike);
    lower.remove_prefix(alike);
  }

  std::string sum = "0";
  sum.append(upper).append(static_cast<std::size_t>(large.exponent_ - lowest), '0');
  auto column = sum.rbegin() + (small.exponent_ - lowest);
  auto next = lower.rbegin();
  for (int carry = 0; next != lower.rend() || carry != 0; ++column) {
    const int digit = *column - '0' + carry + (next != lower.rend() ? sign * (*next++ - '0') : 0);
    carry = digit < 0 ? -1 : digit / 10;
    *column = static_cast<char>('0' + digit - 10 * carry);
  }
  return {large.negative_, std::move(sum), lowest};
}

Decimal operator*(const Decimal& a, const Decimal& b) {
  if (a.is_zero() || b.is_zero()) return {};
  const mpz_class product = mpz_class(a.digits_, 10) * mpz_class(b.digits_, 10);
  return {a.negative_ != b.negative_, product.get_str(), a.exponent_ + b.exponent_};
}

std::strong_ordering Decimal::operator<=>(const Decimal& other) const {
  const auto sign = [](const Decimal& d) { return d.negative_ ? -1 : static_cast<int>(!d.is_zero()); };
  if (sign(*this) != sign(other)) return sign(*this) <=> sign(other);
  const auto size = [](const Decimal& d) { return std::pair(d.magnitude(), std::string_view(d.digits_)); };
  return negative_ ? size(other) <=> size(*this) : size(*this) <=> size(other);
}

Offset operator-(const Point& a, const Point& b) {
  return combined((a.re - b.re).to_wide(), (a.im - b.im).to_wide());
}

Point moved(const Point& point, const Offset& offset, double log2_resolution) {
  const auto places = static_cast<std::int64_t>(std::ceil(-log2_resolution * std::log10(2.0)));
  const auto along = [&](const Decimal& from, double mantissa) {
    if (mantissa == 0 || offset.exponent + std::log2(std::abs(mantissa)) < log2_resolution) return from;
    return (from + Decimal::from_binary(mantissa, offset.exponent)).rounded(places);
  };
  return {along(point.re, offset.mantissa.re), along(point.im, offset.mantissa.im)};
}

}  // namespace mandelscope
