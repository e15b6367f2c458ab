// A cell at an interface adds what has come through its sides to what has stayed, material by
// material.
#pragma once

#include "hydro/boundary/open/crossing.hpp"
#include "hydro/remap/fast/momentum.hpp"
#include "hydro/remap/mixed/fluxes.hpp"

namespace rankine::remap {

/// A material with a smaller volume fraction than this is no part of its own. Its mass and its
/// energy stay in the cell's totals.
inline constexpr Real least_fraction = 64 * std::numeric_limits<Real>::epsilon();

/// An amount of one material.
struct Amount {
  Real volume = 0;
  Real mass = 0;
  Real energy = 0;

  RANKINE_FUNCTION void add(const Amount& other, Real factor = 1) {
    volume += factor * other.volume;
    mass += factor * other.mass;
    energy += factor * other.energy;
  }
};

/// Where the cells' new contents come from.
template <Geometry G>
struct Sources {
  Donors<G> donors;
  RecordView fluxes;
  FieldView<Cell, const Real> mass, energy;
  ArrayView<const Crossing> crossings;
};

/// The contents of one cell after the remap.
template <Geometry G>
class NewContents {
 public:
  RANKINE_FUNCTION NewContents(const Sources<G>& sources, Cell cell)
      : sources_(sources), c_(cell.index) {
    const SweepingCell<G, Real> shape = sources.donors.cell(c_);
    volume_ = shape.volume();
    swept_ = swept_volumes(shape);
  }

  /// Calls `visit(material, amount, total)` once for each material that is more than a trace of the
  /// cell, and returns the total.
  template <class Visit>
  RANKINE_FUNCTION Amount for_each_material(const Visit& visit) const {
    for (int start = 0;;) {
      const Sums sums = add_up(start);
      if (sums.least == sums.greatest) {
        visit(sums.least, sums.total, sums.total);
        return sums.total;
      }
      RANKINE_UNROLL
      for (int i = 0; i < materials_at_once; ++i) {
        const Amount& sum = sums.each[i];
        if (sum.volume > least_fraction * sums.total.volume && sum.mass > 0)
          visit(start + i, sum, sums.total);
      }
      if (sums.next > sums.greatest) return sums.total;
      start = sums.next;
    }
  }

 private:
  /// A GPU has the registers for this many sums, so most problems read their sources only once.
  static constexpr int materials_at_once = 3;

  struct Sums {
    Amount total;
    std::array<Amount, materials_at_once> each;
    int least = max_materials;  ///< Of the materials that have a volume.
    int greatest = -1;
    int next = max_materials;  ///< The first material beyond those of `each`.
  };

  /// Adds up all that ends in the cell, and each of the materials from `start`.
  RANKINE_FUNCTION Sums add_up(int start) const {
    Sums sums;
    for_each_source([&](int material, const Amount& amount) {
      sums.total.add(amount);
      RANKINE_UNROLL
      for (int i = 0; i < materials_at_once; ++i) {
        if (material == start + i) sums.each[i].add(amount);
      }
      if (material >= start + materials_at_once) sums.next = lesser(material, sums.next);
      if (!(amount.volume > 0)) return;
      sums.least = lesser(material, sums.least);
      sums.greatest = greater(material, sums.greatest);
    });
    return sums;
  }

  /// Calls `visit(material, amount)` for each amount that ends in the cell.
  template <class Visit>
  RANKINE_FUNCTION void for_each_source(const Visit& visit) const {
    const Donors<G>& donors = sources_.donors;
    const Cell c{c_};
    if (donors.is_pure(c_)) {
      Amount staying{volume_, sources_.mass[c], sources_.mass[c] * sources_.energy[c]};
      RANKINE_UNROLL
      for (int side = 0; side < donors.mesh.sides; ++side) {
        const Real2 flux = sources_.fluxes.array(side)[c_];
        if (flux.first > 0) staying.add({swept_[side], flux.first, flux.second}, -1);
      }
      visit(donors.material(c_), staying);
    }
    for (const MaterialPart& part : donors.mixtures[c]) {
      Real staying = part.volume;
      for (int side = 0; side < donors.mesh.sides; ++side) staying -= part.outflow[side];
      Amount amount = amount_of(part, greater(staying, Real(0)));
      for (int side = 0; side < donors.mesh.sides; ++side)
        amount.add(effect_of_slopes(c_, part, side), -1);
      visit(part.material, amount);
    }
    RANKINE_KEEP_ROLLED
    for (int side = 0; side < donors.mesh.sides; ++side) for_each_arrival(side, visit);
  }

  template <class Visit>
  RANKINE_FUNCTION void for_each_arrival(int side, const Visit& visit) const {
    const Donors<G>& donors = sources_.donors;
    const Index across = donors.mesh.across[side][c_];
    // An index that varies would make a GPU keep this whole object, and the sources, in memory.
    Real entering = 0;
    RANKINE_UNROLL
    for (int s = 0; s < donors.mesh.sides; ++s)
      entering = s == side ? greater(-swept_[s], Real(0)) : entering;
    const Index other = across < 0 ? c_ : cell_of(across);
    const Real2 flux = sources_.fluxes.array(across < 0 ? side : place_in_cell(across))[other];
    const Amount amount = across < 0 ? Amount{entering, -flux.first, -flux.second}
                                     : Amount{entering, flux.first, flux.second};
    if (!(amount.mass > 0)) return;
    if (across <= first_open_side) {
      const int material = sources_.crossings[first_open_side - across].material;
      if (material != Crossing::own_contents) return visit(material, amount);
    }
    if (donors.is_pure(other)) {
      // The two cells round the swept volume differently, and a trace must keep its density.
      const Real plausible =
          amount.mass / donors.records.at(other, DonorRecord<dimension_of<G>>::density);
      return visit(donors.material(other),
                   Amount{entering > Real(1e-4) * volume_ ? entering : plausible, amount.mass,
                          amount.energy});
    }
    for (const MaterialPart& part : donors.mixtures[Cell{other}]) {
      Amount of_part = amount_of(
          part, across < 0 ? part.fraction * entering : part.outflow[place_in_cell(across)]);
      if (across >= 0) of_part.add(effect_of_slopes(other, part, place_in_cell(across)));
      visit(part.material, of_part);
    }
  }

  /// What a part's slopes add to that which it loses through a side of its cell.
  RANKINE_FUNCTION Amount effect_of_slopes(Index cell, const MaterialPart& part, int side) const {
    if (part.material != sources_.donors.material(cell) || !(part.outflow[side] > 0)) return {};
    const Real2 flux = sources_.fluxes.array(side)[cell];
    const Real2 flat = flat_flux(sources_.donors.mixtures[Cell{cell}], side);
    return {0, flux.first - flat.first, flux.second - flat.second};
  }

  RANKINE_FUNCTION static Amount amount_of(const MaterialPart& part, Real volume) {
    const Real mass = part.mass * (volume / part.volume);
    return {volume, mass, mass * part.energy};
  }

  const Sources<G>& sources_;
  Index c_;
  Real volume_;
  SideValues<G> swept_;
};

/// Counts the parts that each cell will have, which is zero for a pure cell.
template <Geometry G>
struct CountParts {
  Sources<G> sources;
  FieldView<Cell, Index> counts;

  RANKINE_FUNCTION void operator()(Cell c) const {
    Index count = 0;
    NewContents<G>(sources, c).for_each_material([&](int, const Amount&, const Amount&) {
      ++count;
    });
    counts[c] = count > 1 ? count : 0;
  }
};

template <Geometry G>
struct GatherParts {
  Sources<G> sources;
  ArrayView<const Eos> equations;
  Mixtures mixtures;  ///< The new ones.
  FieldView<Cell, MaterialId> material;
  FieldView<Cell, Real> mass, energy;
  RecordView acceptors;

  RANKINE_FUNCTION void operator()(Cell c) const {
    const std::span<MaterialPart> parts = mixtures[c];
    Real largest_volume = 0;
    Real thermal = 0;
    std::size_t count = 0;
    const auto take = [&](int index, const Amount& amount, const Amount& all) {
      if (amount.volume > largest_volume) {
        largest_volume = amount.volume;
        material[c] = static_cast<MaterialId>(index);
      }
      thermal += thermal_energy(equations[index].p_inf, amount.energy, amount.volume);
      if (!parts.empty())
        parts[count++] = {amount.volume / all.volume, amount.mass, amount.energy / amount.mass,
                          index, amount.volume};
    };
    const Amount total = NewContents<G>(sources, c).for_each_material(take);
    mass[c] = total.mass;
    energy[c] = total.energy / total.mass;
    acceptors.array(0)[c.index] = {total.mass, thermal};
  }
};

/// Shares a mixed cell's heat among its parts, as its nodes share it among their corners.
template <Geometry G>
struct HeatParts {
  MeshView<G> mesh;
  FieldView<Node, const Real2> heat;
  ArrayView<const Eos> equations;
  Mixtures mixtures;

  RANKINE_FUNCTION void operator()(Cell c) const {
    const auto [per_mass, per_thermal] = heat_from_nodes(mesh, heat, Batch<Real>{{c.index}});
    for (MaterialPart& part : mixtures[c]) {
      const Real thermal =
          thermal_energy(equations[part.material].p_inf, part.mass * part.energy, part.volume);
      part.energy += per_mass + per_thermal * thermal / part.mass;
    }
  }
};

}  // namespace rankine::remap
