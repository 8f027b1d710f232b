/* Carom's C API, for C99 and for other languages to bind to. docs/c.md introduces it.
 *
 * Any consistent units. Angles are in radians, anticlockwise with y up. Text is UTF-8.
 *
 * Errors   A call that fails returns a code other than CAROM_OK, and `carom_last_error` says why.
 *          After CAROM_BAD_* the world and the outputs are unchanged. No exception escapes.
 * Sizes    A struct that is passed with its `size`, your sizeof of it, may gain members at its end.
 *          A later library gives those their defaults, and writes no more than `size` bytes. Start
 *          from `carom_default_*`, not from zeros. Other structs never change.
 * Pointers None may be null unless that is stated, or it is to an array of no items. The library
 *          keeps none of yours. What it gives is never null and belongs to the world. It holds
 *          until that function is next called on that world, or the world is destroyed. A name, a
 *          definition or `carom_bodies` is ended only by a call for the same body or kind, or by
 *          an advance after the body's removal.
 * Threads  A world is for one thread at a time. Different worlds, also copies, are independent.
 */
#ifndef CAROM_CAROM_H
#define CAROM_CAROM_H

#include <float.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(CAROM_BUILDING_C)
#define CAROM_API __declspec(dllexport)
#elif defined(_WIN32)
#define CAROM_API __declspec(dllimport)
#elif defined(__GNUC__) && defined(CAROM_BUILDING_C)
#define CAROM_API __attribute__((used, visibility("default")))
#else
#define CAROM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this is C */

/* ---- Basics ---- */

typedef int32_t carom_result;
enum {
  CAROM_OK = 0,
  CAROM_BAD_ARGUMENT = 1, /* a null pointer, a wrong size or an unknown constant */
  CAROM_BAD_ID = 2,       /* it names no body, or one of the wrong kind */
  CAROM_BAD_VALUE = 3,    /* a definition, number, scene or snapshot that cannot be used */
  CAROM_NO_MEMORY = 4,    /* after this and the next, only destroy the world */
  CAROM_INTERNAL = 5
};

/* Such as "0.1.0". */
CAROM_API const char* carom_version(void);
/* Why this thread's last failed call failed. It holds until the next failure. */
CAROM_API const char* carom_last_error(void);
/* The scene key at fault in that call, such as "radius"; empty if there is none. */
CAROM_API const char* carom_last_error_key(void);

typedef int32_t carom_bool; /* 0 is false */

/* The default of an optional number. An optional vector, box or group is absent while all its
 * numbers are unset. */
#define CAROM_UNSET (-DBL_MAX)
/* The default of an optional count. */
#define CAROM_UNLIMITED UINT64_MAX

typedef struct carom_vec2 {
  double x, y;
} carom_vec2;

/* Upright, between any two opposite corners. */
typedef struct carom_box {
  carom_vec2 corner, opposite;
} carom_box;

/* Names one body of a world, and of its copies and snapshots, until the body is removed. 0 names
 * none. An id does not know its world: in another it may name another body. */
typedef uint64_t carom_id;

typedef int32_t carom_kind;
enum { CAROM_NONE = 0, CAROM_BALL = 1, CAROM_WALL = 2, CAROM_ZONE = 3 };

/* Also of an id that is stale. */
CAROM_API carom_kind carom_kind_of(carom_id id);

/* ---- Definitions. Each member is the key of that name in docs/scene-format.md. ---- */

/* Beside each stand the members of `carom_shape` that it reads. */
typedef int32_t carom_shape_kind;
enum {
  CAROM_LINE = 1,     /* from, to. Endless; its free side is on the left */
  CAROM_SEGMENT = 2,  /* from, to */
  CAROM_POLYLINE = 3, /* points, and if you like bulges and starts */
  CAROM_POLYGON = 4,  /* likewise */
  CAROM_BOX = 5,      /* from, to: opposite corners */
  CAROM_CIRCLE = 6,   /* center, radius */
  CAROM_ARC = 7,      /* center, radius, angle, end_angle; anticlockwise */
  CAROM_ELLIPSE = 8,  /* center, radii, angle, tolerance */
  CAROM_OUTLINE = 9   /* outline, tolerance */
};

/* It cannot grow: a later kind of shape will use these members, or come by `carom_add_json`.
 * It alone may start from zeros. A region is a box, a circle or a polygon. `carom_get_wall` also
 * gives an ellipse or outline the points, bulges and starts of the arcs that stand for it. */
typedef struct carom_shape {
  carom_shape_kind kind;
  carom_bool closed; /* never read: whether each subpath of the points returns to its start */
  carom_vec2 from, to, center, radii;
  double radius, angle, end_angle;
  double tolerance;    /* how far the arcs may stray; 0: a millionth of the curve's size */
  const char* outline; /* SVG path data */
  const carom_vec2* points;
  const double* bulges; /* null, or for the edge from each point tan(its arc's angle / 4) */
  size_t point_count;
  const uint64_t* starts; /* the places in `points` at which further subpaths start */
  size_t start_count;
} carom_shape;

/* The radius moves to `to` at the speed `rate`. */
typedef struct carom_growth {
  double to, rate;
} carom_growth;

/* The offset amplitude * sin(angular_frequency * t + phase). */
typedef struct carom_oscillation {
  carom_vec2 amplitude;
  double angular_frequency, phase;
} carom_oscillation;

typedef struct carom_rotation {
  carom_vec2 pivot;
  double rate; /* radians per unit of time */
} carom_rotation;

typedef struct carom_keyframe {
  double time;
  carom_vec2 offset;
  double angle;
} carom_keyframe;

typedef struct carom_keyframes {
  const carom_keyframe* items;
  size_t count;
} carom_keyframes;

/* Linear between its keys. */
typedef struct carom_path {
  carom_keyframes keys;
  carom_vec2 pivot;
  carom_bool repeat;
} carom_path;

typedef struct carom_ball {
  const char* name; /* null or empty: "ball0", "ball1", ... */
  carom_vec2 position, velocity;
  double radius; /* 0 is a point */
  double mass;
  double spin;           /* radians per unit of time */
  double inertia_factor; /* moment of inertia over m r^2 */
  double restitution, friction, tangential_restitution, rolling_resistance; /* optional */
  double table_deceleration, linear_drag; /* optional: in place of the world's */
  uint32_t layers, collides_with;         /* one bit is one layer */
  double angle;
  carom_growth grow;                                  /* optional */
  carom_vec2 force;                                   /* steady, beside gravity */
  uint64_t user_data;                                 /* yours */
  double restitution_falloff, quadratic_drag, magnus; /* optional */
  double charge;
} carom_ball;

typedef struct carom_wall {
  const char* name;
  carom_shape shape;
  double thickness; /* full width, with round ends */
  carom_bool solid, one_way;
  double kick; /* normal speed added at an impact */
  double restitution, friction, tangential_restitution, rolling_resistance; /* optional */
  carom_vec2 velocity;
  carom_oscillation oscillate; /* optional */
  carom_rotation rotate;       /* optional */
  carom_path path;             /* optional */
  double epoch;                /* the world's time at the motion's start; unset: now */
  uint32_t layers, collides_with;
  uint64_t user_data;
  double restitution_falloff, temperature; /* optional */
} carom_wall;

/* Reports when a ball's centre enters and leaves. */
typedef struct carom_zone {
  const char* name;
  carom_shape region;
  carom_bool absorb;                      /* takes the ball out */
  double max_speed;                       /* optional: absorbs only a ball that is slower */
  carom_vec2 gravity;                     /* optional: in place of the world's */
  double table_deceleration, linear_drag; /* likewise */
  carom_vec2 velocity;                    /* this and the next four: as for a wall */
  carom_oscillation oscillate;
  carom_rotation rotate;
  carom_path path;
  double epoch;
  uint64_t user_data;
  double quadratic_drag, magnus, magnetic_field; /* optional */
} carom_zone;

typedef int32_t carom_on_crush;
enum { CAROM_ON_CRUSH_STOP = 0, CAROM_ON_CRUSH_ABSORB = 1 };

/* Each ball gets a fresh velocity at this mean rate. */
typedef struct carom_thermostat {
  double temperature, rate;
} carom_thermostat;

typedef struct carom_settings {
  carom_vec2 gravity;
  carom_box wrap; /* optional: a periodic box for balls */
  carom_bool ball_collisions;
  carom_on_crush on_crush;
  double table_deceleration, linear_drag;
  uint64_t max_impacts; /* optional: the world stops at this count */
  double max_overlap;   /* in a cluster, over the smaller radius */
  double quadratic_drag, magnus, magnetic_field;
  carom_thermostat thermostat; /* optional */
  uint64_t seed;
  carom_bool wrap_walls;
  int32_t reserved;
} carom_settings;

CAROM_API carom_result carom_default_ball(carom_ball* ball, size_t size);
CAROM_API carom_result carom_default_wall(carom_wall* wall, size_t size);
CAROM_API carom_result carom_default_zone(carom_zone* zone, size_t size);
CAROM_API carom_result carom_default_settings(carom_settings* settings, size_t size);

/* ---- Worlds ---- */

typedef struct carom_world carom_world;

/* An empty world at time 0. Null settings are the defaults. */
CAROM_API carom_result carom_world_create(const carom_settings* settings, size_t size,
                                          carom_world** world);
/* From the text of a scene file, TOML or JSON. It opens no file. */
CAROM_API carom_result carom_world_from_scene(const char* text, carom_world** world);
/* The copy goes on bit for bit as the original would, and knows the same ids. */
CAROM_API carom_result carom_world_copy(const carom_world* world, carom_world** copy);
/* Null is allowed. */
CAROM_API void carom_world_destroy(carom_world* world);

typedef struct carom_bytes {
  const void* data;
  size_t size;
} carom_bytes;

/* The bytes of a snapshot file, the same on every platform. `note` is yours, and may be null. */
CAROM_API carom_result carom_snapshot(carom_world* world, const carom_bytes* note,
                                      carom_bytes* snapshot);
/* The world goes on bit for bit if the same version of Carom saved it, and correctly if an earlier
 * one did. `note` may be null; its bytes belong to the new world. */
CAROM_API carom_result carom_world_restore(const carom_bytes* snapshot, carom_world** world,
                                           carom_bytes* note);

/* ---- Edits. Overlap that one makes is undone by the next advance. ---- */

/* `id` may be null. */
CAROM_API carom_result carom_add_ball(carom_world* world, const carom_ball* ball, size_t size,
                                      carom_id* id);
CAROM_API carom_result carom_add_wall(carom_world* world, const carom_wall* wall, size_t size,
                                      carom_id* id);
CAROM_API carom_result carom_add_zone(carom_world* world, const carom_zone* zone, size_t size,
                                      carom_id* id);

/* A ball's definition has its present state; a wall's or zone's has its epoch filled in. */
CAROM_API carom_result carom_get_ball(carom_world* world, carom_id id, carom_ball* ball,
                                      size_t size);
CAROM_API carom_result carom_get_wall(carom_world* world, carom_id id, carom_wall* wall,
                                      size_t size);
CAROM_API carom_result carom_get_zone(carom_world* world, carom_id id, carom_zone* zone,
                                      size_t size);
CAROM_API carom_result carom_get_settings(carom_world* world, carom_settings* settings,
                                          size_t size);

/* These replace a definition, and an empty name keeps the name. Members beyond `size` keep their
 * values. An absorbed ball comes back. */
CAROM_API carom_result carom_set_ball(carom_world* world, carom_id id, const carom_ball* ball,
                                      size_t size);
CAROM_API carom_result carom_set_wall(carom_world* world, carom_id id, const carom_wall* wall,
                                      size_t size);
CAROM_API carom_result carom_set_zone(carom_world* world, carom_id id, const carom_zone* zone,
                                      size_t size);
CAROM_API carom_result carom_set_settings(carom_world* world, const carom_settings* settings,
                                          size_t size);

/* The same by JSON objects of scene keys, such as {"radius": 0.5}, for languages that have tables.
 * The id 0 stands for the settings. */

CAROM_API carom_result carom_add_json(carom_world* world, carom_kind kind, const char* json,
                                      carom_id* id);
/* Leaves out the keys that are at their defaults. */
CAROM_API carom_result carom_get_json(carom_world* world, carom_id id, const char** json);
/* Changes only the keys that are given; null gives one its default. A shape replaces the old one.
 * A key of motion starts the motion anew, unless `epoch` is given. An absorbed ball comes back only
 * if it is given a position. */
CAROM_API carom_result carom_set_json(carom_world* world, carom_id id, const char* json);

/* Each contact and stay of the body gets its end with the next advance. So that those events can be
 * read, `carom_name` and `carom_user_data` then know the id until the advance after that one. */
CAROM_API carom_result carom_remove(carom_world* world, carom_id id);

/* These do nothing to an absorbed ball. Nor do they wake one if they change nothing. */

CAROM_API carom_result carom_set_position(carom_world* world, carom_id ball, carom_vec2 position);
CAROM_API carom_result carom_set_velocity(carom_world* world, carom_id ball, carom_vec2 velocity);
CAROM_API carom_result carom_set_spin(carom_world* world, carom_id ball, double spin);
CAROM_API carom_result carom_set_force(carom_world* world, carom_id ball, carom_vec2 force);
/* At a `point` of the world, which also changes the spin; null is the ball's centre. */
CAROM_API carom_result carom_apply_impulse(carom_world* world, carom_id ball, carom_vec2 impulse,
                                           const carom_vec2* point);
/* If any is bad, none is set. */
CAROM_API carom_result carom_set_velocities(carom_world* world, const carom_id* balls,
                                            const carom_vec2* velocities, size_t count);

/* Moves a wall or zone evenly to `goal` by `goal->time` on the world's clock, so that it hits with
 * its true speed: its shape as defined, turned about `pivot` and then shifted. This replaces its
 * motion. A null pivot keeps the last. A goal that is due now is a jump, which hits nothing. */
CAROM_API carom_result carom_drive(carom_world* world, carom_id id, const carom_keyframe* goal,
                                   const carom_vec2* pivot);

/* ---- Time and events. Later versions may add stops, statuses and kinds of event. ---- */

typedef int32_t carom_stop;
enum {
  CAROM_STOP_UNTIL = 0,       /* the time asked for was reached */
  CAROM_STOP_PAUSED = 1,      /* by max_events or max_work; call again to go on */
  CAROM_STOP_MAX_IMPACTS = 2, /* by the setting */
  CAROM_STOP_CRUSHED = 3,     /* a ball has no room; an edit that makes room lets it go on */
  CAROM_STOP_IDLE = 4         /* by until_idle */
};

typedef int32_t carom_event_kind;
enum {
  CAROM_IMPACT = 0,
  CAROM_CONTACT = 1, /* lasting contact begins */
  CAROM_RELEASE = 2, /* and ends */
  CAROM_WRAP = 3,
  CAROM_PUSH_OUT = 4, /* the ball was found inside `other`, and moved out */
  CAROM_ENTER = 5,
  CAROM_LEAVE = 6,
  CAROM_ABSORB = 7
};

/* For `kinds` in the options of an advance. */
#define CAROM_KIND_BIT(kind) ((uint64_t)1 << (kind))

typedef struct carom_event {
  double time;
  carom_event_kind kind;
  carom_id ball;
  carom_id other;                /* 0 for a wrap */
  carom_vec2 position, velocity; /* the ball's, just after */
  double spin;
  /* For impact, contact, release and push_out: where the two touch, and the unit vector from there
   * towards `ball`. */
  carom_vec2 point, normal;
  /* For impacts. One between two balls is one event. */
  double impulse;            /* the size of its normal part */
  double tangential_impulse; /* on `ball`, along the normal turned anticlockwise */
  carom_vec2 velocity_before;
  carom_vec2 other_velocity_before, other_velocity; /* of the other ball, or the wall at `point` */
} carom_event;

/* None of these changes what happens in the world. */
typedef struct carom_advance_options {
  carom_bool events;      /* with false none are kept */
  carom_bool until_idle;  /* return once no event is pending, and leave the clock there */
  carom_bool pair_events; /* in a cluster, a contact and a release for each pair that presses */
  uint32_t threads;       /* for clusters of thousands of balls; 1 to 1024 */
  uint64_t max_events;    /* pause when this many are held; with 1, at the next event */
  uint64_t max_work;      /* pause after about this many events of one ball */
  /* Only events that pass these three are kept. */
  uint64_t kinds;         /* CAROM_KIND_BIT(CAROM_IMPACT) | ...; 0 is all */
  const carom_id* bodies; /* one must be the event's `ball` or `other`; none is all */
  size_t body_count;
  double min_impulse; /* for impacts */
} carom_advance_options;

CAROM_API carom_result carom_default_advance_options(carom_advance_options* options, size_t size);

/* Runs through all events up to and including that time. The result has the same bits however time
 * is cut into calls. `options` and `stop` may be null. To stop early is no failure. */
CAROM_API carom_result carom_advance_to(carom_world* world, double time,
                                        const carom_advance_options* options, size_t size,
                                        carom_stop* stop);
CAROM_API carom_result carom_advance(carom_world* world, double duration,
                                     const carom_advance_options* options, size_t size,
                                     carom_stop* stop);

/* Those of the last advance, in order of time. `size` is that of one event. */
CAROM_API carom_result carom_events(carom_world* world, size_t size, const carom_event** events,
                                    size_t* count);
/* If the last advance could not go on: why, and the balls without room and then the walls that hold
 * them. Otherwise both are empty. */
CAROM_API carom_result carom_stop_cause(carom_world* world, const char** message,
                                        const carom_id** crushed, size_t* count);

/* ---- Reading ---- */

/* These three cannot return a code. For a null world they give NaN, 0 and false. */
CAROM_API double carom_time(const carom_world* world);
CAROM_API uint64_t carom_impacts(const carom_world* world);
CAROM_API carom_bool carom_contains(const carom_world* world, carom_id id);

/* All of that kind, in order of adding. */
CAROM_API carom_result carom_bodies(carom_world* world, carom_kind kind, const carom_id** ids,
                                    size_t* count);
/* The first of that kind and name, or 0. It visits every body of the kind. */
CAROM_API carom_result carom_find(const carom_world* world, carom_kind kind, const char* name,
                                  carom_id* id);
CAROM_API carom_result carom_name(carom_world* world, carom_id id, const char** name);
CAROM_API carom_result carom_user_data(const carom_world* world, carom_id id, uint64_t* user_data);

typedef int32_t carom_status;
enum {
  CAROM_FLYING = 0,
  CAROM_TOUCHING = 1, /* moving in lasting contact */
  CAROM_RESTING = 2,
  CAROM_ABSORBED = 3 /* the state stays as it was at that moment */
};

typedef struct carom_state {
  carom_vec2 position, velocity;
  double spin, angle, radius;
  carom_status status;
  double kinetic_energy, potential_energy; /* 0 once absorbed */
  int64_t wraps_x, wraps_y;                /* net; + is out by the high edge */
} carom_state;

/* Writes a state of `size` bytes for each ball. */
CAROM_API carom_result carom_states(const carom_world* world, const carom_id* balls, size_t count,
                                    carom_state* states, size_t size);

/* The shape's point p is now at offset + p turned by `angle`. */
typedef struct carom_pose {
  carom_vec2 offset;
  double angle;
} carom_pose;

/* Of a wall or zone. */
CAROM_API carom_result carom_get_pose(const carom_world* world, carom_id id, carom_pose* pose);

/* start + from_walls + from_moves - lost = end, to rounding. */
typedef struct carom_energy {
  double start, end;
  double from_walls; /* moving walls, and kicks */
  double from_moves; /* wraps, push-outs, edits, growth, `force` and zones' own gravity */
  double lost;
} carom_energy;

/* start + from_walls + from_gravity + from_moves - lost = end, to rounding. */
typedef struct carom_momentum {
  carom_vec2 start, end, from_walls, from_gravity, from_moves, lost;
} carom_momentum;

/* These visit every ball. */
CAROM_API carom_result carom_get_energy(const carom_world* world, carom_energy* energy,
                                        size_t size);
CAROM_API carom_result carom_get_momentum(const carom_world* world, carom_momentum* momentum,
                                          size_t size);
/* For each wall in order of adding, the impulse that balls have given it. */
CAROM_API carom_result carom_wall_impulses(carom_world* world, const carom_vec2** impulses,
                                           size_t* count);

/* `other` presses on `ball`. One between two balls is listed once. */
typedef struct carom_contact {
  carom_id ball, other;
  carom_vec2 point;
  carom_vec2 normal; /* unit, towards `ball` */
  carom_vec2 force;  /* on `ball`, with friction */
} carom_contact;

/* All that press now, asleep or awake, as of the last advance. `size` is that of one. */
CAROM_API carom_result carom_contacts(carom_world* world, size_t size,
                                      const carom_contact** contacts, size_t* count);

/* ---- Queries. They leave the world as it is. ---- */

/* A ball sent along a straight line. */
typedef struct carom_cast_options {
  carom_vec2 from;
  carom_vec2 direction; /* of any length but 0 */
  double radius;        /* 0 is a ray */
  double distance;      /* endless by default */
  uint32_t layers, collides_with;
  carom_id ignore; /* such as the ball that is being aimed */
} carom_cast_options;

typedef struct carom_hit {
  carom_id body; /* 0 if nothing is in the way */
  double distance;
  carom_vec2 position; /* of the centre */
  carom_vec2 point;    /* where the two touch */
  carom_vec2 normal;   /* unit, towards the centre */
} carom_hit;

CAROM_API carom_result carom_default_cast_options(carom_cast_options* options, size_t size);
/* The first wall or ball in the way, with all held still. It does not wrap. */
CAROM_API carom_result carom_cast(const carom_world* world, const carom_cast_options* options,
                                  size_t size, carom_hit* hit, size_t hit_size);

typedef struct carom_layers {
  uint32_t layers, collides_with;
} carom_layers;

/* The balls, then the walls, then the zones that touch or overlap the region. Unless `layers` is
 * null, balls and walls that do not meet them are left out. It does not wrap. */
CAROM_API carom_result carom_bodies_in(carom_world* world, const carom_shape* region,
                                       const carom_layers* layers, const carom_id** ids,
                                       size_t* count);

typedef struct carom_predict_options {
  double duration;  /* how far to look ahead */
  carom_bool alone; /* as if there were no other balls, which saves running a copy of them all */
  uint64_t impacts; /* ends at this many of the ball's */
  double every;     /* if positive, the path also gets a point at this interval */
} carom_predict_options;

typedef struct carom_forecast {
  const carom_event* events; /* those in which the ball takes part */
  size_t event_count;
  const carom_vec2* path; /* its centre now, at each event, and at the end */
  const double* times;    /* one for each point */
  size_t point_count;
} carom_forecast;

CAROM_API carom_result carom_default_predict_options(carom_predict_options* options, size_t size);
/* What the ball will do if the world is not edited, exactly. */
CAROM_API carom_result carom_predict(carom_world* world, carom_id ball,
                                     const carom_predict_options* options, size_t size,
                                     carom_forecast* forecast, size_t forecast_size,
                                     size_t event_size);

/* NOLINTEND(modernize-use-using) */

#ifdef __cplusplus
}
#endif

#endif
