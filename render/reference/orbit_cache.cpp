#include "render/reference/orbit_cache.hpp"

#include <fmt/format.h>

#include "render/storage/archive.hpp"
#include "render/storage/user_folder.hpp"

namespace mandelscope {
namespace {

/// Raise it with any change to what is serialised, or to what that means. Files of other versions are passed
/// over.
constexpr int layout_version = 3;

std::string extension_of(std::string_view kind) { return fmt::format(".{}-{}", kind, layout_version); }

std::string name_for(const ReferenceRequest& request, std::string_view kind) {
  Archive archive;
  archive.write(request);
  return fmt::format("{:016x}{}", std::hash<std::string_view>{}(archive.bytes()), extension_of(kind));
}

}  // namespace

OrbitCache OrbitCache::of_user() {
  return OrbitCache({folder_from("XDG_CACHE_HOME", home_folder() / ".cache") / "mandelscope/orbits",
                     std::uint64_t{4} << 30});
}

std::optional<Reference> OrbitCache::find(const ReferenceRequest& request, const ReferenceRequest* view,
                                          const std::stop_token& stop) const {
  Reference reference;
  const auto read = [&](CheckedFile& file) {
    file(reference.request, reference.scope);
    file.end_section();
    if (reference.request != request && (view == nullptr || !serves(reference, *view))) return false;
    file(reference);
    file.end_section();
    return true;
  };
  for (const std::string& name : view != nullptr ? files_.names() : std::vector{name_for(request, "orbit")}) {
    if (!name.ends_with(extension_of("orbit")) || !files_.load(name, read, stop)) continue;
    reference.origin = Reference::Origin::cache;
    return reference;
  }
  return std::nullopt;
}

void OrbitCache::keep(const Reference& reference, const std::stop_token& stop) const {
  if (static_cast<std::uint64_t>(reference.bytes()) > files_.most_bytes()) return;
  const auto write = [&, &whole = for_writing(reference)](CheckedFile& file) {
    file(whole.request, whole.scope);
    file.end_section();
    file(whole);
    file.end_section();
    return true;
  };
  files_.store(name_for(reference.request, "orbit"), write, stop);
}

void OrbitCache::save_progress(const ReferenceRequest& request, const Transfer& write,
                               const std::stop_token& stop) const {
  const auto write_all = [&](CheckedFile& file) {
    file(for_writing(request));
    file.end_section();
    write(file);
    file.end_section();
    return true;
  };
  files_.store(name_for(request, "partial"), write_all, stop);
}

bool OrbitCache::load_progress(const ReferenceRequest& request, const Transfer& read,
                               const std::stop_token& stop) const {
  const auto read_all = [&](CheckedFile& file) {
    ReferenceRequest stored;
    file(stored);
    file.end_section();
    if (stored != request) return false;
    read(file);
    file.end_section();
    return true;
  };
  return files_.load(name_for(request, "partial"), read_all, stop);
}

void OrbitCache::drop_progress(const ReferenceRequest& request) const {
  files_.remove(name_for(request, "partial"));
}

}  // namespace mandelscope
