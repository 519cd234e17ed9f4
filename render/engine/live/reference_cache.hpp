#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "render/reference/build_reference.hpp"
#include "render/time.hpp"

namespace mandelscope {

/// Builds references on threads of their own, and keeps the last few.
class ReferenceCache {
 public:
  /// `wake` is called from a building thread when it is done.
  explicit ReferenceCache(std::function<void()> wake);
  ReferenceCache(const ReferenceCache&) = delete;
  ReferenceCache& operator=(const ReferenceCache&) = delete;
  ~ReferenceCache();

  /// For the references that are begun from now on.
  void use(ReferenceSources sources) { sources_ = std::move(sources); }

  /// A reference that serves `wanted`, if there is one within `patience`. If none is at hand or on its way,
  /// `to_build` is begun, and takes the place of the last one begun here. One that was on its way already
  /// gets half the patience, and none once that has been long.
  std::shared_ptr<const Reference> obtain(const ReferenceRequest& wanted, const ReferenceRequest& to_build,
                                          Milliseconds patience);
  /// The same for a view still to come, without disturbing the present one.
  void anticipate(const ReferenceRequest& wanted, const ReferenceRequest& to_build);
  void cancel();

  /// How far the reference that `obtain` waits for has got, in a few words.
  std::optional<std::string> progress() const;

 private:
  class Build;

  std::shared_ptr<const Reference> find(const ReferenceRequest& wanted);

  std::function<void()> wake_;
  ReferenceSources sources_;
  std::deque<std::shared_ptr<const Reference>> kept_;  ///< The last used first.
  std::unique_ptr<Build> needed_;
  std::unique_ptr<Build> ahead_;
};

}  // namespace mandelscope
