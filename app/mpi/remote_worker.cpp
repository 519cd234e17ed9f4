#include "app/mpi/remote_worker.hpp"

#include <fmt/core.h>

#include "app/jobs/device_worker.hpp"
#include "app/jobs/tile_planes.hpp"
#include "app/mpi/briefing.hpp"

namespace mandelscope {
namespace {

enum class Order { info, tile, frame, leave };

Parcel parcel_of(const auto&... values) {
  Parcel parcel;
  parcel.put(values...);
  return parcel;
}

/// The ranks of a machine take its devices in turn.
std::unique_ptr<Worker> open_worker(const World& world, DeviceChoice choice, const Notify& notify) {
  if (choice.list.empty()) choice.list = "all";
  const Devices devices = find_devices(choice);
  if (!devices.fallback_reason.empty() && world.place_on_node() == 0) notify(devices.fallback_reason);
  return std::make_unique<DeviceWorker>(devices.chosen[world.place_on_node() % devices.chosen.size()],
                                        devices.spare(), notify);
}

Parcel carry_out(Order order, Parcel& details, Worker& worker, const Still& still, const Progress& progress) {
  if (order == Order::tile) {
    Rect rect;
    Channels channels;
    details.take(rect, channels);
    return pack(worker.tile(still, rect, channels, progress));
  }
  if (order == Order::frame) {
    Course course;
    int index = 0;
    details.take(course, index);
    const std::span<const std::uint8_t> pixels = worker.frame(still, course, index, progress);
    return Parcel({reinterpret_cast<const char*>(pixels.data()), pixels.size()});
  }
  const BackendInfo info = worker.info();
  return parcel_of(info.backend, info.device, info.fast_doubles);
}

}  // namespace

BackendInfo RemoteWorker::info() {
  BackendInfo info{};
  ask(parcel_of(Order::info), {}).take(info.backend, info.device, info.fast_doubles);
  return info;
}

Tile RemoteWorker::tile(const Still& /*still*/, Rect rect, Channels channels, const Progress& progress) {
  return unpack_tile(ask(parcel_of(Order::tile, rect, channels), progress.stop));
}

std::span<const std::uint8_t> RemoteWorker::frame(const Still& /*dive*/, const Course& course, int index,
                                                  const Progress& progress) {
  frame_ = ask(parcel_of(Order::frame, course, index), progress.stop).release();
  return {reinterpret_cast<const std::uint8_t*>(frame_.data()), frame_.size()};
}

void RemoteWorker::dismiss() { world_.send(rank_, parcel_of(Order::leave)); }

// An answer is two messages: the text of a failure, empty if there was none, and the result.
Parcel RemoteWorker::ask(const Parcel& order, const std::stop_token& stop) {
  busy_ = true;
  world_.send(rank_, order);
  const Parcel failure = world_.receive(rank_, stop);
  Parcel result = world_.receive(rank_, stop);
  busy_ = false;
  if (!failure.bytes().empty()) throw DeviceError(fmt::format("rank {}: {}", rank_, failure.bytes()));
  return result;
}

void serve(const World& world, const std::stop_token& stop, const Notify& notify) {
  Parcel told = world.broadcast({}, stop);
  if (told.bytes().empty()) return;
  const Briefing briefing = unpack_briefing(std::move(told));
  std::unique_ptr<Worker> worker;
  while (true) {
    Parcel details = world.receive(0, stop);
    Order order = Order::leave;
    details.take(order);
    if (order == Order::leave) return;
    Parcel failure;
    Parcel result;
    try {
      if (!worker) worker = open_worker(world, briefing.devices, notify);
      result = carry_out(order, details, *worker, briefing.still, {stop});
    } catch (const std::exception& error) {
      failure = Parcel(error.what());
    }
    world.send(0, failure);
    world.send(0, result);
  }
}

}  // namespace mandelscope
