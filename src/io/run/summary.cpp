#include "io/run/summary.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/file_record.hpp"

namespace rankine {

static Json json_of(const Point& point) { return {point.x, point.y, point.z}; }

Json json_of(const Execution& execution, Kernels kernels_used, bool gpu_aware_mpi) {
  const Tuning& tuning = execution.tuning;
  return {
      {"backend", name_of(execution.backend)},
      {"kernels", is_fused(kernels_used) ? "fused" : "plain"},
      {"forces", kernels_used == Kernels::fused ? "recomputed" : "stored"},
      {"assembly", kernels_used == Kernels::plain_atomic ? "atomic" : "gather"},
      {"patch_cells", execution.patch_cells},
      {"gpu_aware_mpi", gpu_aware_mpi},
      {"ordering", std::array{"hilbert", "input", "random"}[static_cast<int>(execution.ordering)]},
      {"memory",
       std::array{"host", "pinned", "device", "managed"}[static_cast<int>(tuning.memory)]},
      {"block_size", tuning.block_size > 0 ? Json(tuning.block_size) : Json()},
      {"overlap", tuning.overlap},
      {"reductions", tuning.atomic_reductions ? "atomic" : "tree"}};
}

Json json_of(const LoopProfile& profile) {
  Json kernels = Json::array();
  for (const KernelTimes& kernel : profile.kernels) {
    kernels.push_back({{"name", kernel.name},
                       {"calls", kernel.calls},
                       {"seconds", kernel.seconds},
                       {"mean_seconds", kernel.mean_seconds},
                       {"least_seconds", kernel.least_seconds},
                       {"bytes", std::llround(kernel.bytes)},
                       {"flops", kernel.flops},
                       {"messages", kernel.messages}});
  }
  return {{"kernels", kernels},
          {"cycle_seconds", profile.cycle_seconds},
          {"triad_bytes_per_second", profile.triad_bytes_per_second},
          {"peak_flops_per_second", profile.peak_flops_per_second}};
}

Json json_of(const std::optional<EnergyUsed>& energy) {
  if (!energy) return nullptr;
  return {{"joules", energy->joules},
          {"zone_cycles_per_joule", energy->zone_cycles_per_joule},
          {"source", energy->source}};
}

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
            {"energy_used", json_of(summary.energy_used)},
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
  if (summary.profile) json.update(json_of(*summary.profile));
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
