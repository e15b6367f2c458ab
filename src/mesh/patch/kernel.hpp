// What a kernel must provide for `patch_pass`, and what it is given. See docs/fused_cycle.md.
#pragma once

#include <array>
#include <concepts>

#include "accel/real4.hpp"
#include "mesh/field.hpp"

namespace rankine {

/// The cells on which one call of a kernel works: one cell on a GPU, and a cell in each vector lane
/// on a CPU. `Number` holds one value for each of them.
template <class Cells, class Number = typename Cells::Number>
concept PatchCells = requires(Cells& cells, const FieldView<Cell, Real>& field,
                              const Number& number, const Vector4<Number>& term, Real* cache) {
  // These read and write the cells' own values.
  { cells.load(field) } -> std::same_as<Number>;
  cells.store(field, number);

  // `corner_inputs<Count>(first)[k][n]` is input `first + n` of the node at corner k.
  { cells.template corner_inputs<1>(0)[0][0] } -> std::convertible_to<Number>;
  // Call this before reading an input for a second time. It frees the registers that held it.
  cells.release_inputs();

  // This adds a term to the sum at corner k's node. Call it once for every corner.
  cells.add_at_corner(0, term);

  // These keep numbers for each cell until a later pass, in the order that suits the hardware.
  cells.write_cache(cache, std::array<Number, 1>{number});
  { cells.template read_cache<1>(cache)[0] } -> std::convertible_to<Number>;

  // In `read_cells`, these name what is to be read later, so that a GPU starts to fetch it.
  cells.expect(field);
  cells.template expect_cache<1>(cache);
};

/// A kernel over patches. It is written once, as a template on the type of its cells.
template <class Kernel, class Cells>
concept PatchKernel = PatchCells<Cells> && requires(const Kernel& kernel, Node node, Cells& cells) {
  // A cell has this many corners: 4 or 8.
  { Kernel::corners } -> std::convertible_to<int>;
  // If this is false, the pass discards the corners' terms and the kernel's result.
  { Kernel::sums_at_nodes } -> std::convertible_to<bool>;

  // This returns an array that starts with the `node_inputs` numbers that cells need of a node. It
  // is called in each patch that uses the node, and must write nothing.
  { kernel.read_node(node)[Kernel::node_inputs - 1] } -> std::convertible_to<Real>;
  // On a CPU, this asks the cache for what `read_node` will read in the next patch.
  kernel.prefetch_node(node);
  // This gets that array exactly once for each node in a pass over all patches. It must not write
  // anything that `read_node` reads, since other patches may be reading it.
  kernel.update_node(node, kernel.read_node(node));

  // `read_cells` returns what the cells need of their own fields, and writes nothing either. The
  // call operator then computes them. Its result is not negative, and the pass keeps the maximum.
  { kernel(cells, kernel.read_cells(cells)) } -> std::same_as<typename Cells::Number>;
};

}  // namespace rankine
