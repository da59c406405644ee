//! One vehicle's names: in a project, in the game, in a bundle and on screen.

/// Leaves room in a file's name for what is added to it.
const LONGEST: usize = 48;
const PREFIX: &str = "vehicle";
const STOCK: [&str; 8] =
    ["Bicycle", "Minibike", "Motorcycle", "Truck4x4", "4x4Truck", "Gyrocopter", "Helicopter", "Jokeblimp"];

/// The words of `snake_case` or `camelCase`, without the game's usual prefix.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (vec![String::new()], ' ');
    for letter in name.chars().take(4 * LONGEST) {
        let ends_prefix = letter.is_numeric() && words == [PREFIX];
        if ends_prefix || !letter.is_alphanumeric() || (letter.is_uppercase() && !last.is_uppercase()) {
            words.push(String::new());
        }
        words.last_mut().into_iter().for_each(|word| word.extend(letter.is_alphanumeric().then_some(letter)));
        last = letter;
    }
    words.retain(|word| !word.is_empty());
    if words.len() > 1 && words[0].eq_ignore_ascii_case(PREFIX) {
        words.remove(0);
    }
    words
}

fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// Whether one of the game's own vehicles has this name.
pub(crate) fn is_stock(name: &str) -> bool {
    STOCK.iter().any(|stock| name.eq_ignore_ascii_case(&format!("{PREFIX}{stock}")))
}

/// `vehicleHoverBike` for `hover_bike`. It is never that of a stock vehicle.
pub(crate) fn for_game(recipe: &str) -> String {
    let name = words(recipe).iter().fold(PREFIX.to_owned(), |name, word| name + &capitalised(word));
    if is_stock(&name) { name + "Paddock" } else { name }
}

/// `Hover Bike` for `hover_bike`.
pub(crate) fn for_people(name: &str) -> String {
    words(name).iter().map(|word| capitalised(word)).collect::<Vec<_>>().join(" ")
}

/// `hover_bike` for `vehicleHoverBike`.
pub(crate) fn for_recipe(name: &str) -> String {
    portable(&words(name).join("_").to_lowercase())
}

/// What is left of `name` that a file, an asset in a bundle and a field of a gear string can all have.
pub(crate) fn for_assets(name: &str) -> String {
    portable(name)
}

fn portable(name: &str) -> String {
    let kept = name.chars().filter(|letter| letter.is_ascii_alphanumeric() || *letter == '_').take(LONGEST);
    let name = kept.collect::<String>().trim_matches('_').to_owned();
    // Windows keeps the first few for devices, and YAML does not read the last as text.
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit()).to_lowercase();
    let is_reserved = ["con", "prn", "aux", "nul", "com", "lpt", "", "null"].contains(&stem.as_str());
    if is_reserved { format!("{PREFIX}_{name}").trim_end_matches('_').to_owned() } else { name }
}
