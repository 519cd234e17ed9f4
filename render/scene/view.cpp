#include "render/scene/view.hpp"

#include <cmath>
#include <numbers>

#include "render/errors.hpp"
#include "render/scene/limits.hpp"

namespace mandelscope {
namespace {

// A moved centre is kept to 2^-32 pixel, so that a long drag adds up to no visible error.
constexpr double guard_bits = 32;

/// e^(i·degrees), exact at the right angles.
Complex<double> turn(double degrees) {
  int quarters = 0;
  const double rest = std::remquo(std::fmod(degrees, 360.0), 90.0, &quarters) * std::numbers::pi / 180;
  Complex<double> result{std::cos(rest), std::sin(rest)};
  for (int i = 0; i < (quarters & 3); ++i) result = {-result.im, result.re};
  return result;
}

Complex<double> oriented(const View& view, Complex<double> direction) {
  if (view.mirrored) direction.im = -direction.im;
  if (view.stretch != 1) {
    const Complex<double> along = direction * turn(-view.stretch_angle);
    direction = Complex<double>{along.re * view.stretch, along.im / view.stretch} * turn(view.stretch_angle);
  }
  return direction * turn(view.rotation);
}

Offset from_centre(const PixelAxes& axes, Size size, PixelPoint pixel) {
  return axes.offset(pixel.x - size.width / 2.0, pixel.y - size.height / 2.0);
}

}  // namespace

Offset PixelAxes::offset(double pixels_right, double pixels_down) const {
  return normalised(Offset{right * pixels_right + down * pixels_down, exponent});
}

PixelPoint PixelAxes::pixels(const Offset& offset) const {
  const Complex<double> z = narrow(Offset{offset.mantissa, std::min(offset.exponent - exponent, 100)});
  const double area = right.re * down.im - right.im * down.re;
  return {(z.re * down.im - z.im * down.re) / area, (right.re * z.im - right.im * z.re) / area};
}

double PixelAxes::log2_pixel() const {
  const double area = std::abs(right.re * down.im - right.im * down.re);
  return exponent + std::log2(area / std::sqrt(std::max(norm(right), norm(down))));
}

double PixelAxes::log2_radius(Size size) const {
  return std::max(log2_abs(offset(size.width, size.height)), log2_abs(offset(size.width, -size.height))) - 1;
}

PixelAxes axes_of(const View& view, Size size) {
  const Offset zoom = view.zoom.to_wide();
  const Offset pixel = normalised(Offset{{4 / (zoom.mantissa.re * size.height), 0}, -zoom.exponent});
  return {oriented(view, {1, 0}) * pixel.mantissa.re, oriented(view, {0, -1}) * pixel.mantissa.re,
          pixel.exponent};
}

double log2_zoom(const View& view) { return log2_abs(view.zoom.to_wide()); }

Decimal zoom_from_log2(double log2) {
  const Offset zoom = exp2_wide(std::clamp(log2, -100.0, 4e6));
  return std::clamp(Decimal::from_binary(zoom.mantissa.re, zoom.exponent, 12), min_zoom(), max_zoom());
}

Point point_at(const View& view, Size size, PixelPoint pixel) {
  const PixelAxes axes = axes_of(view, size);
  return moved(view.centre, from_centre(axes, size, pixel), axes.log2_pixel() - guard_bits);
}

PixelPoint pixel_of(const View& view, Size size, const Point& point) {
  const PixelPoint offset = axes_of(view, size).pixels(point - view.centre);
  return {offset.x + size.width / 2.0, offset.y + size.height / 2.0};
}

View dragged(const View& view, Size size, double right, double down) {
  View result = view;
  result.centre = point_at(view, size, {size.width / 2.0 - right, size.height / 2.0 - down});
  return result;
}

View zoomed(const View& view, Size size, PixelPoint fixed, double doublings) {
  View result = view;
  result.zoom = zoom_from_log2(log2_zoom(view) + doublings);
  const PixelAxes before = axes_of(view, size);
  const PixelAxes after = axes_of(result, size);
  result.centre = moved(view.centre, from_centre(before, size, fixed) + -from_centre(after, size, fixed),
                        std::min(before.log2_pixel(), after.log2_pixel()) - guard_bits);
  return result;
}

View view_of(const Bounds& bounds, Size size) {
  if (bounds.right <= bounds.left || bounds.top <= bounds.bottom) {
    throw InputError("the bounds enclose nothing: they go left, right, bottom, top");
  }
  const Offset width = (bounds.right - bounds.left).to_wide();
  const Offset height = (bounds.top - bounds.bottom).to_wide();
  const double pixel_aspect = narrow(width * reciprocal(height)).re * size.height / size.width;
  const Decimal half = Decimal::from_double(0.5);

  View view;
  view.centre = {(bounds.left + bounds.right) * half, (bounds.bottom + bounds.top) * half};
  view.stretch = std::abs(pixel_aspect - 1) < 1e-14 ? 1 : std::sqrt(pixel_aspect);
  if (!(view.stretch >= 1 / max_stretch && view.stretch <= max_stretch)) {
    throw InputError("the bounds stretch the picture past the limit of 1,000,000");
  }
  view.zoom = Decimal::from_binary(4 / (height.mantissa.re * view.stretch), -height.exponent, 16);
  return view;
}

}  // namespace mandelscope
