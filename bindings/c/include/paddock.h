// Paddock: vehicles, a racing driver, synthesised sounds, tyre effects and seated poses, for any engine.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Your engine owns the rigid body, the renderer and the sound device. Round each of its physics steps:
//
//     paddock_vehicle_step(car, &body, &conditions, &input, &forces);
//     // Apply the forces, and step the physics.
//     paddock_vehicle_update(car, &body, &ground, NULL, conditions.dt);
//     paddock_voice_follow(engine, car);
//
// examples/drive.c is a whole program.
//
// Units    Metres, kilograms, seconds and radians. Colours are linear.
// Axes     Right-handed, as in glTF: +Y is up. A vehicle faces its own +Z, with +X to its left.
// Assets   Each is made from the bytes of files that `paddock build` wrote. The bytes are not kept.
// Errors   A function that fails returns NULL, zero or a PaddockResult, and paddock_last_error gives the cause. NULL
//          pointers, numbers that are not finite and damaged files are errors. A dangling pointer cannot be caught.
// Memory   Only the functions that create, clone or add allocate. Each handle has a function that destroys it, and
//          handles may be destroyed in any order. A string that is returned lasts as long as its handle.
// Arrays   A function that fills one writes up to `capacity` items, and returns how many there are in all.
// Threads  Use a handle on one thread at a time. A PaddockVoice is the exception.


#ifndef PADDOCK_H
#define PADDOCK_H

// Generated from bindings/c/src. After a change there, run `PADDOCK_BLESS=1 ./dev engines`.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The most cars in a race, and slots on a grid.
#define PADDOCK_MAX_CARS 1000

/// The most emitters that an effect can have room for.
#define PADDOCK_MAX_EMITTERS 65536

/// The most inputs that paddock_effect_emit takes.
#define PADDOCK_MAX_EFFECT_INPUTS 16

typedef enum PaddockResult {
    PADDOCK_RESULT_OK,
    /// Nothing has changed.
    PADDOCK_RESULT_INVALID_ARGUMENT,
    /// A fault in Paddock. Destroy the handle, and please report the message.
    PADDOCK_RESULT_INTERNAL_ERROR,
} PaddockResult;

/// Who changes gear.
enum PaddockGearbox
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// As the vehicle's recipe says.
    PADDOCK_GEARBOX_FITTED,
    PADDOCK_GEARBOX_AUTOMATIC,
    PADDOCK_GEARBOX_MANUAL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PaddockGearbox PaddockGearbox;
#else
typedef uint8_t PaddockGearbox;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// A track's centreline, racing line, grid and checkpoints.
typedef struct PaddockCourse PaddockCourse;

/// The particles or marks of one effect, from all its emitters.
typedef struct PaddockEffect PaddockEffect;

/// Cars on a course: their laps and positions, and the AI drivers among them.
typedef struct PaddockRace PaddockRace;

/// One character in one seat.
typedef struct PaddockRider PaddockRider;

/// Each material's grip and sounds, and the effects that a tyre throws up from it.
typedef struct PaddockSurfaces PaddockSurfaces;

/// One player's best times, by course and vehicle, each with the ghost of its run.
typedef struct PaddockTimeTrial PaddockTimeTrial;

/// A car, a bike or a gyrocopter: its wheels, drivetrain, assists, speed caps and moving parts.
typedef struct PaddockVehicle PaddockVehicle;

/// One playing copy of a sound, in mono. The audio thread may render it while other threads set, follow or stop it.
/// None of those waits for another. Destroy it only once nothing is rendering it.
typedef struct PaddockVoice PaddockVoice;

typedef struct PaddockVec3 {
    float x;
    float y;
    float z;
} PaddockVec3;

/// What a step is taken under. Start from paddock_default_conditions.
typedef struct PaddockConditions {
    /// The length of the step, up to 0.1.
    float dt;
    /// What your engine will add to the body. The assists take +Y for up, whichever way it points.
    struct PaddockVec3 gravity;
    /// The share of its drive that damage leaves it. With 0, the engine is off.
    float power;
    /// Of the water that its origin is under.
    float water_depth;
    /// It is allowed no level speed, as on a lift that is moving.
    bool chocked;
} PaddockConditions;

/// What the ground is like to drive on. Get one from paddock_default_ground_material or paddock_surfaces_find.
typedef struct PaddockGroundMaterial {
    /// Multiplies a tyre's friction. Dry tarmac is 1.
    float grip;
    /// Rolling resistance, as a share of the wheel's load.
    float drag;
    /// Comes back in PaddockWheel, and chooses the effects at the tyre.
    uint16_t surface;
} PaddockGroundMaterial;

/// A file's content. Leave both zero for none.
typedef struct PaddockBytes {
    const void *data;
    size_t size;
} PaddockBytes;

typedef struct PaddockBounds {
    struct PaddockVec3 min;
    struct PaddockVec3 max;
} PaddockBounds;

/// What to make the rigid body from. Give it no damping. Its colliders are `model.colliders` in the JSON.
typedef struct PaddockVehicleInfo {
    float mass;
    /// This and `bounds` are in the vehicle's frame, whose origin is on the ground midway between the axles.
    struct PaddockVec3 centre_of_mass;
    /// About the centre of mass, along the vehicle's own axes.
    struct PaddockVec3 inertia;
    struct PaddockBounds bounds;
    size_t wheel_count;
    size_t group_count;
    size_t seat_count;
    /// How many materials can glow.
    size_t lamp_count;
    /// How many numbers paddock_vehicle_save writes.
    size_t snapshot_count;
} PaddockVehicleInfo;

/// A unit quaternion. With no rotation, `w` is 1.
typedef struct PaddockQuat {
    float x;
    float y;
    float z;
    float w;
} PaddockQuat;

/// A rotation, then a translation.
typedef struct PaddockTransform {
    struct PaddockVec3 position;
    struct PaddockQuat rotation;
} PaddockTransform;

/// The rigid body, in the world's frame.
typedef struct PaddockBodyState {
    /// Of the vehicle's origin, and not of its centre of mass.
    struct PaddockTransform transform;
    /// Of the centre of mass.
    struct PaddockVec3 velocity;
    struct PaddockVec3 angular_velocity;
    /// Whether the physics engine has put it to sleep.
    bool asleep;
} PaddockBodyState;

/// The ray to cast for one wheel, in the world's frame. It must not hit the vehicle's own colliders.
typedef struct PaddockWheelRay {
    /// The hub, with the suspension at rest.
    struct PaddockVec3 origin;
    struct PaddockVec3 direction;
    float length;
    /// The tyre's, for a cast of a sphere or a cylinder.
    float radius;
} PaddockWheelRay;

/// In the world's frame. Either side may be up.
typedef struct PaddockTriangle {
    struct PaddockVec3 corners[3];
    struct PaddockGroundMaterial material;
} PaddockTriangle;

/// What a wheel's ray or shape met, in the world's frame.
typedef struct PaddockWheelHit {
    bool hit;
    struct PaddockVec3 point;
    struct PaddockVec3 normal;
    struct PaddockGroundMaterial material;
} PaddockWheelHit;

/// The ground under the wheels. Give either triangles, with which a tyre meets a kerb exactly, or hits.
typedef struct PaddockGround {
    /// All that may lie within paddock_vehicle_get_ground_bounds. More do no harm.
    const struct PaddockTriangle *triangles;
    size_t triangle_count;
    /// One for each wheel.
    const struct PaddockWheelHit *hits;
    size_t hit_count;
} PaddockGround;

/// What a driver does. All zero is no input, with every assist that the vehicle has switched on.
typedef struct PaddockDriveInput {
    /// From -1 (right) to 1 (left).
    float steer;
    /// From 0 to 1.
    float throttle;
    /// From 0 to 1. At rest, an automatic reverses on it.
    float brake;
    /// A car's handbrake, a bike's hop, and a flyer's climb.
    bool handbrake;
    /// A flyer's descent.
    bool descend;
    bool turbo;
    /// 1 for a gear up and -1 for a gear down, in the one step in which it is asked for.
    int8_t shift;
    /// A PaddockGearbox.
    uint8_t gearbox;
    bool no_steering_rate;
    bool no_turn_in;
    bool no_traction;
    bool no_stability;
    bool no_anti_lock;
} PaddockDriveInput;

/// What to do to the body for one step, in this order. All is in the world's frame.
typedef struct PaddockForces {
    bool wake;
    /// Whether to replace the body's velocities with these at once: for a speed cap, water, a hop or a push.
    bool set_velocity;
    struct PaddockVec3 velocity;
    struct PaddockVec3 angular_velocity;
    /// At the centre of mass, without gravity. Apply both as forces that last the step, and not as impulses.
    struct PaddockVec3 force;
    struct PaddockVec3 torque;
} PaddockForces;

/// The hardest of the contacts that the body's own colliders had in a step, in the world's frame.
typedef struct PaddockBodyContact {
    struct PaddockVec3 point;
    /// Towards this body.
    struct PaddockVec3 normal;
    /// Of this body over the other, at the point.
    struct PaddockVec3 velocity;
    /// Of all the contacts together, in newton seconds.
    float impulse;
} PaddockBodyContact;

/// As of the last update.
typedef struct PaddockTelemetry {
    /// Forwards.
    float speed;
    /// From -1 (right) to 1 (left), after the rate limit.
    float steer;
    /// The pedals. In an automatic's reverse the two inputs have changed places.
    float throttle;
    float brake;
    /// Zero with no driver.
    float rpm;
    /// Zero for a vehicle with pedals.
    float redline_rpm;
    /// The throttle that reaches the engine, after assists, gear changes and the rev limiter.
    float engine_load;
    /// From the nose to the direction of travel, positive to the left.
    float slip_angle;
    /// The greatest of the wheels'.
    float skid;
    /// How hard each of the two assists is working, from 0 to 1.
    float traction_effort;
    float stability_effort;
    /// The change of speed from a blow to the body in the last step, or zero.
    float impact;
    /// From 1 up; 0 is neutral and -1 is reverse.
    int32_t gear;
    /// It changed gear in the last step.
    bool shifted;
    bool handbrake;
    bool airborne;
    /// The body is rubbing on something.
    bool scraping;
} PaddockTelemetry;

typedef struct PaddockWheel {
    bool on_ground;
    /// These three are zero in the air.
    uint16_t surface;
    struct PaddockVec3 point;
    struct PaddockVec3 normal;
    /// From 0 for a tyre that grips to 1 for one that smokes.
    float skid;
    /// Of the tread over the ground.
    float slip_speed;
    /// In newtons.
    float load;
    /// Of the hub above its resting place.
    float rise;
    /// To the left.
    float steer;
    /// In radians a second, forwards.
    float spin;
} PaddockWheel;

/// A light that the vehicle casts, in the world's frame.
typedef struct PaddockLight {
    struct PaddockVec3 position;
    /// Of a headlamp's beam. It is zero for a light that shines all round.
    struct PaddockVec3 direction;
    struct PaddockVec3 colour;
    /// The brightness of a white surface 1 m away, on the scale of the level's sun.
    float intensity;
    float range;
} PaddockLight;

/// A sound to play once: make a voice from `audio/SOUND.json`, and set its `input` to `value`.
typedef struct PaddockOneShot {
    const char *sound;
    const char *input;
    float value;
    struct PaddockVec3 position;
} PaddockOneShot;

/// The road at one distance.
typedef struct PaddockRoad {
    /// Standing on the centreline, and facing along it.
    struct PaddockTransform centre;
    float left_width;
    float right_width;
    /// How far to the left of the centreline the racing line is.
    float line_offset;
    /// Dry tarmac's is 1.
    float grip;
} PaddockRoad;

/// An AI driver. Start from paddock_default_driver_def.
typedef struct PaddockDriverDef {
    /// The share of the car's grip that it uses, above 0 and up to 1.
    float pace;
    /// Whether it takes the racing line and overtakes. If not, it keeps to the middle of the road.
    bool racing_line;
} PaddockDriverDef;

/// One car's race. A time that it does not have yet is zero.
typedef struct PaddockStanding {
    /// From 1, for the leader.
    size_t position;
    /// How many it has completed.
    size_t laps;
    /// Of the lap in hand.
    float lap_time;
    float last_lap;
    float best_lap;
    float finish_time;
    /// Seconds after the first car that it passed its latest checkpoint. Against the clock it may be negative.
    float behind;
    /// Metres past the start line, over all laps. It is negative on the grid.
    float covered;
    bool wrong_way;
    /// It took a short cut, and gains nothing until it goes back or is reset.
    bool cut;
    /// It is an AI that is stuck for good or has cut the course. Call paddock_race_reset_car.
    bool needs_reset;
} PaddockStanding;

/// The best run on the course, and in the vehicle, that a time trial last followed.
typedef struct PaddockGhost {
    /// From line to line, or zero if there is no such run yet.
    float best_time;
    /// Whether it is on the road at this time of the lap.
    bool is_running;
    struct PaddockTransform transform;
} PaddockGhost;

/// How to draw an effect. Its texture is `fx/NAME.png`, which must repeat from top to bottom.
typedef struct PaddockEffectInfo {
    /// The most quads that it ever has.
    size_t capacity;
    /// Whether it adds its light, as fire does. If not, it covers what is behind it.
    bool additive;
    /// Whether the scene's light falls on it.
    bool lit;
    /// Whether it lies on the ground, and so is drawn before the others.
    bool ribbon;
} PaddockEffectInfo;

/// Where an effect of your own comes from, in the world's frame.
typedef struct PaddockEmitter {
    struct PaddockVec3 position;
    /// The way that it points. Particles bounce on the plane that is square to it.
    struct PaddockVec3 normal;
    struct PaddockVec3 velocity;
} PaddockEmitter;

typedef struct PaddockEffectInput {
    const char *name;
    float value;
} PaddockEffectInput;

typedef struct PaddockVertex {
    struct PaddockVec3 position;
    /// From the top left of the texture.
    float uv[2];
    /// Linear RGB and alpha, not premultiplied. It multiplies the texture.
    float colour[4];
} PaddockVertex;

/// Draw the triangles (0, 2, 1) and (1, 2, 3), from both sides.
typedef struct PaddockQuad {
    struct PaddockVertex vertices[4];
} PaddockQuad;

/// A sound to keep playing: make a voice from `audio/SOUND.json`, and set its inputs of these four names, where it has
/// them. A vehicle has one voice of each sound. Stop one that is no longer listed.
typedef struct PaddockHeldSound {
    const char *sound;
    struct PaddockVec3 position;
    float speed;
    float skid;
    float weight;
    float depth;
} PaddockHeldSound;

/// What the scenery round a listener does to what they hear.
typedef struct PaddockAcoustics {
    /// The level of the reverberation, as a multiple of the direct sound's.
    float reverb;
    /// The seconds in which that falls 60 dB.
    float decay;
    /// Multiplies the level's `ambience` that has no `position`.
    float outdoors;
} PaddockAcoustics;

/// By columns, as in glTF.
typedef struct PaddockMatrix {
    float m[16];
} PaddockMatrix;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/// The cause of this thread's last failure, in UTF-8. It lasts until the thread's next failure.
const char *paddock_last_error(void);

/// The library's version, such as "0.1.0". Use it with the header that came with it.
const char *paddock_version(void);

/// Dry land on Earth, with nothing wrong with the vehicle.
struct PaddockConditions paddock_default_conditions(float dt);

/// Dry tarmac.
struct PaddockGroundMaterial paddock_default_ground_material(void);

/// From `map/NAME.json` of a wheeled vehicle. Reset it to its body before the first step.
struct PaddockVehicle *paddock_vehicle_create(struct PaddockBytes json);

void paddock_vehicle_destroy(struct PaddockVehicle *vehicle);

struct PaddockVehicleInfo paddock_vehicle_get_info(const struct PaddockVehicle *vehicle);

/// The box, in the world's frame, that holds all that the wheels could touch.
struct PaddockBounds paddock_vehicle_get_ground_bounds(const struct PaddockVehicle *vehicle,
                                                       const struct PaddockBodyState *body);

/// A ray for each wheel, for an engine that has no triangles to give.
size_t paddock_vehicle_get_wheel_rays(const struct PaddockVehicle *vehicle,
                                      const struct PaddockBodyState *body,
                                      struct PaddockWheelRay *rays,
                                      size_t capacity);

/// For a body that has just been made or moved. If that is moving, the wheels and the gear are set to match.
enum PaddockResult paddock_vehicle_reset(struct PaddockVehicle *vehicle,
                                         const struct PaddockBodyState *body,
                                         const struct PaddockGround *ground);

/// Before a physics step: gives the `forces` for it, which are zero if the call fails. With a NULL `input` there is no
/// driver, and the vehicle stops and stays stopped.
enum PaddockResult paddock_vehicle_step(struct PaddockVehicle *vehicle,
                                        const struct PaddockBodyState *body,
                                        const struct PaddockConditions *conditions,
                                        const struct PaddockDriveInput *input,
                                        struct PaddockForces *forces);

/// After a physics step of `dt`: takes where the body now is and what is under it, and brings the telemetry and the
/// poses up to date. `contact` is NULL if the body touched nothing. It gives impacts and sparks, and keeps a car that
/// hits a wall from vaulting it.
enum PaddockResult paddock_vehicle_update(struct PaddockVehicle *vehicle,
                                          const struct PaddockBodyState *body,
                                          const struct PaddockGround *ground,
                                          const struct PaddockBodyContact *contact,
                                          float dt);

/// Opens a seat's door, if it has one, through the next update. A door that is not held shuts by itself.
enum PaddockResult paddock_vehicle_hold_door(struct PaddockVehicle *vehicle, size_t seat);

/// Writes all its state, for rollback. The numbers mean something only to this version, and to this vehicle's JSON.
size_t paddock_vehicle_save(struct PaddockVehicle *vehicle, float *numbers, size_t capacity);

/// Goes back to a save. With the body put back too, the same inputs then give the same forces, bit for bit.
enum PaddockResult paddock_vehicle_restore(struct PaddockVehicle *vehicle, const float *numbers, size_t count);

struct PaddockTelemetry paddock_vehicle_get_telemetry(const struct PaddockVehicle *vehicle);

/// In the order of `wheels` in the JSON.
size_t paddock_vehicle_get_wheels(const struct PaddockVehicle *vehicle, struct PaddockWheel *wheels, size_t capacity);

/// A group is a part of the model that moves, such as a wheel, a door or the steering wheel. Its node in the GLB has
/// this name in `extras.group`.
const char *paddock_vehicle_get_group_name(const struct PaddockVehicle *vehicle, size_t group);

/// How each group has moved. Give its node this `rotation`, and add this `position` to the one that it has at rest.
size_t paddock_vehicle_get_group_poses(const struct PaddockVehicle *vehicle,
                                       struct PaddockTransform *poses,
                                       size_t capacity);

const char *paddock_vehicle_get_seat_name(const struct PaddockVehicle *vehicle, size_t seat);

/// The name in the GLB of a material that glows: a brake light or a headlamp.
const char *paddock_vehicle_get_lamp_name(const struct PaddockVehicle *vehicle, size_t lamp);

/// What multiplies the emissive colour of the `material` with this name. `headlights` is the driver's switch.
float paddock_vehicle_get_glow(const struct PaddockVehicle *vehicle, const char *material, bool headlights);

/// The lights that are on.
size_t paddock_vehicle_get_lights(const struct PaddockVehicle *vehicle,
                                  bool headlights,
                                  struct PaddockLight *lights,
                                  size_t capacity);

/// The NAME in `audio/NAME.json` of the sound for an `occasion`: "horn", "door" or "impact", or NULL for the engine.
/// It is NULL, and no error, if the vehicle has none.
const char *paddock_vehicle_get_sound_name(const struct PaddockVehicle *vehicle, const char *occasion);

/// The impacts, the landing and the doors' latches of the last update.
size_t paddock_vehicle_get_one_shots(const struct PaddockVehicle *vehicle,
                                     struct PaddockOneShot *shots,
                                     size_t capacity);

/// From a track's `map/NAME.json`, with its own GLB or that of a level which has it. `name` is that NAME.
struct PaddockCourse *paddock_course_create(const char *name, struct PaddockBytes json, struct PaddockBytes glb);

/// Gives the road the grip that it has in a level, from that level's JSON. Call it before making a race in the wet, or the
/// AI plans for a dry road.
enum PaddockResult paddock_course_set_level(struct PaddockCourse *course,
                                            struct PaddockBytes json);

void paddock_course_destroy(struct PaddockCourse *course);

float paddock_course_get_length(const struct PaddockCourse *course);

/// At a `distance` along the centreline, which wraps round a circuit.
struct PaddockRoad paddock_course_get_road(const struct PaddockCourse *course, float distance);

/// Where cars stand at the start, pole first. There are as many as the road has room for.
size_t paddock_course_get_grid(const struct PaddockCourse *course, struct PaddockTransform *slots, size_t capacity);

/// A quick driver on the racing line.
struct PaddockDriverDef paddock_default_driver_def(void);

/// A race of up to 1000 `laps`. With 0 it is practice. An open road is one lap.
struct PaddockRace *paddock_race_create(const struct PaddockCourse *course, uint32_t laps);

/// Makes it a race against the clock, before its first step. Each AI car queues up to the line, and starts `seconds`
/// after the car whose number is before its own. Every car is timed from when it crosses the line.
enum PaddockResult paddock_race_set_interval(struct PaddockRace *race, float seconds);

/// A copy of all its state, to go back to.
struct PaddockRace *paddock_race_clone(const struct PaddockRace *race);

void paddock_race_destroy(struct PaddockRace *race);

/// Adds a car behind the line. Cars are numbered from 0 as they are added. With a NULL `driver`, a player drives it.
enum PaddockResult paddock_race_add_car(struct PaddockRace *race,
                                        const struct PaddockVehicle *vehicle,
                                        const struct PaddockBodyState *body,
                                        const struct PaddockDriverDef *driver);

/// Call it before each physics step from the start on, with a body and an input for each car. It times the cars, and
/// replaces the input of each that an AI drives.
enum PaddockResult paddock_race_step(struct PaddockRace *race,
                                     const struct PaddockBodyState *bodies,
                                     struct PaddockDriveInput *inputs,
                                     size_t count,
                                     float dt);

struct PaddockStanding paddock_race_get_standing(const struct PaddockRace *race, size_t car);

/// A car's time at each split that it has passed in the lap in hand, or in its last.
size_t paddock_race_get_splits(const struct PaddockRace *race, size_t car, float *times, size_t capacity);

/// Gives the `place` on the road where a car last was by right, clear of the others. Put its body there, at rest, and
/// call paddock_vehicle_reset.
enum PaddockResult paddock_race_reset_car(struct PaddockRace *race, size_t car, struct PaddockTransform *place);

/// From what paddock_time_trial_save wrote, or from no bytes for a player who has no times yet.
struct PaddockTimeTrial *paddock_time_trial_create(struct PaddockBytes json);

void paddock_time_trial_destroy(struct PaddockTimeTrial *trial);

/// Call it after each paddock_race_step, for the player's `car`. `vehicle` is the name to keep its times under. Returns
/// whether it has just set a best time, which is when to save. It allocates as the recording grows.
bool paddock_time_trial_follow(struct PaddockTimeTrial *trial,
                               const struct PaddockRace *race,
                               size_t car,
                               const char *vehicle,
                               const struct PaddockBodyState *body);

struct PaddockGhost paddock_time_trial_get_ghost(const struct PaddockTimeTrial *trial);

/// Writes all its best times as JSON, with no zero at the end.
size_t paddock_time_trial_save(const struct PaddockTimeTrial *trial, uint8_t *json, size_t capacity);

/// From `audio/NAME.json`, and the `recordings` in `audio/NAME.bin` if there is one, at 4000 to 768000 Hz.
/// For a vehicle's engine, give that `vehicle`, so that the sound is fitted to its idle and redline. Else give NULL.
struct PaddockVoice *paddock_voice_create(struct PaddockBytes json,
                                          struct PaddockBytes recordings,
                                          uint32_t sample_rate,
                                          const struct PaddockVehicle *vehicle);

void paddock_voice_destroy(struct PaddockVoice *voice);

/// Sets an `input`, such as "rpm", which glides to the value. A trigger, such as "starter", fires on a value of 1.
enum PaddockResult paddock_voice_set(const struct PaddockVoice *voice, const char *input, float value);

/// Sets an engine's revs, load, speed, tyre squeal and gear changes from `vehicle`. Call it after each update.
enum PaddockResult paddock_voice_follow(const struct PaddockVoice *voice, const struct PaddockVehicle *vehicle);

/// Shuts an engine off, and fades the sound out.
enum PaddockResult paddock_voice_stop(const struct PaddockVoice *voice);

/// Whether it has faded out or has run its duration, and is silent from now on.
bool paddock_voice_is_finished(const struct PaddockVoice *voice);

/// Writes the next `count` samples, which are within -1 to 1. They are silent if the call fails.
enum PaddockResult paddock_voice_render(const struct PaddockVoice *voice, float *samples, size_t count);

/// From `map/NAME.json` of a palette, a track or a level.
struct PaddockSurfaces *paddock_surfaces_create(struct PaddockBytes json);

void paddock_surfaces_destroy(struct PaddockSurfaces *surfaces);

/// Gives the `material` for ground that is made of `name`, such as "tarmac". A GLB's materials have the same names.
enum PaddockResult paddock_surfaces_find(const struct PaddockSurfaces *surfaces,
                                         const char *name,
                                         struct PaddockGroundMaterial *material);

/// From `fx/NAME.json`, with that `name`. It has room for `emitters` at once, such as four for each car, and ignores
/// any more. The same `seed` and calls give the same particles.
struct PaddockEffect *paddock_effect_create(const char *name, struct PaddockBytes json, size_t emitters, uint64_t seed);

void paddock_effect_destroy(struct PaddockEffect *effect);

struct PaddockEffectInfo paddock_effect_get_info(const struct PaddockEffect *effect);

/// Runs through the next step whichever emitters of this effect `vehicle` has now: at its tyres, by the `surfaces` that
/// its ground's materials came from, and of its own. Call it for each vehicle after its update. `surfaces` may be NULL.
enum PaddockResult paddock_effect_follow(struct PaddockEffect *effect,
                                         const struct PaddockVehicle *vehicle,
                                         const struct PaddockSurfaces *surfaces);

/// Runs an emitter of your own through the next step. Its `key` is the same from step to step. One that is left out of
/// a step has stopped. An input that is left out has its default.
enum PaddockResult paddock_effect_emit(struct PaddockEffect *effect,
                                       uint32_t key,
                                       const struct PaddockEmitter *emitter,
                                       const struct PaddockEffectInput *inputs,
                                       size_t input_count);

enum PaddockResult paddock_effect_step(struct PaddockEffect *effect, float dt);

/// What to draw, oldest first, for a `camera` that looks along its own Z.
size_t paddock_effect_get_quads(const struct PaddockEffect *effect,
                                const struct PaddockTransform *camera,
                                struct PaddockQuad *quads,
                                size_t capacity);

/// Gives the vehicle the sounds of the `surfaces` that its ground's materials come from. It keeps a copy, and the names
/// of sounds that it gave before are no longer valid. Until then, its engine's sound has the tyres on all ground.
enum PaddockResult paddock_vehicle_set_surfaces(struct PaddockVehicle *vehicle, const struct PaddockSurfaces *surfaces);

/// Says where the vehicle is heard from, in the world's frame, for paddock_voice_follow. With NULL it sounds as it does
/// from the side.
enum PaddockResult paddock_vehicle_set_listener(struct PaddockVehicle *vehicle, const struct PaddockVec3 *position);

/// The sounds of its tyres on each surface, and of its body scraping, as of the last update.
size_t paddock_vehicle_get_surface_sounds(const struct PaddockVehicle *vehicle,
                                          struct PaddockHeldSound *held,
                                          size_t capacity);

/// The rays to cast from the listener at the scenery, each as the way from its start to its end. They never change.
size_t paddock_get_acoustic_rays(struct PaddockVec3 *rays, size_t capacity);

/// For your engine's reverb, from the distance at which each of those rays hit. A negative one is a miss.
struct PaddockAcoustics paddock_get_acoustics(const float *distances, size_t count);

/// From `pose/NAME.json` of a `rig` and of some `poses`. It takes the pose that suits the `seat` best, or the first of
/// equals. The rig's mesh is `pose/NAME.glb`.
struct PaddockRider *paddock_rider_create(struct PaddockBytes rig,
                                          const struct PaddockBytes *poses,
                                          size_t pose_count,
                                          const struct PaddockVehicle *vehicle,
                                          size_t seat);

void paddock_rider_destroy(struct PaddockRider *rider);

/// Sets the seat and the steering wheel of `vehicle` as this rider has them, which moves their groups. Call it once, as
/// the rider gets in.
bool paddock_rider_adjust_seat(const struct PaddockRider *rider, struct PaddockVehicle *vehicle);

/// Such as "hand.l". The joints are in the order of the GLB's skin.
const char *paddock_rider_get_joint_name(const struct PaddockRider *rider, size_t joint);

/// Poses the rider in the `vehicle` that it was made for, as that is now, and writes a skinning matrix for each joint.
/// Each takes a vertex of the mesh to the vehicle's frame. For a joint's own transform, multiply the matrix by the
/// transform that the joint has at rest. A camera at the eyes needs `hide_head`.
size_t paddock_rider_solve(struct PaddockRider *rider,
                           const struct PaddockVehicle *vehicle,
                           bool hide_head,
                           struct PaddockMatrix *matrices,
                           size_t capacity);

/// Where a first-person camera goes, in the vehicle's frame.
struct PaddockVec3 paddock_rider_get_eyes(struct PaddockRider *rider, const struct PaddockVehicle *vehicle);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PADDOCK_H */
