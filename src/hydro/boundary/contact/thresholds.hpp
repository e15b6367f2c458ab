// The numbers of contact. A face's size is its longest edge, and its thickness is that of its cell.
#pragma once

namespace rankine::contact {

/// The search is repeated before any face has moved by this share of its size. One step may not
/// take it farther either, relative to the others.
inline constexpr double most_travel = 0.5;
/// So two faces are linked if they are within this share of the sum of their sizes. The rest is for
/// the half step by which an impulse looks ahead.
inline constexpr double reach = 0.75;
/// While no faces are linked, their motion is measured once in this many cycles, since that makes
/// the host wait. A surface that a shock sets off meanwhile stays within the reach.
inline constexpr int cycles_between_looks = 4;
/// A face that has been crushed keeps this share of its first size, or it would stop the run.
inline constexpr double least_size = 0.25;

/// A node can meet a face only if the cosine between their normals is below this. The corner of a
/// cube has −0.58 against a plane, and the two sides of a right-angled groove have zero.
inline constexpr double opposed = -0.3;
/// A face reaches this share of its width past its edges, so that no node slips between two faces,
/// or off the rim of a body as wide as its own.
inline constexpr double margin = 0.02;
/// With those margins, the most warped face reaches under this many radii from its centre.
inline constexpr double widest_face = 1.1;
static_assert((1 + 2 * margin) * (1 + 2 * margin) < widest_face);
/// A node that is deeper behind a face than this share of its thickness is on the body's far side.
inline constexpr double deepest_pair = 0.45;
/// The run ends before a node that has met a face gets as deep as that.
inline constexpr double deepest_overlap = 0.3;
/// Directions whose cosine is above this count as one: those of two faces, or of a face and a wall.
inline constexpr double same_direction = 0.7;

/// A surface is smooth at a node whose normal is within 20° of its faces', as a wall is by default.
inline constexpr double smooth_surface = 0.94;
/// A face bulges by at most this share of its thickness, so that a node on it is never deep.
inline constexpr double most_bulge = 0.1;

/// A fluid's face lies along another face if the cosine between their normals is below this.
inline constexpr double alongside = -0.9;
/// Some pairs are only a last resort, and would unsettle the others: a solid's node in a fluid,
/// whose own nodes slide on the solid, and the middle of an edge. They act only this share of a
/// cell deep.
inline constexpr double slack = 0.05;

/// The nodes of a fluid's face reach a body if the face spans less than this angle of it, in
/// radians.
inline constexpr double longest_chord = 0.9;

/// The cells learn of an impact only in the step after it, and cold ones set no limit of their own.
/// So in a step, two linked faces may close in by this share of the thinner of their cells.
inline constexpr double most_closing = 0.1;

/// With less than this share of its nodes free to give way, a pair would need a ruinous impulse.
inline constexpr double least_freedom = 0.1;

/// An overlap is undone at the pace of the longest recent step, or a short one, such as the last,
/// would throw the nodes apart. That memory fades by this factor in each step.
inline constexpr double fading_of_usual_step = 0.99;

/// The sweeps of Jacobi's method in a step. One is exact for a flat impact, and the next step takes
/// up what these leave.
inline constexpr int sweeps = 4;

}  // namespace rankine::contact
