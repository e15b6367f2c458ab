// Functions that each read one section of a deck into the Deck.
#pragma once

#include "io/deck/deck.hpp"
#include "io/deck/value.hpp"

namespace rankine {

void read_mesh(const Value& mesh, const std::filesystem::path& folder, Deck& deck);
void read_materials(const Value& materials, Problem& problem);
void read_boundaries(const Value& boundaries, Deck& deck);
void read_problem(const Value& root, Deck& deck);
void read_gauges(const Value& section, Deck& deck);
/// Tables that are there already are kept, and their files are not read.
void read_tables(const Value& section, const std::filesystem::path& folder, Tables& tables);
GroupName read_group_name(const Value& value);
void read_verification(const Value& verify, Deck& deck);

/// Reads a list with one formula per axis, each in the given variables. A missing z is zero.
std::function<Point(const Point&)> read_vector(const Value& list, const std::string& variables,
                                               Deck& deck);

inline Point read_point(const Value& list, Deck& deck) { return read_vector(list, "", deck)({}); }

/// Returns the material that an entry names. The name is optional if the deck has only one
/// material.
MaterialId read_material_name(const Value& entry, const Problem& problem);

}  // namespace rankine
