//! Meshes whose triangles crowd on a few vertices, as those of coincident parts do. For each corner of a triangle,
//! meshoptimizer walks all the triangles at that vertex, so its work on such a mesh grows as the square.

/// The triangles at a corner's vertex, on average. A smooth surface has 6, and a prism on the longest outline about 200.
const MOST_NEIGHBOURS: u64 = 1000;

/// `corners` are indices of `vertices` vertices.
pub(super) fn is_crowded(corners: impl ExactSizeIterator<Item = u32>, vertices: usize) -> bool {
    let (allowed, mut valences) = (MOST_NEIGHBOURS * corners.len() as u64, vec![0_u32; vertices]);
    corners.for_each(|corner| valences[corner as usize] += 1);
    valences.into_iter().map(|valence| u64::from(valence).pow(2)).sum::<u64>() > allowed
}

#[test]
fn a_pile_of_copies_is_crowded_and_a_long_fan_is_not() {
    let pile = |copies: usize| is_crowded([0, 1, 2].repeat(copies).into_iter(), 3);
    let fan: Vec<u32> = (1..2000).flat_map(|rim| [0, rim, rim + 1]).collect();
    assert_eq!((pile(1000), pile(1001), is_crowded(fan.into_iter(), 2001)), (false, true, false));
}
