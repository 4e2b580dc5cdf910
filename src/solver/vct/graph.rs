//! The positions that the VCT solver has met, within a bound on memory.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::board::Spot;

/// An estimate of the work left to prove a win: a proof number, weighted by the policy.
pub type Cost = f32;

/// The cost of a proven win.
pub const PROVEN: Cost = 0.0;
/// The cost of a position that has no VCT.
pub const DISPROVEN: Cost = f32::INFINITY;

/// How near a position is to being solved.
#[derive(Clone, Copy)]
pub struct Standing {
    pub cost: Cost,
    /// Once proven, the most plies to the five.
    pub plies: u16,
}

impl Standing {
    pub const NO_WIN: Self = Self::open(DISPROVEN);

    pub const fn open(cost: Cost) -> Self {
        Self { cost, plies: 0 }
    }

    pub fn win(plies: usize) -> Self {
        Self { cost: PROVEN, plies: plies as u16 }
    }

    pub fn is_solved(self) -> bool {
        self.cost == PROVEN || self.cost == DISPROVEN
    }
}

/// A move, with what was last heard of the position after it.
#[derive(Clone, Copy)]
pub struct Edge {
    /// [`Spot::NONE`] stands for the attacks that are not listed yet.
    pub spot: Spot,
    /// An attack's cost is multiplied by this, so unlikely moves wait at every depth.
    pub weight: f32,
    pub standing: Standing,
}

pub struct Node {
    pub standing: Standing,
    /// Once proven: the winning move, or the most stubborn defence. May be [`Spot::NONE`].
    pub spot: Spot,
    /// Empty once the node is solved, and while its last move is not known to be a threat.
    pub edges: Vec<Edge>,
}

impl Node {
    pub fn leaf(standing: Standing, spot: Spot) -> Self {
        Self { standing, spot, edges: Vec::new() }
    }

    fn bytes(&self) -> usize {
        // A hash table may be half empty, and has its old self beside it while it grows.
        const ENTRY_BYTES: usize = 4 * size_of::<(u64, Node)>();
        ENTRY_BYTES + self.edges.capacity() * size_of::<Edge>()
    }
}

/// Zobrist keys are their own hashes.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 =
            bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(u8::BITS) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Nodes by key. Stones are never removed, so there are no cycles, and a node can be taken out
/// while it is worked on.
pub struct Graph {
    nodes: HashMap<u64, Node, BuildHasherDefault<KeyHasher>>,
    bytes: usize,
    pub most_bytes: usize,
}

impl Graph {
    pub fn new(most_bytes: usize) -> Self {
        Self { nodes: HashMap::default(), bytes: 0, most_bytes }
    }

    pub fn get(&self, key: u64) -> Option<&Node> {
        self.nodes.get(&key)
    }

    pub fn take(&mut self, key: u64) -> Option<Node> {
        self.nodes.remove(&key).inspect(|node| self.bytes -= node.bytes())
    }

    pub fn put(&mut self, key: u64, node: Node) {
        self.bytes += node.bytes();
        self.nodes.insert(key, node);
    }

    pub fn is_full(&self) -> bool {
        self.bytes >= self.most_bytes
    }

    /// Forgets all but the proofs, and returns how many those are. Should they fill half of the
    /// room, they go too.
    pub fn make_room(&mut self) -> usize {
        self.nodes.retain(|_, node| node.standing.cost == PROVEN);
        self.bytes = self.nodes.values().map(Node::bytes).sum();
        if self.bytes > self.most_bytes / 2 {
            *self = Self::new(self.most_bytes);
        }
        self.nodes.len()
    }
}
