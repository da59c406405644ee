// Drives a car with an integrator of its own, on level ground, and writes the sound of its engine.
//
//     cargo build --release -p paddock-c
//     cc -I bindings/c/include bindings/c/examples/drive.c target/release/libpaddock_c.a -lm -o drive
//     ./drive out/map/car.json out/audio/straight_six.json engine.wav

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "paddock.h"

enum { STEPS_A_SECOND = 60, SAMPLE_RATE = 48000, SECONDS = 12, SAMPLES_A_STEP = SAMPLE_RATE / STEPS_A_SECOND };

typedef PaddockVec3 Vec3;

static Vec3 plus(Vec3 a, Vec3 b, float times) {
    return (Vec3){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static Vec3 cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// With a `sense` of -1, it turns the other way.
static Vec3 turn(PaddockQuat q, Vec3 v, float sense) {
    Vec3 axis = {q.x * sense, q.y * sense, q.z * sense};
    return plus(v, cross(axis, plus(cross(axis, v), v, q.w)), 2);
}

// Semi-implicit Euler. A game calls its physics engine here.
static void integrate(PaddockBodyState *body, const PaddockVehicleInfo *info, const PaddockForces *forces,
                      const PaddockConditions *conditions) {
    float dt = conditions->dt;
    PaddockQuat q = body->transform.rotation;
    if (forces->set_velocity) {
        body->velocity = forces->velocity;
        body->angular_velocity = forces->angular_velocity;
    }
    body->velocity = plus(body->velocity, plus(conditions->gravity, forces->force, 1 / info->mass), dt);
    Vec3 torque = turn(q, forces->torque, -1);
    Vec3 spin_up = {torque.x / info->inertia.x, torque.y / info->inertia.y, torque.z / info->inertia.z};
    Vec3 spin = body->angular_velocity = plus(body->angular_velocity, turn(q, spin_up, 1), dt);

    // It moves and turns about its centre of mass, and Paddock is told of its origin.
    Vec3 centre = plus(plus(body->transform.position, turn(q, info->centre_of_mass, 1), 1), body->velocity, dt);
    Vec3 axis = {q.x, q.y, q.z};
    float w = q.w - (spin.x * q.x + spin.y * q.y + spin.z * q.z) * dt / 2;
    axis = plus(axis, plus(cross(spin, axis), spin, q.w), dt / 2);
    float size = sqrtf(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z + w * w);
    body->transform.rotation = (PaddockQuat){axis.x / size, axis.y / size, axis.z / size, w / size};
    body->transform.position = plus(centre, turn(body->transform.rotation, info->centre_of_mass, 1), -1);
}

static void require(bool holds, const char *what, const char *cause) {
    if (!holds) {
        (void)fprintf(stderr, "%s: %s\n", what, cause);
        exit(1);
    }
}

static void check(PaddockResult result) {
    require(result == PADDOCK_RESULT_OK, "Paddock", paddock_last_error());
}

// The bytes last until the next call. A game takes them from its own archive.
static PaddockBytes read_file(const char *path) {
    static char bytes[1 << 22];
    FILE *file = fopen(path, "rb");
    require(file != NULL, path, "cannot be opened");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    require(feof(file) && fclose(file) == 0, path, "cannot be read whole");
    return (PaddockBytes){bytes, size};
}

// Mono floats, on a little-endian machine.
static void write_wav(const char *path, const float *samples, uint32_t count) {
    const uint32_t riff = 0x46464952, wave = 0x45564157, fmt = 0x20746d66, data = 0x61746164;
    const uint32_t header[] = {riff, 36 + 4 * count, wave, fmt, 16, 3 | 1 << 16, SAMPLE_RATE, 4 * SAMPLE_RATE,
                               4 | 32 << 16, data, 4 * count};
    FILE *file = fopen(path, "wbx");
    require(file != NULL, path, "cannot be made, or is there already");
    bool is_whole = fwrite(header, sizeof header, 1, file) == 1 && fwrite(samples, 4, count, file) == count;
    require(fclose(file) == 0 && is_whole, path, "cannot be written");
}

int main(int count, char **arguments) {
    require(count == 4, "usage", "drive VEHICLE.json SOUND.json OUT.wav");
    PaddockVehicle *car = paddock_vehicle_create(read_file(arguments[1]));
    require(car != NULL, arguments[1], paddock_last_error());
    PaddockVoice *engine = paddock_voice_create(read_file(arguments[2]), (PaddockBytes){0}, SAMPLE_RATE, car);
    require(engine != NULL, arguments[2], paddock_last_error());

    PaddockTriangle floor = {{{-5000, 0, -5000}, {0, 0, 5000}, {5000, 0, -5000}}, paddock_default_ground_material()};
    PaddockGround ground = {.triangles = &floor, .triangle_count = 1};
    PaddockVehicleInfo info = paddock_vehicle_get_info(car);
    PaddockConditions conditions = paddock_default_conditions(1.0F / STEPS_A_SECOND);
    PaddockBodyState body = {.transform.rotation.w = 1};
    check(paddock_vehicle_reset(car, &body, &ground));

    static float samples[SECONDS * STEPS_A_SECOND][SAMPLES_A_STEP];
    for (int step = 0; step < SECONDS * STEPS_A_SECOND; step++) {
        // It idles, goes flat out, and brakes into a turn.
        int second = step / STEPS_A_SECOND;
        PaddockDriveInput input = {.throttle = second >= 1 && second < 9 ? 1 : 0};
        input.brake = input.steer = second >= 9 ? 0.5F : 0;

        PaddockForces forces;
        check(paddock_vehicle_step(car, &body, &conditions, &input, &forces));
        integrate(&body, &info, &forces, &conditions);
        check(paddock_vehicle_update(car, &body, &ground, NULL, conditions.dt));
        check(paddock_voice_follow(engine, car));
        // A game renders in its audio callback.
        check(paddock_voice_render(engine, samples[step], SAMPLES_A_STEP));

        if ((step + 1) % STEPS_A_SECOND == 0) {
            PaddockTelemetry now = paddock_vehicle_get_telemetry(car);
            printf("%2d s  %5.1f km/h  gear %d  %4.0f rpm\n", second + 1, now.speed * 3.6, now.gear, now.rpm);
        }
    }
    write_wav(arguments[3], samples[0], SECONDS * SAMPLE_RATE);
    paddock_voice_destroy(engine);
    paddock_vehicle_destroy(car);
    return 0;
}
