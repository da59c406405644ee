//! Which elements of a drawing are hidden: by an attribute, by their own style or by a style sheet.

use std::collections::HashSet;

use roxmltree::{Document, Node, NodeId};
use simplecss::{AttributeOperator, Declaration, DeclarationTokenizer, PseudoClass, Rule, StyleSheet};

/// Of the rules that show or hide. An editor writes one for each class, and a selector of one or two parts.
const MOST_RULES: usize = 256;
const MOST_PARTS: usize = 3;

struct Styled<'a, 'text>(Node<'a, 'text>);

impl simplecss::Element for Styled<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}

/// With all that is under them.
pub(super) fn hidden(document: &Document) -> HashSet<NodeId> {
    let mut sheet = StyleSheet::new();
    let styles = document.descendants().filter(|node| node.tag_name().name() == "style");
    styles.flat_map(|style| style.children()).filter_map(|it| it.text()).for_each(|text| sheet.parse_more(text));
    let matters = |rule: &&Rule| {
        rule.declarations.iter().any(|it| ["display", "visibility"].contains(&it.name))
            && rule.selector.to_string().split(' ').count() <= MOST_PARTS
    };
    // They are in rising order of precedence.
    let rules: Vec<&Rule> = sheet.rules.iter().filter(matters).take(MOST_RULES).collect();
    let mut hidden = HashSet::new();
    for node in document.descendants().filter(Node::is_element) {
        let matched = rules.iter().filter(|rule| rule.selector.matches(&Styled(node)));
        let own = DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
        let declared: Vec<Declaration> =
            matched.flat_map(|rule| rule.declarations.iter().copied()).chain(own).collect();
        let value =
            |name: &str| declared.iter().rfind(|it| it.name == name).map(|it| it.value).or(node.attribute(name));
        if value("display") == Some("none")
            || value("visibility") == Some("hidden")
            || node.parent().is_some_and(|parent| hidden.contains(&parent.id()))
        {
            hidden.insert(node.id());
        }
    }
    hidden
}
