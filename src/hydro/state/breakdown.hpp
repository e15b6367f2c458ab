#pragma once

#include "comm/together.hpp"
#include "hydro/state/worst_cell.hpp"

namespace rankine {

struct CycleAndTime {
  GlobalId cycle;
  double time;
};

/// An error that ends a run whose last state is still worth inspecting. Every rank throws the same
/// one.
class Breakdown : public SharedError {
 public:
  Breakdown(const Error& error, const char* cause, const WorstCell& cell = {})
      : SharedError(error), cause_(cause), cell_(cell) {}

  /// A one-word cause for scripts to read. docs/running.md lists the causes.
  const char* cause() const { return cause_; }
  const WorstCell& cell() const { return cell_; }

 private:
  const char* cause_;
  WorstCell cell_;
};

/// Reports that a boundary's formula could not be evaluated. The failure still counts as bad input.
inline Breakdown formula_failure(const Error& error) { return {error, "formula"}; }

}  // namespace rankine
