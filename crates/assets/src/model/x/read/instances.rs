//! Frames that place other frames by reference. A model's nodes are a plain tree, so each use becomes a copy.

use super::warnings::Warnings;
use crate::{
    Model,
    model::{Cause, Node, Track},
};

/// How many nodes, placed meshes and keys the copies may add up to.
const MAX_COPIED_ITEMS: usize = 2_000_000;

/// Rebuilds the node tree with each `(parent, child)` of `references` as a branch of it. A top-level frame that is
/// referred to stands only where it is used.
pub(super) fn expand(model: &mut Model, references: &[(usize, usize)], warnings: &mut Warnings) -> Result<(), Cause> {
    let order = placement_order(model, references, warnings)?;
    let mut copies = vec![Vec::new(); model.nodes.len()];
    for (copy, &(original, _)) in order.iter().enumerate() {
        copies[original].push(copy);
    }
    model.nodes =
        order.into_iter().map(|(original, parent)| Node { parent, ..model.nodes[original].clone() }).collect();
    for joint in model.meshes.iter_mut().flat_map(|mesh| &mut mesh.skin).flat_map(|skin| &mut skin.joints) {
        joint.node = copies[joint.node][0];
    }
    for clip in &mut model.clips {
        let tracks =
            clip.tracks.iter().flat_map(|track| copies[track.node].iter().map(|&node| Track { node, ..track.clone() }));
        clip.tracks = tracks.collect();
    }
    Ok(())
}

/// For each node of the new tree, the old node that it copies and its new parent.
fn placement_order(
    model: &Model,
    references: &[(usize, usize)],
    warnings: &mut Warnings,
) -> Result<Vec<(usize, Option<usize>)>, Cause> {
    let nodes = &model.nodes;
    let mut children = vec![Vec::new(); nodes.len()];
    let mut is_referenced = vec![false; nodes.len()];
    let written = nodes.iter().enumerate().filter_map(|(child, node)| Some((node.parent?, child)));
    written.chain(references.iter().copied()).for_each(|(parent, child)| children[parent].push(child));
    references.iter().for_each(|&(_, child)| is_referenced[child] = true);
    let mut costs: Vec<usize> = (nodes.iter().zip(&children))
        .map(|(node, children)| 1 + node.meshes.len() + node.name.len() / 64 + children.len() / 4)
        .collect();
    for track in model.clips.iter().flat_map(|clip| &clip.tracks) {
        costs[track.node] +=
            1 + (track.translation.times.len() + track.rotation.times.len() + track.scale.times.len()) / 8;
    }

    let mut budget = MAX_COPIED_ITEMS + costs.iter().sum::<usize>();
    let (mut is_placed, mut is_open) = (vec![false; nodes.len()], vec![false; nodes.len()]);
    let mut order = Vec::new();
    // Frames that refer only to each other would otherwise be lost.
    let mut roots: Vec<usize> = (0..nodes.len()).filter(|&node| nodes[node].parent.is_none()).collect();
    roots.sort_by_key(|&root| is_referenced[root]);
    for root in roots {
        let mut steps = if is_placed[root] { Vec::new() } else { vec![Step::Enter { node: root, parent: None }] };
        while let Some(step) = steps.pop() {
            match step {
                Step::Leave(node) => is_open[node] = false,
                Step::Enter { node, .. } if is_open[node] => warnings.about("frame", &nodes[node].name, "holds itself"),
                Step::Enter { node, parent } => {
                    let too_many = || format!("references to frames expand to more than {MAX_COPIED_ITEMS} parts");
                    budget = budget.checked_sub(costs[node]).ok_or_else(too_many)?;
                    (is_placed[node], is_open[node]) = (true, true);
                    steps.push(Step::Leave(node));
                    steps.extend(
                        children[node].iter().rev().map(|&node| Step::Enter { node, parent: Some(order.len()) }),
                    );
                    order.push((node, parent));
                }
            }
        }
    }
    Ok(order)
}

enum Step {
    Enter { node: usize, parent: Option<usize> },
    Leave(usize),
}
