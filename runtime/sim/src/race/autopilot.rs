//! The racing driver at the wheel of a player's car. It goes by what any world shows, so it works in a replica too.

use paddock_formats::level::Line;
use paddock_vehicle::DriveInput;
use paddock_vehicle::race::{Driver, Progress, Traffic};

use crate::transform::state_of;
use crate::{MountId, World};

pub struct Autopilot {
    mount: MountId,
    driver: Driver,
    progress: Progress,
}

impl Autopilot {
    /// `None` if there is no track, or `mount` has no wheels. `pace` is the share of its grip to use.
    pub fn new(world: &World, mount: MountId, pace: f32) -> Option<Self> {
        let (course, car) = (world.race()?.course(), world.mount(mount)?);
        let mut driver = Driver::new(course, car.vehicle(), Line::Racing, pace).ok()?;
        let progress = Progress::new(course, car.transform().translation);
        driver.begin(progress.place);
        Some(Self { mount, driver, progress })
    }

    pub fn mount(&self) -> MountId {
        self.mount
    }

    /// Whether the car is stuck, and should be reset.
    pub fn needs_rescue(&self) -> bool {
        self.driver.needs_rescue()
    }

    /// The input for the next step.
    pub fn drive(&mut self, world: &World) -> DriveInput {
        let Some((race, car)) = world.race().zip(world.mount(self.mount)) else { return DriveInput::default() };
        if race.countdown().is_some() {
            return Driver::waiting();
        }
        self.progress.follow(&race.course, car.transform().translation);
        self.driver.finished = race.standing(self.mount).is_some_and(|(_, it)| it.finish_time.is_some());
        let others = race.standings.iter().filter(|it| it.mount != self.mount).filter_map(|it| world.mount(it.mount));
        let others = others.map(|other| {
            (Some(other.id()), race.traffic(other, &Progress::new(&race.course, other.transform().translation)))
        });
        let me = race.traffic(car, &self.progress);
        let (mut field, mut near) = (others.chain([(None, me)]).collect::<Vec<_>>(), Vec::new());
        Traffic::sort(&mut field);
        Traffic::watched(&race.course, &field, field.iter().take_while(|(id, _)| id.is_some()).count(), &mut near);
        self.driver.drive(&race.course, &state_of(&world.physics.world.bodies[car.body()]), &me, &near, world.dt())
    }
}
