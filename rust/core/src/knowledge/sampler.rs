//! Exactly uniform draws of the hidden cards.
//!
//! Cards that the same slots may hold form a class. A graph, built once, says how many cards of
//! each class go to each group of slots, with each choice weighted by the number of ways to finish
//! from it. A draw is a shuffle of each class and one walk down the graph.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use arrayvec::ArrayVec;

use super::slots::{Case, Group};
use super::{Knowledge, contradiction};
use crate::cards::{Card, CardList, CardSet, Random};
use crate::error::Result;
use crate::game::Zone;

/// The end of every walk.
const DONE: usize = usize::MAX;

/// Draws that break a suit limit are made again. True histories need a handful of tries; this
/// bound only keeps a false one from hanging.
const MOST_TRIES: usize = 100_000;

pub struct Sampler {
    /// The hidden zones, and their places in a world's cards.
    zones: Vec<(Zone, Range<usize>)>,
    /// The places of each class in a world's pool.
    classes: Vec<Range<usize>>,
    graph: Graph,
    root: usize,
    blank: World,
}

/// The cards of every hidden zone. It is reused from draw to draw.
#[derive(Clone)]
pub struct World {
    cards: CardList,
    pool: CardList,
}

#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    takes: Vec<Take>,
}

/// A choice: of a case, or of how to fill one group.
struct Node {
    edges: Range<usize>,
    /// Where the group's cards go in a world.
    place: usize,
    /// The group, if it has a suit limit.
    limited: Option<Group>,
}

struct Edge {
    /// The chance of this edge and those before it.
    up_to: f64,
    takes: Range<usize>,
    next: usize,
}

/// Cards taken from the pool.
#[derive(Clone, Copy)]
struct Take {
    start: u8,
    count: u8,
}

impl Sampler {
    pub fn new(knowledge: &Knowledge) -> Result<Self> {
        let mut tangles: Vec<&[Case]> = knowledge.tangles.iter().map(|t| &t.cases[..]).collect();
        let groups = |cases: &[Case]| cases.iter().flat_map(|case| case.groups.clone()).collect();
        // The tightest go first, so that dead ends show early.
        tangles.sort_by_cached_key(|cases| {
            let groups: Vec<Group> = groups(cases);
            groups.iter().map(|group| (group.allowed & knowledge.unseen).len()).min()
        });
        let all_groups: Vec<Group> = tangles.iter().flat_map(|cases| groups(cases)).collect();
        let classes = classes_of(knowledge.unseen, &all_groups);

        let mut slots: BTreeMap<Zone, usize> =
            knowledge.known.keys().map(|&zone| (zone, 0)).collect();
        for group in tangles.iter().flat_map(|cases| &cases[0].groups) {
            *slots.entry(group.zone).or_default() += usize::from(group.count);
        }
        let mut blank = World { cards: CardList::new(), pool: CardList::new() };
        let mut zones = Vec::new();
        for (zone, count) in slots {
            let unknown = std::iter::repeat_n(Card::BLACK_JOKER, count);
            let span = append(&mut blank.cards, unknown.chain(knowledge.known_in(zone)));
            zones.extend((!span.is_empty()).then_some((zone, span)));
        }
        let spans: Vec<_> = classes.iter().map(|&class| append(&mut blank.pool, class)).collect();

        let mut builder = Builder {
            tangles: &tangles,
            classes: &classes,
            spans: &spans,
            zones: &zones,
            graph: Graph::default(),
            built: HashMap::new(),
        };
        let everything = classes.iter().map(|class| class.len() as u8).collect();
        let (root, _) = builder.tangle(0, &everything).ok_or_else(contradiction)?;
        let graph = builder.graph;
        Ok(Self { zones, classes: spans, graph, root, blank })
    }

    /// A world to draw into.
    pub fn blank(&self) -> World {
        self.blank.clone()
    }

    #[inline(always)]
    pub fn draw(&self, world: &mut World, rng: &mut impl Random) {
        for _ in 0..MOST_TRIES {
            if self.try_to_draw(world, rng) {
                break;
            }
        }
        for (zone, span) in &self.zones {
            // Cards arrive class by class, which is no order for a stock.
            if zone.is_ordered() && self.classes.len() > 1 {
                rng.shuffle(&mut world.cards[span.clone()]);
            }
        }
    }

    /// Each hidden zone that holds cards, with its cards in `world`.
    #[inline(always)]
    pub fn zones<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (Zone, &'a [Card])> {
        self.zones.iter().map(|(zone, span)| (*zone, &world.cards[span.clone()]))
    }

    #[inline(always)]
    fn try_to_draw(&self, world: &mut World, rng: &mut impl Random) -> bool {
        for class in &self.classes {
            rng.shuffle(&mut world.pool[class.clone()]);
        }
        let mut next = self.root;
        while let Some(node) = self.graph.nodes.get(next) {
            let edge = match &self.graph.edges[node.edges.clone()] {
                [only] => only,
                edges => {
                    let drawn = rng.fraction();
                    &edges[edges.partition_point(|edge| edge.up_to <= drawn).min(edges.len() - 1)]
                }
            };
            let mut place = node.place;
            for take in &self.graph.takes[edge.takes.clone()] {
                let taken = &world.pool[take.start.into()..][..take.count.into()];
                world.cards[place..][..taken.len()].copy_from_slice(taken);
                place += taken.len();
            }
            let filled = &world.cards[node.place..place];
            if node.limited.is_some_and(|group| !group.has_room_for(filled.into())) {
                return false;
            }
            next = edge.next;
        }
        true
    }
}

fn append(list: &mut CardList, cards: impl IntoIterator<Item = Card>) -> Range<usize> {
    let start = list.len();
    list.extend(cards);
    start..list.len()
}

/// Splits the cards so that each group allows a class whole or not at all.
fn classes_of(cards: CardSet, groups: &[Group]) -> Vec<CardSet> {
    let mut classes = vec![cards];
    for group in groups {
        classes = (classes.into_iter())
            .flat_map(|class| [class & group.allowed, class - group.allowed])
            .filter(|class| !class.is_empty())
            .collect();
    }
    classes
}

/// How many cards there are of each class.
type Counts = ArrayVec<u8, { Card::COUNT }>;

/// A node, and the number of ways to finish from it. `None` is a dead end.
type Onward = Option<(usize, f64)>;

/// The group to be filled next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Step {
    tangle: usize,
    case: usize,
    group: usize,
}

struct Builder<'a> {
    tangles: &'a [&'a [Case]],
    classes: &'a [CardSet],
    spans: &'a [Range<usize>],
    zones: &'a [(Zone, Range<usize>)],
    graph: Graph,
    built: HashMap<(Step, Counts), Onward>,
}

impl Builder<'_> {
    /// Chooses a case of this tangle, with `left` cards still to be placed.
    fn tangle(&mut self, tangle: usize, left: &Counts) -> Onward {
        let first_group = |case| Step { tangle, case, group: 0 };
        match self.tangles.get(tangle) {
            None => Some((DONE, 1.0)),
            Some([_]) => self.group(first_group(0), left),
            Some(cases) => self.once(first_group(cases.len()), left, |builder| {
                let edges = cases.iter().enumerate().filter_map(|(index, case)| {
                    let (next, ways) = builder.group(first_group(index), left)?;
                    Some((Vec::new(), next, ways * case.weight))
                });
                let edges = edges.collect();
                builder.add_node(edges, 0, None)
            }),
        }
    }

    fn group(&mut self, step: Step, left: &Counts) -> Onward {
        let groups = &self.tangles[step.tangle][step.case].groups;
        let Some(group) = groups.get(step.group) else {
            return self.tangle(step.tangle + 1, left);
        };
        self.once(step, left, |builder| {
            let later = builder.tangles[step.tangle + 1..].iter().copied().flatten();
            let later = later.flat_map(|case| &case.groups).chain(&groups[step.group + 1..]);
            let allowed_later = later.fold(CardSet::EMPTY, |all, group| all | group.allowed);
            let bounds: Vec<(u8, u8)> = (builder.classes.iter().zip(left))
                .map(|(class, &left)| {
                    let least = if class.meets(allowed_later) { 0 } else { left };
                    (least, if class.meets(group.allowed) { left } else { 0 })
                })
                .collect();
            let mut edges = Vec::new();
            each_split(group.count, &bounds, &mut Counts::new(), &mut |taken| {
                edges.extend(builder.edge(step, left, taken, group.count));
            });
            let zone = builder.zones.iter().find(|(zone, _)| *zone == group.zone)?;
            let before = groups[..step.group].iter().filter(|other| other.zone == group.zone);
            let place = zone.1.start + before.map(|other| usize::from(other.count)).sum::<usize>();
            builder.add_node(edges, place, group.is_limited().then_some(*group))
        })
    }

    /// Fills a group of `slots` with `taken` cards of each class.
    fn edge(&mut self, step: Step, left: &Counts, taken: &Counts, slots: u8) -> Option<NewEdge> {
        let rest = left.iter().zip(taken).map(|(left, taken)| left - taken).collect();
        let (next, mut ways) = self.group(Step { group: step.group + 1, ..step }, &rest)?;
        ways *= (1..=slots).map(f64::from).product::<f64>();
        let mut takes = Vec::new();
        for (class, &count) in taken.iter().enumerate().filter(|(_, count)| **count > 0) {
            ways *= binomial(left[class], count);
            takes.push(Take { start: self.spans[class].start as u8 + rest[class], count });
        }
        Some((takes, next, ways))
    }

    fn once(
        &mut self,
        step: Step,
        left: &Counts,
        build: impl FnOnce(&mut Self) -> Onward,
    ) -> Onward {
        let key = (step, left.clone());
        if let Some(&built) = self.built.get(&key) {
            return built;
        }
        let built = build(self);
        self.built.insert(key, built);
        built
    }

    fn add_node(&mut self, edges: Vec<NewEdge>, place: usize, limited: Option<Group>) -> Onward {
        if edges.is_empty() {
            return None;
        }
        let graph = &mut self.graph;
        let total: f64 = edges.iter().map(|(_, _, ways)| ways).sum();
        let (first_edge, mut so_far) = (graph.edges.len(), 0.0);
        for (takes, next, ways) in edges {
            let first_take = graph.takes.len();
            graph.takes.extend(takes);
            so_far += ways;
            graph.edges.push(Edge {
                up_to: so_far / total,
                takes: first_take..graph.takes.len(),
                next,
            });
        }
        graph.nodes.push(Node { edges: first_edge..graph.edges.len(), place, limited });
        Some((graph.nodes.len() - 1, total))
    }
}

/// What is taken, the node that it leads to, and the number of ways to finish through it.
type NewEdge = (Vec<Take>, usize, f64);

/// Visits every way to make `total` from one number within each of `bounds`.
fn each_split(total: u8, bounds: &[(u8, u8)], split: &mut Counts, visit: &mut impl FnMut(&Counts)) {
    let Some((&(least, most), rest)) = bounds.split_first() else {
        return visit(split);
    };
    let room_later: u8 = rest.iter().map(|(_, most)| most).sum();
    for count in least.max(total.saturating_sub(room_later))..=most.min(total) {
        split.push(count);
        each_split(total - count, rest, split, visit);
        split.pop();
    }
}

fn binomial(n: u8, k: u8) -> f64 {
    (0..k).fold(1.0, |ways, i| ways * f64::from(n - i) / f64::from(i + 1))
}
