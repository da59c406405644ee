//! Reads Garmin's Training Center XML: an activity with its laps, or a course.

use glam::DVec2;

use super::Reading;
use super::xml::{Xml, all};
use crate::track::survey::{Fault, Waypoint};

pub(super) fn read(text: &str) -> Result<Reading, Fault> {
    let xml = Xml::parse(text, "TCX", &["Trackpoint"])?;
    let (mut points, mut lap_starts, mut last_lap) = (Vec::new(), Vec::new(), None);
    for node in all(xml.document.root(), "Trackpoint") {
        // A watch goes on logging the pulse while it has no fix.
        let Some(position) = node.children().find(|child| child.has_tag_name("Position")) else { continue };
        let [lon, lat] = ["LongitudeDegrees", "LatitudeDegrees"].map(|name| xml.child_number(position, name));
        let Some(at) = lon?.zip(lat?).map(DVec2::from) else { continue };
        let lap = node.ancestors().find(|it| it.has_tag_name("Lap")).map(|it| it.id());
        if last_lap.replace(lap).is_some_and(|last| last != lap) {
            lap_starts.push(at);
        }
        let height = xml.child_number(node, "AltitudeMeters")?;
        points.push(Waypoint { at, height, place: xml.place(node), ..Waypoint::default() });
    }
    Reading::of_log(points, &lap_starts).map_err(|fault| Fault { place: Some(xml.root_place()), ..fault })
}
