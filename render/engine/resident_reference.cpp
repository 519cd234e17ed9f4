#include "render/engine/resident_reference.hpp"

#include <utility>

namespace mandelscope {
namespace {

template <class From, class Convert>
auto converted(const std::vector<From>& values, Convert convert) {
  std::vector<decltype(convert(values.front()))> result(values.size());
  std::ranges::transform(values, result.begin(), convert);
  return result;
}

Skip<float> to_float(const Skip<double>& s) {
  return {complex_cast<float>(s.z_mantissa),
          complex_cast<float>(s.a_mantissa),
          complex_cast<float>(s.b_mantissa),
          s.z_exponent,
          s.a_exponent,
          s.b_exponent,
          s.u_bound,
          s.c_bound,
          s.length,
          s.finer,
          s.restart};
}

template <class Value>
void assign_bytes(Buffer<std::byte>& buffer, const std::vector<Value>& values) {
  buffer.assign(std::as_bytes(std::span(values)));
}

}  // namespace

std::shared_ptr<const ResidentReference> make_resident(Backend& backend,
                                                       std::shared_ptr<const Reference> reference,
                                                       NumberType type,
                                                       std::shared_ptr<const ResidentReference> held) {
  if (is_direct(type)) return nullptr;
  if (held && held->source == reference && held->type == type) return held;

  ResidentReference resident{std::move(reference), type, Buffer<std::byte>(backend), Buffer<int>(backend),
                             Buffer<std::byte>(backend)};
  const Reference& source = *resident.source;
  if (is_f32(type)) {
    assign_bytes(resident.values, converted(source.values, complex_cast<float, double>));
    assign_bytes(resident.table, converted(source.table.entries, to_float));
    resident.reach.assign(converted(source.reach, [](float reach) { return magnitude_bits(reach); }));
  } else {
    assign_bytes(resident.values, source.values);
    assign_bytes(resident.table, source.table.entries);
    resident.reach.assign(converted(source.reach, [](double reach) { return magnitude_bits(reach); }));
  }
  return std::make_shared<const ResidentReference>(std::move(resident));
}

}  // namespace mandelscope
