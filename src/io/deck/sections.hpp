// The readers of a deck's parts, each of which adds to the Deck.
#pragma once

#include "io/deck/deck.hpp"
#include "io/deck/value.hpp"

namespace rankine {

void read_mesh(const Value& mesh, const std::filesystem::path& folder, Deck& deck);
void read_problem(const Value& root, Deck& deck);
void read_verification(const Value& verify, Deck& deck);

/// Formulas in these variables, one for each axis. A missing z is zero.
std::function<Point(const Point&)> read_vector(const Value& list, const std::string& variables,
                                               Deck& deck);

inline Point read_point(const Value& list, Deck& deck) { return read_vector(list, "", deck)({}); }

/// The material that an entry names. Where there is only one, it may be left out.
MaterialId read_material_name(const Value& entry, const Problem& problem);

}  // namespace rankine
