#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "render/io/open.hpp"
#include "render/io/text/settings.hpp"

// A scene as TOML keys and tables, which a film has once for each of its keys.
namespace mandelscope {

/// The comment that says what `kind` of file this is, and the version.
std::string first_lines(std::string_view kind);
/// Refuses a version that this release cannot read.
void check_version(const Settings& settings);

/// `base`, with whatever the settings say in place of its own. Layers are replaced together, and
/// `layers = 1` leaves none above the first.
Entry scene_in(const Settings& settings, Entry base);

/// The lines and tables that make `scene` of `base`, or that say all of it if there is none. The tables'
/// names begin with `prefix`.
std::string scene_changes(const Scene& scene, const Scene* base, std::string_view prefix);

}  // namespace mandelscope
