//! Finding and adding nodes.

use godot::classes::Engine;
use godot::meta::FromGodot;
use godot::obj::NewAlloc;
use godot::prelude::*;

pub(crate) fn is_editing() -> bool {
    Engine::singleton().is_editor_hint()
}

pub(crate) fn children<T: Inherits<Node>>(node: &Gd<Node>) -> Vec<Gd<T>> {
    node.get_children().iter_shared().filter_map(|child| child.try_cast().ok()).collect()
}

/// Depth first, with `node` itself.
pub(crate) fn descendants<T: Inherits<Node>>(node: &Gd<Node>) -> Vec<Gd<T>> {
    let below = children::<Node>(node).into_iter().flat_map(|child| descendants(&child));
    node.clone().try_cast().ok().into_iter().chain(below).collect()
}

pub(crate) fn ancestor<T: Inherits<Node>>(node: &Gd<Node>) -> Option<Gd<T>> {
    std::iter::successors(node.get_parent(), |node| node.get_parent()).find_map(|node| node.try_cast().ok())
}

/// It is `None` once the object has been freed. A property that holds a node needs a getter that calls this.
pub(crate) fn alive<T: GodotClass>(object: &Option<Gd<T>>) -> Option<Gd<T>> {
    object.as_ref().filter(|object| object.is_instance_valid()).cloned()
}

/// A node's metadata of that name, or else the same key of the `extras` that it had in a glTF.
pub(crate) fn tag<T: FromGodot>(node: &Gd<Node>, key: &str) -> Option<T> {
    let meta = |name: &str| node.has_meta(name).then(|| node.get_meta(name));
    meta(key).or_else(|| meta("extras")?.try_to::<VarDictionary>().ok()?.get(key))?.try_to().ok()
}

/// A new child that is saved with the scene that `parent` is in.
pub(crate) fn add<T: Inherits<Node> + NewAlloc>(parent: &Gd<impl Inherits<Node>>, name: &str) -> Gd<T> {
    let (child, mut parent) = (T::new_alloc(), parent.clone().upcast::<Node>());
    let mut node = child.clone().upcast::<Node>();
    node.set_name(name);
    parent.add_child_ex(&node).force_readable_name(true).done();
    node.set_owner(&parent.get_owner().unwrap_or(parent));
    child
}

/// The seconds in this physics step. It is `None` while `Engine.time_scale` is zero.
pub(crate) fn step_length(node: &Node) -> Option<f32> {
    Some(node.get_physics_process_delta_time() as f32).filter(|dt| *dt > 0.0)
}
