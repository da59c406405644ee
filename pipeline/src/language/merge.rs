//! `extends`: maps merge by key, anything else replaces, and `null` deletes.

use std::sync::Arc;

use super::tree::{Entry, Tree, Value};
use crate::Diagnostic;
use crate::diagnostic::nearest;

/// `over` laid on `base`. The entries that `over` writes are marked with `layer`, so that the decoder can tell
/// which of two variants came later.
pub(super) fn merge(base: Option<&Arc<Tree>>, over: &Arc<Tree>, layer: usize) -> Arc<Tree> {
    let changes = match (&over.value, base) {
        (Value::Map(changes), _) => changes,
        (Value::Empty, Some(base)) => return base.clone(),
        _ => return over.clone(),
    };
    let mut entries = base.and_then(|base| base.entries()).cloned().unwrap_or_default();
    for (id, change) in changes {
        let value = merge(entries.get(id).map(|entry| &entry.value), &change.value, layer);
        entries.insert(id.clone(), Entry { key: change.key.clone(), value, layer });
    }
    entries.retain(|_, entry| !matches!(entry.value.value, Value::Null));
    Arc::new(Tree { span: over.span.clone(), value: Value::Map(entries) })
}

/// A warning for each `null` in `over` that deletes nothing, where `base` has a key that is spelt nearly the same.
pub(super) fn misspelt_deletions(base: &Tree, over: &Tree, warnings: &mut Vec<Diagnostic>) {
    let (Some(entries), Some(changes)) = (base.entries(), over.entries()) else { return };
    for (id, change) in changes {
        if warnings.len() >= super::MAX_FAULTS {
            return;
        }
        if let Some(entry) = entries.get(id) {
            misspelt_deletions(&entry.value, &change.value, warnings);
        } else if matches!(change.value.value, Value::Null) {
            let untouched = entries.keys().filter(|key| !changes.contains_key(*key)).map(String::as_str);
            warnings.extend(nearest(id, untouched).map(|near| {
                Diagnostic::warning(&change.key.span, format!("there is no `{}` to delete", change.key))
                    .hint(format!("did you mean `{near}`?"))
            }));
        }
    }
}
