// The numbers that decide what counts as touching, as zero, or as too slow to follow.
//
// None has a unit: each multiplies an error bound, a size or a time of the scene, so Carom has no
// built-in scale. To change one is to change results: see `engine::revision`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace carom::tolerance {

// ---- Rounding ----

constexpr double epsilon = std::numeric_limits<double>::epsilon();
/// What a short computation may be off by, relative to the sizes that went into it.
constexpr double rounding = 8 * epsilon;
/// What the clock may be off by, relative to its reading: two roundings of a sum.
constexpr double clock_rounding = 2 * epsilon;
/// The same for a driven wall's phase, which is rounded again as it is made from the clock.
constexpr double phase_rounding = 2 * clock_rounding;
/// The angle by which a computed normal may be off. It also bounds a velocity's relative error.
constexpr double normal_rounding = 2 * rounding;
/// A difference of accelerations this much smaller than their sum is none. Contact forces lose
/// more digits than closed forms do.
constexpr double acceleration_rounding = 1e-12;
/// A ball keeps this share of its old error at an event, so that errors fade and do not pile up.
constexpr double error_fade = 0.5;
/// A series has more terms than a parabola, and so this many times its rounding along the way.
constexpr double series_rounding = 3;

// ---- Distances, in error bounds of a position ----

/// This far past the end of a face, a ball is still on it.
constexpr double face_end = 2;
/// Two things this close are at one place. It covers both positions and the test between them.
constexpr double coincident = 4;
/// A ball no larger than this is a point.
constexpr double point_reach = 8;
/// A ball this deep in a wall is taken to have come from the other side.
constexpr double deep = 16;
/// Within this, closed forms leave a touch to the general solver, and indexes list a wall as near.
constexpr double doubtful = 4 * deep;
/// The same for a difference of squares, such as |d|^2 - r^2, over r. A ball no larger than this
/// remembers on which side of a wall it is.
constexpr double doubtful_squared = 2 * doubtful;
/// A ball that has moved this far from a wall can tell its side without memory.
constexpr double departed = deep * deep;
/// An event after a way no longer than this got the ball nowhere.
constexpr double stalled_way = 1e3;
static_assert(face_end < coincident && coincident < point_reach && point_reach < deep);
static_assert(deep < doubtful && doubtful_squared < departed && departed < stalled_way);

// ---- Angles, in radians ----

/// Normals this close are the same one, found from two pieces.
constexpr double same_normal = 1e-9;
/// Two supports whose normals are closer to parallel than this cannot wedge a ball.
constexpr double least_wedge = 1e-7;
/// Faces that meet at a smaller angle continue each other, as the tiles of a floor do.
constexpr double least_corner = 1e-6;
static_assert(normal_rounding < same_normal && same_normal < least_wedge &&
              least_wedge < least_corner);

// ---- Indexes. They must never miss, so each errs widely on the side of listing too much. ----

/// A piece's bounds grow by this part of its coordinates.
constexpr double index_padding = 1e-9;
/// The same for the quick test against an endless line, whose error grows with the distance.
constexpr double line_padding = 1e-8;
/// A drifting wall's place is trusted to this part of the way that it has drifted.
constexpr double drift_padding = 1e-12;
/// A radius counts this much larger when neighbours are listed.
constexpr double radius_padding = 1.001;
/// A squared distance counts this much smaller when neighbours are culled.
constexpr double cull_shrink = 0.9999;
/// A ball leaves a cell only when it is this part of a cell outside, so rounding cannot flip it.
constexpr double cell_overhang = 1e-4;
static_assert(departed * rounding < index_padding && 1 + 4 * cell_overhang < radius_padding);
/// A grid's cell lists a piece within this part of its diagonal from its middle: just over half.
constexpr double cell_reach = 0.501;
/// A walk along a path raises its time by at least this part, so that it cannot stand still.
constexpr double least_advance = 4 * epsilon;

// ---- Pieces, roots and first touches ----

/// What the difference of a flat piece's two ends may be off by, relative to their coordinates.
constexpr double end_rounding = 2 * epsilon;
/// A piece that is tiny for its place is still trusted to this angle, or it would have no normal.
constexpr double most_wobble = 1e-9;
/// Newton's method has converged when its step is this part of the root.
constexpr double root_rounding = 2 * epsilon;
/// It gives way to bisection if a step is more than this part of the one before.
constexpr double least_convergence = 0.7;
/// Bisection alone narrows any bracket of doubles to one number within this many rounds.
constexpr int most_root_rounds = 2200;
/// Fujiwara's bound on the roots is found from exponents alone, and then raised by so many bits.
constexpr int root_bound_bits = 5;
/// Up to this degree a long span is cut to that bound. A longer series has a short span already.
constexpr int most_bounded_degree = 4;
/// A root on a round face is refined until it misses by this many errors, in so many steps.
constexpr double refined_miss = 0.25;
constexpr int most_refinements = 4;
/// A parabola that has not reached a circle in so many steps goes to the general solver.
constexpr int most_tangent_steps = 12;
/// A ball up to this many errors deep in a face has not gone through it.
constexpr double shallow = deep / 2;
/// A hit this many errors past the end of a face is left to the general solver.
constexpr double doubtful_end = 2 * deep;
static_assert(refined_miss < face_end && face_end < shallow && doubtful_end < doubtful);
/// A search gives up this part past its time limit, so that rounding cannot drop a tie...
constexpr double limit_padding = 0x1p-20;
/// ...or, on a flat face, at this many times the limit. There it saves only the test of the ends.
constexpr double flat_limit = 2;
/// Over this angle the series of a sine is exact to rounding, also times a ball's path.
constexpr double window_angle = 0.5;

// ---- Curves ----

/// Where no tolerance is stated, arcs stay within this part of an outline's or a page's size...
constexpr double curve_fit = 1e-6;
/// ...and a curve moves by up to this part to smooth a joint or close a gap. That covers
/// coordinates which an editor has rounded to a tenth of a pixel.
constexpr double curve_joint = 1e-3;
/// A kink of more than this angle is meant, and so is a gap of more than this part of a subpath.
constexpr double most_smoothed_kink = 0.05;
constexpr double most_closing = 1e-2;
/// Points closer than this part of their coordinates are one.
constexpr double same_point = 1e-13;
/// No fit is finer than this part of the coordinates, whose rounding would hide its error.
constexpr double finest_fit = 1e-12;
/// Just under the cosine of half a quarter turn, the most that one conic or biarc spans.
constexpr double least_conic_weight = 0.7;
/// A flatter arc is a segment, since its far centre would blur it by more than it bends.
constexpr double least_bulge = 3e-8;
/// Arcs of one circle are joined up to this bulge, which leaves out a sixteenth of a turn.
constexpr double most_joined_bulge = 10;
/// Past this ratio of its radii, rounding blurs the tips of an ellipse.
constexpr double most_aspect = 1e4;
/// The normals of faces that follow each other on a curve have at least this cosine.
constexpr double neighbouring_normal = 0.9;
/// A scene's ball that starts this near a curve is put on it, or if a tolerance is stated up to
/// `curve_joint`. It may move across it as fast as would make it hop so many times that high.
constexpr double curve_seat = 1e-5;
constexpr double seat_hop = 4;
/// A region follows its arcs by chords, to this part of its size.
constexpr double region_fit = 1e-5;
static_assert(same_point < finest_fit && finest_fit < curve_fit && curve_fit < curve_joint);

// ---- A ball on its supports ----

/// An approach is a touch if its hop would be at most this many least hops, or errors, high.
constexpr double touch_height = 2;
/// A speed is none if it is this part of that of a fall by the position's error...
constexpr double still_speed = 1e-4;
/// ...and so is one whose hop is about the square of that, as a part of the error.
constexpr double still_hop = 1e-8;
/// A ball that drag or the table slows down stops at this many still speeds, so that it stops
/// before its direction is lost in rounding.
constexpr double rest_speed = 2;
/// A ball this many times faster than that is left to the closed form of its flight.
constexpr double plainly_moving = 1e3;
/// A contact force this much smaller than the sum of all accelerations is none.
constexpr double force_rounding = 1e-13;
/// Two supports whose force directions span less area than this cannot share a load.
constexpr double least_determinant = 1e-9;
/// A mode may start with a condition broken by this part of a zero force. It ends when one is
/// broken by all of it, so the same mode cannot be chosen again at once.
constexpr double mode_slack = 0.5;
/// Each end condition of a trajectory starts at least this part of its tolerance away.
constexpr double guard_start = 0.25;
static_assert(mode_slack + guard_start < 1);
/// A ball this many errors within an arc is not at either of its ends.
constexpr double arc_end = 2 * coincident;
/// The series of a force may be this many times less exact than that of the path.
constexpr double force_series_slack = 1e3;
/// That of the table's force holds for at most this many times speed over acceleration.
constexpr double table_series_span = 1.5;
/// A ball that starts from rest on a table keeps its first heading while the table could take this
/// many still speeds from it. By then its velocity has a direction of its own.
constexpr double first_heading = 1e3;
/// That of a growing |v| in quadratic drag holds for at most this many times that.
constexpr double speed_series_span = 4;
/// Below this share of its terminal speed a ball creeps: its cube is about the rounding.
constexpr double creep_share = 6e-6;
/// A flight's series leaves out no more than this share of its speed...
constexpr double flight_series_tail = 4 * epsilon;
/// ...and lasts at most while drag and turning act for this long, in units of their rate.
constexpr double longest_flight_turn = 1;
/// The span over which a series is exact is found to this factor, and within these bounds.
constexpr double span_factor = 1.125;
constexpr double shortest_span = 1e-300;
constexpr double longest_span = 1e300;

// ---- The solvers of simultaneous impacts ----

/// Impulses are solved to this part of the speed that a contact ignores...
constexpr double impact_accuracy = 0.25;
/// ...or to this part where that speed is a cluster's threshold, which is far above rounding.
constexpr double threshold_accuracy = 1e-6;
/// Contacts that contradict one another by rounding are eased by this many times the contradiction.
constexpr double easing = 2;
/// Rounds of reflection for so many contacts, before the last, inelastic one. The second term
/// bounds the total work.
constexpr std::size_t most_reflections(std::size_t contacts) {
  return std::min(1000 + 4 * contacts, 100 + 100'000'000 / contacts);
}
/// Likewise for the steps of conjugate gradients.
constexpr std::size_t most_gradient_steps(std::size_t contacts) {
  return std::min(100 + 20 * contacts, 200 + 20'000'000 / (contacts + 1));
}
/// Impulses cancel if they give this part of the energy that they would give one by one...
constexpr double cancelling = 1e-14;
/// ...and nothing bounds them if they can grow by the inverse of that.
constexpr double unbounded = 1e14;
/// Impulses that reach zero within this part of one step do so together, which keeps symmetry.
constexpr double same_step = 1e-12;

// ---- Endless bouncing, and events that get nowhere ----

/// A hop lower than this part of the radius ends endless bouncing.
constexpr double least_hop = 1e-10;
/// A ball whose stalls add up to more than this is stepped instead.
constexpr std::uint32_t most_stalls = 1000;
/// An impact after a way shorter than this part of the ball's size is at short range. Inelastic
/// balls that keep hitting there are collapsing.
constexpr double short_range = 1e-2;
/// Such an inelastic impact counts as this many stalls: a collapse shows within about sixty.
constexpr std::uint32_t collapse_stalls = 16;
/// Elastic balls hit at short range in any dense gas. They stall only at this range, as a rattle.
constexpr double rattle_range = 1e-6;
/// A ball at rest stalls if its events are closer than this part of the clock's reading.
constexpr double stalled_wait = 1e-9;
/// The angle by which the reach of a one-way wall's end is narrowed, and that of a joint widened,
/// so that rounding decides neither a level nor an upright touch.
constexpr double one_way_slant = 1e-7;
/// A point has no size of its own, so this part of a wall's piece stands in for it.
constexpr double point_size = 1e-2;
static_assert(least_hop < rattle_range && rattle_range < short_range);

// ---- Simultaneous contacts, in error bounds of the fastest contact's speed ----

/// An impulse carries its error from ball to ball, so an approach this slow is no impact.
constexpr double group_touch_noise = 4;
/// An approach this slow is not even stopped, however exact its own contact is...
constexpr double least_group_noise = 1e-3;
/// ...nor is one under this share of its own error.
constexpr double own_noise = 0.5;
/// The lightest ball of the group is at rest below this speed, and heavier ones in proportion.
constexpr double group_rest_noise = 2;
static_assert(least_group_noise < group_rest_noise && group_rest_noise < group_touch_noise);

// ---- Crushes. An elastic ball before a piston is hit without end, so one is called early. ----

/// When the room left is this part of the ball's diameter...
constexpr double least_room = 1e-4;
/// ...or will be gone in this part of the time for which the wall has moved.
constexpr double last_moment = 1e-5;
/// A crush that is certain is called with this much room left, in diameters, once halving the room
/// would take so many impacts. A wall that shakes or turns must close it within this angle.
constexpr double runaway_room = 1e-2;
constexpr double runaway_impacts = 4000;
constexpr double runaway_turn = 0.01;
/// A game drives a wall anew in each frame, so there is no telling whether it will go on. It also
/// crushes if the way to its goal would take this many impacts, which outlast a frame.
constexpr double impacts_of_a_drive = 50'000;
/// The search for what holds the ball goes no farther than this many rooms, plus this part of the
/// moving piece, so that a fast wall does not survey the whole scene at each impact.
constexpr double crush_survey_rooms = 100;
constexpr double crush_survey_piece = 1e-3;
/// The crush of growing balls is proved for at most so many gaps. More are judged by their
/// pressure.
constexpr std::size_t most_growth_gaps = 64;
/// They have jammed at this pressure over an ideal gas's, which leaves 0.02% of their area to go...
constexpr double jammed_pressure = 1e4;
/// ...or from twice this one, which leaves 1%, once halving the room takes each ball so many
/// impacts.
constexpr double tight_pressure = 100;
constexpr double jam_impacts = 5e4;
/// A pressure is a mean over so many impacts for each ball, or over this many times the root of the
/// number of balls, in which a heap that nothing holds has flown apart.
constexpr double jam_window = 50;
constexpr double jam_crossings = 5;
/// A cold pile bears its weight at any pressure over an ideal gas's. A jam must be far above that.
constexpr double jam_over_weight = 10;
/// Walls that close in at less than this part of their speed only slide past each other.
constexpr double least_squeeze = 1e-7;
/// If spreading leaves overlaps no deeper than this part of a radius, the balls may still just fit.
constexpr double tight_fit = 1e-3;
/// A ball that does not fit inside a ring overlaps it by at least this part of its radius, so that
/// it is pushed or crushed however near the fit.
constexpr double misfit_overlap = 0.01;

// ---- Overlap in clusters, as parts of its limit: `max_overlap` times the smaller ball's size ----

/// The steps and speeds below are for this `max_overlap`, and go with its square root.
constexpr double default_overlap = 0.01;
/// Up to this, overlap is left alone, since undoing it would add energy.
constexpr double resting_overlap = 0.25;
/// A step undoes this share of what is deeper, as far as this share of its losses pays for that.
constexpr double relief_share = 0.2;
constexpr double relief_budget = 0.5;
/// Past this it may also be paid for by contacts that are shallower.
constexpr double worrying_overlap = 0.55;
/// A step ends early rather than take an overlap past this...
constexpr double usual_overlap = 0.8;
/// ...and no overlap is meant to pass this, which leaves a margin for rounding.
constexpr double worst_overlap = 0.97;
/// Between the two, a step may use this share of the room that is left.
constexpr double last_growth = 0.2;
/// A step does not start from the forces of one that was shorter than this part of it.
constexpr double fleeting_step = 1e-7;
/// Any step may sink this much, so that it has some length.
constexpr double least_cut = 1e-4;
/// Sweeps stop once no contact sinks by more than this share of its room.
constexpr double overlap_growth = 0.38;
/// Forces are scaled down only while no contact sinks by more than this share of its room.
constexpr double room_for_cuts = 0.9;
/// A step undoes this share of what is past `worst_overlap`, whatever energy that takes.
constexpr double forced_relief = 0.25;
/// It undoes no more than this in all, so that no ball is flung out.
constexpr double most_relief = 0.5;
/// A straight step bulges into a turning wall by no more than this.
constexpr double most_bulge = 0.2;
/// A ball that has been stepped is not pushed out for an overlap up to this...
constexpr double inherited_overlap = 2;
/// ...nor does it pass through a one-way wall that it has sunk into by this many times as much.
constexpr double one_way_overlap = 1.5;
/// Balls this near are in one island even at rest.
constexpr double cluster_gap = 2;
static_assert(resting_overlap < worrying_overlap && worrying_overlap < usual_overlap &&
              usual_overlap < worst_overlap && worst_overlap < inherited_overlap);
/// In sizes: overlap under this holds no ball in its cluster, and a gap under it is none.
constexpr double trifling_overlap = 1e-6;
/// In sizes: a stepped point keeps this far from walls, so that it has a side.
constexpr double point_skin = 0.02;

// ---- An island's step. A fall is the time in which the forces move a typical ball by its size.

/// Up to this many balls are solved nearly to rounding, so that symmetry and order do not suffer.
constexpr std::size_t small_island = 16;
/// A step lasts this part of a fall, in which no ball goes farther than this part of a size...
constexpr double step_per_fall = 0.05;
constexpr double most_travel = 0.4;
/// ...or these, in a large island that loses energy anyway.
constexpr double long_step_per_fall = 0.1;
constexpr double long_travel = 0.8;
/// An island is springy if its contacts lose at most this on average: 1 - restitution, plus the
/// coefficients of friction and rolling resistance. Above it they damp more than the steps do.
constexpr double springy_loss = 0.02;
/// Its steps are shorter. A slow rebound takes one step, midway through which the ball stands still
/// and its kinetic energy is missing; that error goes with the square of the step.
constexpr double springy_step_per_fall = 0.025;
/// Whatever `max_overlap` allows, no ball goes more sizes than this.
constexpr double farthest_travel = 2;
/// An island as a whole goes no more sizes than this, which bounds the search for walls.
constexpr double most_drift = 32;
/// No wall turns or swings through more than this angle, nor does drag take more than this share...
constexpr double most_turn = 0.15;
/// ...unless it would shorten the step to less than this part. The step is stable for any drag.
constexpr double least_drag_step = 0.125;
/// The same for the angle by which lift or a magnetic field turns a velocity. A step that is cut
/// short ends on the chord of that turn, and so loses up to a quarter of its square in energy.
constexpr double most_steering = 0.02;
constexpr double least_steering_step = 1.0 / 256;
/// In a small island, lift and the contact forces are found in turn at most so often.
constexpr int steering_rounds = 4;
/// A step spans at least this many ticks of the clock, so that its length is more than rounding.
constexpr double least_step = 16 * epsilon;
/// A shaken wall's present speed may be near 0; this share of its peak covers a step's change.
constexpr double shake_speedup = 0.2;
static_assert(most_turn < shake_speedup && step_per_fall < long_step_per_fall);
/// A point with no wall and no ball to take a size from is this many of its errors large.
constexpr double lone_point_errors = 1e6;
/// Sizes and ways stay within this and its inverse, so that their products are finite.
constexpr double boundless = 1e100;

// ---- Listing an island's constraints. These only tune the cost. ----

/// A ball's margin counts its speed by this factor, and is at least this share of the travel.
constexpr double reach_speedup = 1.1;
constexpr double shared_margin = 0.2;
/// Walls are listed for this many travels, since an impact may speed a ball up.
constexpr double wall_travels = 1.25;
/// Margins are widened this many times in a step. After that it ends early.
constexpr std::size_t most_widenings = 3;
/// A cell is this many radii wide, with their margins.
constexpr double island_cell = 2.1;
/// A way shorter than this part of the reach does not turn a contact's normal.
constexpr double short_way = 0.02;
/// A gap wider than this share of the travel bore no force in the last step.
constexpr double warm_gap = 0.25;

// ---- The impacts of a step ----

/// An approach is an impact if it is faster than the forces make it in this many steps. A slower
/// one is a resting contact that the last step left closing.
constexpr double impact_steps = 3;
/// The same for a springy island, where the forces turn a slow approach round without loss. It is
/// lower, because a step that ends early leaves such a rebound half done.
constexpr double elastic_impact_steps = 0.25;
/// In a small island, so is one slower than this many sizes in a step.
constexpr double least_impact = 1e-6;
/// Rounds of reflection go on while the product of their restitutions is above this...
constexpr double least_survival = 0.01;
/// ...up to this many in a small island, and this many impacts among so many constraints in a
/// large.
constexpr std::size_t small_island_reflections = 200;
constexpr std::size_t most_step_impacts(std::size_t constraints) { return 1000 + 50 * constraints; }
/// So many of them make a unit of `AdvanceOptions::max_work`.
constexpr std::size_t impacts_per_work = 8;

// ---- The forces of a step ----

/// A small island's sweeps end when no speed changes by this part of a size in a step.
constexpr double fine_sweep = 1e-11;
/// They are no more than this.
constexpr int most_fine_sweeps = 500;
/// A large one's end when all but one contact in so many change by less than their
/// tolerance, which for them is at least this part of a typical limit of overlap in a step.
constexpr std::size_t straggler_share = 120;
constexpr double finest_wide_sweep = 0.03;
/// The momentum of the k-th sweep in a run. It starts higher than Nesterov's (k - 1) / (k + 2),
/// since runs are short, and rises more slowly, since friction chatters under a high one.
constexpr double sweep_momentum(int k) { return (k + 9.0) / (k + 16.0); }
/// Forces that would have to shrink by more than this share to do no positive work are scaled down
/// and swept again, at most so many times.
constexpr double worst_overshoot = 0.02;
constexpr int most_rescalings = 3;
/// Nothing damps what sweeps leave in a springy island, so its tolerance is this part.
constexpr double springy_sweep = 1e-4;
/// They are no fewer than this, so that a quiet pile converges from step to step, and no more.
constexpr int fewest_sweeps = 10;
constexpr int most_sweeps = 300;
/// The stragglers and those around them are then solved on their own, if they are no more than one
/// in so many, in at most so many sweeps.
constexpr std::size_t local_share = 3;
constexpr int most_local_sweeps = 30;
/// Their sweeps end at this share of the tolerance.
constexpr double local_sweep_share = 0.8;
/// There are at most so many such rounds.
constexpr int most_rounds = 10;
/// Of them, at most so many sweep the whole island again.
constexpr int most_repeats = 2;
/// Sweeps are at least this times the square root of the way that the largest force would move its
/// balls in a step, in limits of overlap; see `StepForces::set_targets`.
constexpr double sweeps_per_load = 0.7;
/// That is at most this, and so many times as many may be taken.
constexpr int most_load_sweeps = 4000;
constexpr int load_patience = 2;
/// An open contact is swept from the start if the step would close this share of its gap, or come
/// within so many limits of overlap of doing so.
constexpr double swept_share = 0.7;
constexpr double swept_gap = 2;
/// Friction counts as at most this, and one contact's mass as at most this many times another's, so
/// that products stay finite in single precision.
constexpr double most_friction = 1e6;
constexpr double most_relative_mass = 1e12;
/// To do no work, a lossless island's forces are raised by at most this share.
constexpr double most_scaling = 0.1;
/// If overlap would cut a step to less than this share, normal forces are added that prevent it.
/// A step that has no room is tried so many times at that share.
constexpr double least_share_of_step = 0.25;
constexpr int jam_tries = 2;
/// If those forces are not found either, while walls push with this many times the balls' weight,
/// there is no room.
constexpr double squeezing_weights = 100;
/// A point is pinched when two walls have left it this much of its skin, and the cosine between
/// their normals is this near to -1.
constexpr double pinched_skin = 0.01 * point_skin;
constexpr double pinched_cosine = 1e-8;

// ---- Newton's method for those forces ----

/// It takes over from sweeps that would lift the island by this part of the limit on overlap.
constexpr double most_gain = 1e-2;
/// It may cost as much as this many sweeps.
constexpr std::size_t newton_sweeps = 2000;
/// A factorisation may take this many products for each body: those of an island some 15 wide.
constexpr std::size_t most_products_per_body = 4000;
/// A row is as stiff as this many of the heaviest body, which is how fast the rounds converge, but
/// no stiffer than so many of the lightest, whose mass must not be lost in rounding.
constexpr double newton_stiffness = 1e4;
constexpr double most_stiffness = 1e12;
/// The bounds of friction follow the normal forces for so many rounds, and may shrink for as many.
constexpr int newton_rounds = 6;
/// A round has at most so many steps, and the length of each is found to this part in so many
/// tries.
constexpr int most_newton_steps = 50;
constexpr double stride_accuracy = 1e-6;
constexpr int most_stride_rounds = 60;
/// Forces are a solution if no gap closes by more than this part of the limit beyond what it may.
constexpr double newton_shortfall = 1e-2;

// ---- The lanes. Each margin is wider than a tolerance of the engine, so that a run which stays
// outside all of them is one that the engine takes by its closed forms. ----

/// In errors of a position.
constexpr double lane_margin = 2 * doubtful_squared;
static_assert(lane_margin > doubtful_squared && lane_margin > doubtful_end);
/// The engine takes a lone impact if the ball leaves at twice the speed of a touch, which is a
/// squared speed of 8 `touch_height` hops times the acceleration. The lanes ask four times that.
constexpr double lane_hop = 32 * touch_height * least_hop;
static_assert(lane_hop > 8 * touch_height * least_hop);
/// An impact after a way shorter than this part of the ball's size might count as a stall.
constexpr double lane_range = 2 * rattle_range;
static_assert(lane_range > rattle_range && lane_range < short_range);
/// Images of a wall are left out if they stay this part of the box's size clear of any ball in it.
constexpr double lane_image_reach = 0.01;
/// The engine looks for a crush within `least_room` diameters, and within twice the way that a wall
/// goes in its `last_moment`. These are in radii, and in ways since the start.
constexpr double lane_crush_room = 2.1 * least_room;
constexpr double lane_crush_moment = 2.1 * last_moment;
static_assert(lane_crush_room > 2 * least_room && lane_crush_moment > 2 * last_moment);
/// A way or a time is trusted to this part of itself.
constexpr double lane_rounding = 1e-12;
static_assert(lane_rounding > lane_margin * rounding);
/// A ball crosses the periodic box's edge at an angle of at least this.
constexpr double lane_least_slope = 1e-9;
/// A path at a face whose squared angle to it is under this may be running along it.
constexpr double lane_graze_squared = 1e-15;
static_assert(lane_least_slope > normal_rounding &&
              lane_graze_squared >
                  (most_wobble + normal_rounding) * (most_wobble + normal_rounding));
/// A lane follows a parabola this part past its time limit.
constexpr double lane_limit_padding = 1e-3;
static_assert(lane_limit_padding > limit_padding);
/// A ball or a curve under this part of the table's scale might count as a point.
constexpr double lane_least_size = 1e-7;
static_assert(lane_least_size > point_reach * lane_margin * rounding);
/// Lengths and speeds stay within this and its inverse, so that a product of six is a normal
/// number. A squared speed under the second has lost its meaning.
constexpr double lane_largest = 1e40;
constexpr double lane_least_square = 1e-200;
/// A billiard's margin covers lengths that add up to this many times the table's scale.
constexpr double billiard_way = 8;
/// As a vector turns, its `norm1` changes by at most the root of 2.
constexpr double norm1_swing = 1.5;
static_assert(norm1_swing * norm1_swing > 2);
/// A run with no limit leaves its lane after this many impacts, and any run after this many edges
/// without an impact: well before the engine would call it endless.
constexpr double lane_most_impacts = 1e4;
constexpr std::uint32_t lane_most_crossings = 10'000;

// ---- Placing balls by count ----

/// How far rounding can move a site, relative to its coordinates. Balls may overlap by this much,
/// which the engine takes for a touch.
constexpr double site_rounding = 4 * epsilon;
/// A point keeps this many of those from a wall, so that the engine can tell its side.
constexpr double site_clearance = 1024;
static_assert(site_rounding < rounding && site_clearance * site_rounding > departed * rounding);
/// A random search earns this many tries with each ball placed, and can save up to the second
/// number. It thus ends once under a thousandth of the area is free, with about half of it covered.
constexpr std::int64_t tries_per_ball = 1000;
constexpr std::int64_t most_saved_tries = 200'000;
/// Where sites are blocked a finer lattice is tried, with between these times as many sites...
constexpr double least_lattice_growth = 1.02;
constexpr double most_lattice_growth = 4;
/// ...and up to this many for a count of balls, which bounds the time before a refusal.
constexpr double most_sites(double count) { return 16 * count + 1e6; }

// ---- Who is in a cluster, and for how long ----

/// A large island takes in a ball that will hit it within this many steps, unless that goes more
/// than this many sizes in that time. A faster one keeps its exact events.
constexpr double capture_steps = 1.5;
constexpr double capture_travel = 3;
/// It keeps small parts that have come loose while they are within this many sizes of its bounds.
constexpr double straggler_reach = 4;
/// Steps for which a ball is kept though no ball presses on it: after it came near a cluster,
/// after a ball last pressed on it, after it leant on another or stalled with others, and after it
/// stalled alone. The last is long enough to fall asleep.
constexpr double stay_near = 2;
constexpr double stay_pressed = 4;
constexpr double stay_leaning = 8;
constexpr double stay_stalled = 200;

// ---- Sleep. Speeds are in sizes a fall; the second of each pair is for a large island. ----

/// A ball is quiet while its velocity stays within this of where it was. It must be so for this
/// many falls, and as slow relative to its supports.
constexpr double quiet_speed = 0.003;
constexpr double pile_quiet_speed = 0.02;
constexpr double quiet_falls = 3;
/// The forces on a part that sleeps balance to this share of its weight.
constexpr double quiet_imbalance = 1e-3;
/// Along smooth walls, a speed under this share of a fall's, or a force under this share of the
/// weight, is what the sweeps have left. More than that is kept.
constexpr double least_slide = 1e-9;
/// Its acceleration times the change of its velocity while it was quiet is below this. So a part
/// that steadily gathers speed stays awake, however slowly it does.
constexpr double quiet_trend = 1e-12;
constexpr double pile_quiet_trend = 1e-7;
/// A ball that is woken stays so for this many steps.
constexpr int steps_to_stir = 3;
/// What the solver leaves of a speed or an energy that it has stopped: this part of a size in a
/// step, or of the ball's energy.
constexpr double solver_residue = 1e-9;
static_assert(stay_stalled * step_per_fall > quiet_falls);

}  // namespace carom::tolerance
