//! The files of a mod besides `vehicles.xml`: what it is, and how the vehicle is made, placed, named and heard.

use super::machine::Machine;
use super::settings::Settings;
use super::sounds::Clip;
use crate::game::properties::{list, property};
use crate::xml::Element;

/// The game's largest container of a vehicle, in columns and rows.
const LARGEST_STORE: [u32; 2] = [10, 9];
/// Kilograms of vehicle for each ingot of steel that it is crafted from.
const MASS_OF_INGOT: f32 = 25.0;
const CRAFT_SECONDS: &str = "120";
const AUDIO_SOURCE: &str = "@:Sounds/Prefabs/AudioSource_Vehicle.prefab";

/// What the files share.
pub(super) struct Listing<'a> {
    /// The entity's. The game finds its item by adding `Placeable`.
    pub(super) name: &'a str,
    /// The name as the bundle, the prefab and the clips can have it.
    pub(super) stem: &'a str,
    pub(super) title: String,
    pub(super) settings: &'a Settings,
    pub(super) machine: &'a Machine<'a>,
}

/// A mod's file, which adds `entries` to the game's own list at `root`.
pub(super) fn appended(root: &str, entries: impl IntoIterator<Item = Element>) -> Element {
    Element::new("configs", &[]).with([Element::new("append", &[("xpath", root)]).with(entries)])
}

fn properties<'a>(all: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<Element> {
    all.into_iter().map(|(name, value)| property(name, value)).collect()
}

impl Listing<'_> {
    pub(super) fn files(&self, clips: &[Clip]) -> [(&'static str, Vec<u8>); 8] {
        [
            ("ModInfo.xml", self.mod_info().document()),
            ("Config/entityclasses.xml", appended("/entity_classes", [self.entity_class()]).document()),
            ("Config/loot.xml", appended("/lootcontainers", [self.store()]).document()),
            ("Config/items.xml", appended("/items", [self.item()]).document()),
            ("Config/recipes.xml", appended("/recipes", [self.crafting()]).document()),
            ("Config/sounds.xml", appended("/Sounds", clips.iter().map(|clip| self.sound(clip))).document()),
            // Version 3.0 of the game reads only the first of these, and earlier ones only the second.
            ("Config/Localization.csv", self.localisation()),
            ("Config/Localization.txt", self.localisation()),
        ]
    }

    fn in_bundle(&self, asset: &str) -> String {
        format!("#@modfolder:Resources/{}.unity3d?{asset}", self.stem)
    }

    fn suffixed(&self, suffix: &str) -> String {
        format!("{}{suffix}", self.name)
    }

    fn description(&self) -> String {
        self.settings.description.clone().unwrap_or_else(|| format!("{}, a vehicle made with Paddock", self.title))
    }

    /// The game's class, which decides which wheels steer, and the stock item and map marker that are most like it.
    fn likeness(&self) -> [&'static str; 3] {
        let machine = self.machine;
        if machine.has_front_pair() {
            ["EntityVJeep", "vehicleTruck4x4Placeable", "4x4"]
        } else if !machine.motion.flight.forces.is_empty() {
            ["EntityVGyroCopter", "vehicleGyrocopterPlaceable", "gyrocopter"]
        } else if machine.has_pedals() {
            ["EntityBicycle", "vehicleBicyclePlaceable", "bicycle"]
        } else {
            ["EntityMotorcycle", "vehicleMotorcyclePlaceable", "motorcycle"]
        }
    }

    fn mod_info(&self) -> Element {
        let (settings, description) = (self.settings, self.description());
        let fields = [
            ("Name", self.stem),
            ("DisplayName", &self.title),
            ("Version", settings.version.as_ref().map_or("1.0.0", |version| version)),
            ("Description", &description),
            ("Author", settings.author.as_deref().unwrap_or_default()),
            ("Website", ""),
        ];
        Element::new("xml", &[]).with(fields.map(|(tag, value)| Element::new(tag, &[("value", value)])))
    }

    fn entity_class(&self) -> Element {
        let [class, _, marker] = self.likeness();
        let (prefab, store) = (self.in_bundle(&format!("{}.prefab", self.stem)), self.suffixed("Storage"));
        Element::new("entity_class", &[("name", self.name)]).with(properties([
            ("Class", class),
            ("Tags", if self.machine.has_pedals() { "vehicle" } else { "vehicle,usesGas" }),
            ("Parent", "Cars"),
            ("Prefab", &prefab),
            ("ModelType", "Standard"),
            ("SurfaceCategory", "metal"),
            ("IgnoreTrigger", "true"),
            // The game fails as the vehicle spawns if it finds no container, even for one with no storage.
            ("LootList", &store),
            ("LootListAlive", &store),
            ("IsEnemyEntity", "false"),
            ("RotateToGround", "true"),
            ("Faction", "none"),
            ("MapIcon", &format!("ui_game_symbol_{marker}")),
            ("NavObject", marker),
        ]))
    }

    fn store(&self) -> Element {
        let [widest, tallest] = LARGEST_STORE;
        let slots = self.machine.vehicle.upkeep.storage.clamp(1, widest * tallest);
        let shapes =
            (1..=widest).map(|columns| [columns, slots.div_ceil(columns)]).filter(|[_, rows]| *rows <= tallest);
        let [columns, rows] =
            shapes.min_by_key(|[columns, rows]| (columns * rows, columns + rows, *rows)).unwrap_or([1; 2]);
        let attributes = [
            ("name", &*self.suffixed("Storage")),
            ("count", "0"),
            ("size", &format!("{columns},{rows}")),
            ("sound_open", "UseActions/open_shopping_basket"),
            ("sound_close", "UseActions/close_shopping_basket"),
            ("loot_quality_template", "qualBaseTemplate"),
        ];
        Element::new("lootcontainer", &attributes)
    }

    fn item(&self) -> Element {
        let ([_, stock, _], bounds) = (self.likeness(), self.machine.vehicle.model.bounds);
        let size = list(((bounds.max - bounds.min) * 10.0).ceil().to_array().map(|tenths| tenths / 10.0));
        let placing = properties([("Class", "SpawnVehicle"), ("Vehicle", self.name), ("VehicleSize", &size)]);
        let own = properties([
            ("Extends", stock),
            ("CreativeMode", "Player"),
            ("CustomIcon", stock),
            ("DescriptionKey", &self.suffixed("PlaceableDesc")),
            ("Meshfile", &self.in_bundle(&format!("{}.prefab", self.stem))),
        ]);
        // `Extends` does not bring an item's effects, and with no durability it would be placed as a wreck.
        let effect = |(name, value)| {
            Element::new("passive_effect", &[("name", name), ("operation", "base_set"), ("value", value)])
        };
        let effects = [("ModSlots", "4"), ("DegradationMax", "4000")].map(effect);
        Element::new("item", &[("name", &self.suffixed("Placeable"))]).with(own).with([
            Element::new("property", &[("class", "Action1")]).with(placing),
            Element::new("effect_group", &[("tiered", "false")]).with(effects),
        ])
    }

    fn crafting(&self) -> Element {
        let machine = self.machine;
        let engines = u32::from(!machine.has_pedals());
        let usual = [
            ("vehicleWheels", machine.wheels.len() as u32),
            ("resourceForgedSteel", (machine.motion.mass / MASS_OF_INGOT).ceil() as u32),
            ("smallEngine", engines),
            ("carBattery", engines),
        ];
        let given: Vec<_> = self.settings.ingredients.iter().map(|(item, count)| (item.as_str(), *count)).collect();
        let ingredients = if given.is_empty() { usual.to_vec() } else { given };
        let ingredient = |(item, count): (&str, u32)| {
            (count > 0).then(|| Element::new("ingredient", &[("name", item), ("count", &count.to_string())]))
        };
        let item = self.suffixed("Placeable");
        let attributes = [("name", &*item), ("count", "1"), ("craft_area", "workbench"), ("craft_time", CRAFT_SECONDS)];
        Element::new("recipe", &attributes).with(ingredients.into_iter().filter_map(ingredient))
    }

    fn sound(&self, clip: &Clip) -> Element {
        let path = self.in_bundle(&clip.name);
        let attributes = [("ClipName", &*path), ("Loop", "true")];
        let limits = [("MaxVoices", "10"), ("MaxRepeatRate", "0.01")];
        Element::new("SoundDataNode", &[("name", &clip.name)])
            .with([Element::new("AudioSource", &[("name", AUDIO_SOURCE)])])
            .with([Element::new("AudioClip", &attributes[..1 + usize::from(clip.loops)])])
            .with(limits.map(|(tag, value)| Element::new(tag, &[("value", value)])))
    }

    fn localisation(&self) -> Vec<u8> {
        let description = self.description();
        let rows = [
            ["Key", "File", "Type", "english"],
            [self.name, "entityclasses", "Entity", &self.title],
            [&self.suffixed("Placeable"), "items", "Item", &self.title],
            [&self.suffixed("PlaceableDesc"), "items", "Item", &description],
        ]
        // The game reads `\n` as a line break.
        .map(|row| row.map(|cell| cell.lines().collect::<Vec<_>>().join("\\n")));
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        rows.iter().try_for_each(|row| writer.write_record(row)).expect("rows of one length can be written to memory");
        drop(writer);
        bytes
    }
}
