// What the writer and the reader of checkpoints must agree on.
#pragma once

#include <nlohmann/json.hpp>

#include "io/checkpoint/checkpoint.hpp"

namespace rankine {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(DumpEntry, number, time, fractions, has_groups,
                                                has_node_groups)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(OutputRecord, initial_energy, largest_energy, dumps,
                                                history_rows, gauge_rows, has_closing_gauge_row)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point, x, y, z)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Labels, cells, faces, nodes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SurfaceChecks, measured_cycle, measured_time,
                                                travel, speed, closing_rate, usual_step)
NLOHMANN_JSON_SERIALIZE_ENUM(MeshStage, {{MeshStage::lagrangian, "lagrangian"},
                                         {MeshStage::smoothed, "smoothed"},
                                         {MeshStage::eulerian, "eulerian"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RemapInterval, cycle, time, steps, impulses, forces)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Progress, cycle, time, last_dt, next_dt,
                                                boundary_work, source_work, stage, remaps,
                                                return_cycle, is_returning, remap_cycle,
                                                swept_share, unmeasured_time, sweep_rate, surface,
                                                crossed_checks, gauges, gauge_offsets,
                                                gauge_interval)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CheckpointHeader, deck, progress, ledger, dimension,
                                                cells, nodes, outer_faces, labels, translations,
                                                tables)

inline std::string dataset_of(const char* field_name) { return std::string("state/") + field_name; }

}  // namespace rankine
