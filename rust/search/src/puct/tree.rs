//! The tree of PUCT. Which of a node's moves are legal differs from world to world.

use cardcore::game::Move;

pub const ROOT: usize = 0;

/// The statistics of one move from a node.
#[derive(Clone, Copy)]
pub struct Edge {
    pub mv: Move,
    /// The mean of its priors over the worlds in which it was evaluated, and the number of those.
    pub prior: f32,
    priors: u32,
    pub visits: u32,
    /// The simulations that have taken this edge, and still wait for their values.
    virtual_visits: u32,
    /// How often the move was legal when its node was passed.
    available: u32,
    /// The mean value to the seat that made the move.
    pub value: f32,
    /// The node that it leads to, or `ROOT` if there is none yet.
    child: u32,
}

impl Edge {
    fn new(mv: Move) -> Self {
        Self {
            mv,
            prior: 0.0,
            priors: 0,
            visits: 0,
            virtual_visits: 0,
            available: 0,
            value: 0.0,
            child: 0,
        }
    }
}

pub struct Tree {
    /// Each node's edges, in the order of their moves.
    nodes: Vec<Vec<Edge>>,
    bytes_left: usize,
    /// Scratch for `select`: the indices of the legal edges.
    legal_edges: Vec<usize>,
}

impl Tree {
    pub fn new(max_bytes: usize) -> Self {
        Self { nodes: vec![Vec::new()], bytes_left: max_bytes, legal_edges: Vec::new() }
    }

    pub fn find(&self, node: usize, mv: Move) -> Option<&Edge> {
        let edges = &self.nodes[node];
        edges.binary_search_by_key(&mv, |edge| edge.mv).ok().map(|place| &edges[place])
    }

    fn edge(&mut self, node: usize, mv: Move) -> &mut Edge {
        let edges = &mut self.nodes[node];
        let place = edges.binary_search_by_key(&mv, |edge| edge.mv).unwrap_or_else(|place| {
            // A list may have room for twice its edges.
            self.bytes_left = self.bytes_left.saturating_sub(2 * size_of::<Edge>());
            edges.insert(place, Edge::new(mv));
            place
        });
        &mut edges[place]
    }

    /// The legal move with the highest PUCT score, or `None` if one of them has no prior yet.
    ///
    /// Virtual visits spread a batch over the moves. An unvisited move takes the mean value of the
    /// visited ones (first-play urgency).
    pub fn select(&mut self, node: usize, legal: &[Move], exploration: f32) -> Option<Move> {
        let edges = &mut self.nodes[node];
        let mut place = 0;
        let mut priors = f32::MIN_POSITIVE;
        let mut visits = 0.0;
        let mut values = 0.0;
        self.legal_edges.clear();
        for &mv in legal {
            place += edges[place..].iter().position(|edge| edge.mv >= mv)?;
            let edge = Some(&edges[place]).filter(|edge| edge.mv == mv && edge.priors > 0)?;
            priors += edge.prior;
            visits += edge.visits as f32;
            values += edge.visits as f32 * edge.value;
            self.legal_edges.push(place);
        }
        let mean_value = values / f32::max(visits, 1.0);
        let mut best = (f32::NEG_INFINITY, legal[0]);
        for &place in &self.legal_edges {
            let edge = &mut edges[place];
            edge.available += 1;
            let uncertainty =
                (edge.available as f32).sqrt() / (1 + edge.visits + edge.virtual_visits) as f32;
            let value = if edge.visits > 0 { edge.value } else { mean_value };
            let score = value + exploration * (edge.prior / priors) * uncertainty;
            if score > best.0 {
                best = (score, edge.mv);
            }
        }
        Some(best.1)
    }

    /// Adds a virtual visit to an edge, and returns its child. There is none if the tree may not
    /// grow, or has filled its memory.
    pub fn traverse(
        &mut self,
        node: usize,
        mv: Move,
        is_forced: bool,
        grows: bool,
    ) -> Option<usize> {
        let fresh = self.nodes.len();
        let has_room = self.bytes_left > 0;
        let edge = self.edge(node, mv);
        edge.virtual_visits += 1;
        edge.available += u32::from(is_forced);
        if edge.child as usize != ROOT {
            return Some(edge.child as usize);
        }
        if !(grows && has_room) {
            return None;
        }
        edge.child = fresh as u32;
        self.nodes.push(Vec::new());
        self.bytes_left = self.bytes_left.saturating_sub(2 * size_of::<Vec<Edge>>());
        Some(fresh)
    }

    /// Turns a virtual visit into a real one, with this value.
    pub fn back_up(&mut self, node: usize, mv: Move, value: f32) {
        let edge = self.edge(node, mv);
        edge.virtual_visits -= 1;
        edge.visits += 1;
        edge.value += (value - edge.value) / edge.visits as f32;
    }

    /// Takes back a virtual visit.
    pub fn abandon(&mut self, node: usize, mv: Move) {
        self.edge(node, mv).virtual_visits -= 1;
    }

    /// Averages in the priors of the moves that were legal in one world.
    pub fn add_priors(&mut self, node: usize, legal: &[Move], priors: &[f32]) {
        if self.nodes[node].is_empty() {
            self.nodes[node].reserve_exact(legal.len());
        }
        for (&mv, prior) in legal.iter().zip(priors) {
            let edge = self.edge(node, mv);
            edge.priors += 1;
            edge.prior += (prior - edge.prior) / edge.priors as f32;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_is_a_leaf_while_a_legal_move_has_no_prior() {
        let mut tree = Tree::new(1 << 20);
        tree.add_priors(ROOT, &[Move(1), Move(5)], &[0.2, 0.8]);
        tree.traverse(ROOT, Move(3), true, true);
        assert_eq!(tree.select(ROOT, &[Move(1), Move(5)], 1.0), Some(Move(5)));
        for new in [0, 3, 4] {
            assert_eq!(tree.select(ROOT, &[Move(new), Move(5)], 1.0), None);
        }
        assert_eq!(tree.select(ROOT, &[Move(1), Move(6)], 1.0), None);
    }

    #[test]
    fn a_full_tree_stops_growing() {
        let mut tree = Tree::new(10_000);
        let deeper = |&node: &usize| tree.traverse(node, Move(0), true, true);
        let depth = std::iter::successors(Some(ROOT), deeper).take(1000).count();
        assert!((50..100).contains(&depth), "{depth}");
    }
}
