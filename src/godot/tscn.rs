//! Writes Godot's text scenes and resources, as "TSCN file format" in its manual describes them.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use glam::{Mat3, Vec3};
use paddock_pipeline::colour::encoded;
use paddock_vehicle::Transform;

/// A variant, as Godot writes it.
#[derive(Clone)]
pub(super) struct Value(String);

/// A node's path from the root, which is `.`.
#[derive(Clone)]
pub(super) struct NodePath(String);

#[derive(Default)]
pub(super) struct Document {
    /// Each one's type and path.
    externals: Vec<(String, String)>,
    resources: Vec<String>,
    nodes: Vec<Node>,
    taken: BTreeSet<String>,
}

pub(super) struct Node {
    pub(super) path: NodePath,
    heading: String,
    /// The properties that refer to nodes.
    references: Vec<Value>,
    properties: String,
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl Value {
    /// Such as `Vector3(1, 2, 3)`.
    pub(super) fn call(name: &str, arguments: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self(format!("{name}({})", joined(arguments)))
    }

    pub(super) fn array(kind: &str, items: impl IntoIterator<Item = Self>) -> Self {
        Self(format!("Array[{kind}]([{}])", joined(items)))
    }

    pub(super) fn dictionary(kinds: &str, entries: impl IntoIterator<Item = (Self, Self)>) -> Self {
        let entries = entries.into_iter().map(|(key, value)| Self(format!("{key}: {value}")));
        Self(format!("Dictionary[{kinds}]({{{}}})", joined(entries)))
    }

    /// From linear RGB, as Godot's colours are sRGB.
    pub(super) fn colour(linear: Vec3) -> Self {
        Self::call("Color", linear.map(encoded).extend(1.0).to_array())
    }
}

fn joined(items: impl IntoIterator<Item = impl Into<Value>>) -> String {
    items.into_iter().map(|item| item.into().0).collect::<Vec<_>>().join(", ")
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self(format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"")))
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        // Rounded as in `out/`. With its point, it stays a float where no type is declared.
        Self(format!("{:?}", ((f64::from(number) * 1e6).round() / 1e6) as f32 + 0.0))
    }
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        Self(number.to_string())
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self(flag.to_string())
    }
}

impl From<Vec3> for Value {
    fn from(vector: Vec3) -> Self {
        Self::call("Vector3", vector.to_array())
    }
}

impl From<Transform> for Value {
    fn from(Transform { translation, rotation }: Transform) -> Self {
        let rows = Mat3::from_quat(rotation.normalize()).transpose().to_cols_array();
        Self::call("Transform3D", rows.into_iter().chain(translation.to_array()))
    }
}

impl NodePath {
    pub(super) fn root() -> Self {
        Self(".".to_owned())
    }

    /// Godot puts `_` for each of these characters in a node's name.
    pub(super) fn child(&self, name: &str) -> Self {
        let name = name.replace(['.', ':', '@', '/', '"', '%'], "_");
        Self(if self.0 == "." { name } else { format!("{}/{name}", self.0) })
    }
}

impl Node {
    pub(super) fn set(&mut self, property: &str, value: impl Into<Value>) -> &mut Self {
        let _ = writeln!(self.properties, "{property} = {}", value.into());
        self
    }

    pub(super) fn refer(&mut self, property: &str, target: &NodePath) -> &mut Self {
        let depth = if self.path.0 == "." { 0 } else { self.path.0.split('/').count() };
        self.references.push(property.into());
        self.set(property, Value::call("NodePath", [&*("../".repeat(depth) + &target.0)]))
    }
}

impl Document {
    pub(super) fn external(&mut self, kind: &str, path: &str) -> Value {
        let index = self.externals.iter().position(|(_, known)| known == path).unwrap_or_else(|| {
            self.externals.push((kind.to_owned(), path.to_owned()));
            self.externals.len() - 1
        });
        Value::call("ExtResource", [&*(index + 1).to_string()])
    }

    pub(super) fn resource(&mut self, kind: &str, properties: &[(&str, Value)]) -> Value {
        let id = Value::from(&*format!("{kind}_{}", self.resources.len() + 1));
        self.resources.push(format!("[sub_resource type=\"{kind}\" id={id}]\n{}", lines(properties)));
        Value::call("SubResource", [id])
    }

    pub(super) fn root(&mut self, name: &str, kind: &str) -> &mut Node {
        let name = Value::from(&*NodePath::root().child(name).0);
        self.push(NodePath::root(), format!("name={name} type=\"{kind}\""))
    }

    /// The root of a scene that inherits another.
    pub(super) fn inherit(&mut self, name: &str, scene: &Value) -> &mut Node {
        self.push(NodePath::root(), format!("name={} instance={scene}", Value::from(name)))
    }

    pub(super) fn add(&mut self, parent: &NodePath, name: &str, kind: &str) -> &mut Node {
        self.add_as(parent, name, format!("type=\"{kind}\""))
    }

    pub(super) fn instance(&mut self, parent: &NodePath, name: &str, scene: &Value) -> &mut Node {
        self.add_as(parent, name, format!("instance={scene}"))
    }

    /// A `Node3D` that only holds others.
    pub(super) fn folder(&mut self, parent: &NodePath, name: &str) -> NodePath {
        self.add(parent, name, "Node3D").path.clone()
    }

    /// The root, once it has been added.
    pub(super) fn top(&mut self) -> &mut Node {
        &mut self.nodes[0]
    }

    fn add_as(&mut self, parent: &NodePath, name: &str, what: String) -> &mut Node {
        let mut path = parent.child(name);
        while !self.taken.insert(path.0.clone()) {
            path.0.push('_');
        }
        let name = Value::from(path.0.rsplit('/').next().unwrap_or_default());
        self.push(path, format!("name={name} parent={} {what}", Value::from(&*parent.0)))
    }

    fn push(&mut self, path: NodePath, heading: String) -> &mut Node {
        self.nodes.push_mut(Node { path, heading, references: Vec::new(), properties: String::new() })
    }

    fn sections(&self, heading: String, last: impl IntoIterator<Item = String>) -> String {
        let external = |(index, (kind, path)): (usize, &(String, String))| {
            format!("[ext_resource type=\"{kind}\" path={} id=\"{}\"]\n", Value::from(&**path), index + 1)
        };
        let externals =
            Some(self.externals.iter().enumerate().map(external).collect::<String>()).filter(|it| !it.is_empty());
        [heading].into_iter().chain(externals).chain(self.resources.clone()).chain(last).collect::<Vec<_>>().join("\n")
    }

    /// `path` gives it a UID that is the same on every machine, by which users' scenes will refer to it.
    pub(super) fn to_scene(&self, path: &str) -> String {
        let node = |Node { heading, references, properties, .. }: &Node| {
            let listed = Value::call(" node_paths=PackedStringArray", references.iter().cloned()).0;
            format!("[node {heading}{}]\n{properties}", if references.is_empty() { "" } else { &listed })
        };
        self.sections(format!("[gd_scene format=3 uid=\"{}\"]\n", uid(path)), self.nodes.iter().map(node))
    }

    pub(super) fn to_resource(&self, path: &str, kind: &str, properties: &[(&str, Value)]) -> String {
        let heading = format!("[gd_resource type=\"{kind}\" format=3 uid=\"{}\"]\n", uid(path));
        self.sections(heading, [format!("[resource]\n{}", lines(properties))])
    }
}

fn lines(properties: &[(&str, Value)]) -> String {
    properties.iter().map(|(name, value)| format!("{name} = {value}\n")).collect()
}

/// Twelve digits in the base 34 of Godot's `ResourceUID`, which is within its 63 bits. The first is not the zero, `a`.
fn uid(path: &str) -> String {
    let hash = paddock_formats::manifest::hash(path.as_bytes());
    let digit = |pair: &[u8]| char::from(b'b' + (pair[0].wrapping_mul(17).wrapping_add(pair[1])) % 24);
    format!("uid://{}", hash.as_bytes().chunks(2).take(12).map(digit).collect::<String>())
}

#[test]
fn a_users_text_stays_text_and_two_nodes_never_share_a_name() {
    let mut document = Document::default();
    document.root("car", "Node3D").set("metadata/note", "a\"]\\");
    let [one, other] = ["a.b", "a\"b"].map(|name| document.folder(&NodePath::root(), name));
    document.add(&one, "c", "Node").refer("twin", &other);
    let text = document.to_scene("res://car.tscn");
    assert!(text.contains(r#"metadata/note = "a\"]\\""#), "{text}");
    assert!(text.ends_with(
        "[node name=\"c\" parent=\"a_b\" type=\"Node\" node_paths=PackedStringArray(\"twin\")]\ntwin = NodePath(\"../../a_b_\")\n"
    ));
}
