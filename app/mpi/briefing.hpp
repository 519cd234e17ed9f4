#pragma once

#include "app/jobs/devices.hpp"
#include "app/jobs/parcel.hpp"
#include "render/engine/still.hpp"

namespace mandelscope {

/// What the leader tells every rank, once. It holds the reference orbit, so no other rank computes one.
struct Briefing {
  DeviceChoice devices;
  Still still;
};

Parcel pack(const Briefing& briefing);
Briefing unpack_briefing(Parcel parcel);

}  // namespace mandelscope
