#include "io/run/summary.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "io/file_record.hpp"

namespace rankine {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const Point& point) { return {point.x, point.y, point.z}; }

Json json_of(const Execution& execution, Kernels kernels, bool gpu_aware_mpi) {
  return {{"backend", name_of(execution.backend)},
          {"kernels", is_fused(kernels) ? "fused" : "plain"},
          {"forces", kernels == Kernels::fused ? "recomputed" : "stored"},
          {"assembly", kernels == Kernels::plain_atomic ? "atomic" : "gather"},
          {"patch_cells", execution.patch_cells},
          {"gpu_aware_mpi", gpu_aware_mpi}};
}

}  // namespace

void write_summary(const std::filesystem::path& path, const Deck& deck, const Summary& summary) {
  Json json{{"name", deck.name},
            {"status", summary.status},
            {"cells", summary.cells},
            {"nodes", summary.nodes},
            {"dimension", summary.dimension},
            {"ranks", summary.ranks},
            {"threads", summary.threads},
            {"backend", name_of(deck.execution.backend)},
            {"emulated", summary.emulated},
            {"precision", precision_name},
            {"execution", json_of(deck.execution, summary.kernels_used, summary.gpu_aware_mpi)},
            {"cycles", summary.cycles},
            {"remaps", summary.remaps},
            {"tangled_cells", summary.tangled_cells},
            {"time", summary.time},
            {"mass", summary.totals.mass},
            {"volume", summary.volume},
            {"total_energy", summary.totals.energy()},
            {"energy_drift", summary.energy_drift},
            {"state_hash", fmt::format("{:016x}", summary.state_hash)},
            {"wall_seconds", summary.wall_seconds},
            {"setup_seconds", summary.setup_seconds},
            {"loop_seconds", summary.loop_seconds},
            {"output_seconds", summary.output_seconds},
            {"zone_cycles_per_second", summary.zone_cycles_per_second},
            {"peak_bytes_per_rank",
             {{"host", std::llround(summary.peak_host_bytes)},
              {"device", std::llround(summary.peak_device_bytes)}}},
            {"platform", summary.platform}};
  for (const auto& [name, seconds] : summary.phases) json["phases"][name] = seconds;
  if (!deck.mesh.box) json["mesh_file"] = deck.mesh.file.string();
  if (const auto& breakdown = summary.breakdown) {
    json["breakdown"] = {{"cause", breakdown->cause()}, {"message", breakdown->what()}};
    if (breakdown->cell().found()) {
      json["breakdown"]["cell_id"] = breakdown->cell().cell_id;
      json["breakdown"]["position"] = json_of(breakdown->cell().position);
    }
  }
  for (const KernelTimes& kernel : summary.kernels) {
    json["kernels"].push_back({{"name", kernel.name},
                               {"calls", kernel.calls},
                               {"seconds", kernel.seconds},
                               {"mean_seconds", kernel.mean_seconds},
                               {"least_seconds", kernel.least_seconds},
                               {"bytes", std::llround(kernel.bytes)},
                               {"flops", kernel.flops}});
  }
  if (!summary.kernels.empty()) {
    json["triad_bytes_per_second"] = summary.triad_bytes_per_second;
    json["peak_flops_per_second"] = summary.peak_flops_per_second;
  }
  if (deck.verification) {
    json["errors"] = summary.errors;
    json["limits"] = deck.verification->limits;
    if (summary.reached_end_time() && !deck.verification->limits.empty())
      json["verified"] = summary.exceeded.empty();
  }
  if (const auto& frame = summary.frame) {
    json["exact_frame"] = {{"dimension", frame->dimension},
                           {"centre", json_of(frame->centre)},
                           {"axis", json_of(frame->axis)},
                           {"mirrored", frame->mirrored}};
  }
  write_output(path, json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace rankine
