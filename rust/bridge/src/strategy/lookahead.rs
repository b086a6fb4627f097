//! Values declarer's cards without strategy fusion.
//!
//! A solver plays each sampled deal as if it could see the defenders' hands, so it gets every later
//! guess right. Here the deals are played side by side for a few tricks, and declarer must play the
//! same card in all that look alike to him. Small cards look alike, since defenders can vary them.
//!
//! Frank and Basin, "Search in Games with Incomplete Information", 1998.

use cardcore::cards::{Card, CardSet, Rank};
use cardcore::error::Result;
use cardcore::threads::Stop;

use crate::solver::{Situation, Solver};
use crate::{PLAYERS, side_of};

/// One sampled deal, as far as it has been played.
#[derive(Clone)]
pub struct Line {
    /// Its place among the samples.
    pub world: usize,
    pub situation: Situation,
    /// The tricks that declarer has won.
    pub won: usize,
    /// Those that he takes in all, double dummy from here.
    pub tricks: usize,
}

impl Line {
    fn play(&mut self, card: Card, declaring: usize) {
        let situation = &mut self.situation;
        situation.trick.push(card);
        if situation.trick.is_full() {
            let trumps = situation.strain.trumps();
            let led = CardSet::suit_of(situation.trick[0]);
            let played = CardSet::from(&situation.trick[..]);
            let best = (played & trumps).or_if_empty(played & led).last();
            let place = situation.trick.iter().position(|&it| Some(it) == best).unwrap_or(0);
            let winner = situation.leader.plus(place, PLAYERS);
            self.won += usize::from(side_of(winner) == declaring);
            let hands = situation.hands.map(|hand| hand - played);
            *situation = Situation::new(hands, situation.strain, winner);
        }
    }
}

pub struct Lookahead<'a> {
    pub solver: &'a mut Solver,
    /// Declarer's side.
    pub declaring: usize,
    /// What so many tricks are worth in one of the worlds.
    pub worth: &'a dyn Fn(usize, usize) -> f64,
    /// From this many tricks left, the solver is trusted.
    pub horizon: usize,
    pub stop: Stop<'a>,
}

impl Lookahead<'_> {
    /// The total worth of playing this card in each line. Each line's `tricks` must allow for it.
    pub fn worth_of(&mut self, card: Card, mut lines: Vec<Line>) -> Result<f64> {
        lines.iter_mut().for_each(|line| line.play(card, self.declaring));
        self.go_on(lines)
    }

    /// The lines must look alike to declarer.
    fn go_on(&mut self, lines: Vec<Line>) -> Result<f64> {
        let situation = &lines[0].situation;
        if lines.len() == 1 || situation.tricks_left() <= self.horizon {
            return Ok(lines.iter().map(|line| (self.worth)(line.world, line.tricks)).sum());
        } else if side_of(situation.turn()) == self.declaring {
            return self.declare(lines);
        }
        let mut groups: Vec<(_, Vec<Line>)> = Vec::new();
        for mut line in lines {
            let card = self.defend(&line)?;
            line.play(card, self.declaring);
            let honour = Some(card).filter(|card| card.rank() >= Rank::TEN);
            let look = (card.suit(), honour, line.situation.leader);
            match groups.iter_mut().find(|(known, _)| *known == look) {
                Some((_, group)) => group.push(line),
                None => groups.push((look, vec![line])),
            }
        }
        groups.into_iter().map(|(_, group)| self.go_on(group)).sum()
    }

    /// Plays the one card that does best over all the lines; of several, the highest that is led
    /// and the lowest that follows.
    fn declare(&mut self, mut lines: Vec<Line>) -> Result<f64> {
        let solve = |line: &Line| {
            self.solver.each_card(&line.situation, Some(line.tricks - line.won), self.stop)
        };
        let solved: Vec<_> = lines.iter().map(solve).collect::<Result<_>>()?;
        let worth = |place: usize| {
            let of_line = |(line, cards): (&Line, &Vec<(Card, usize)>)| {
                (self.worth)(line.world, line.won + cards[place].1)
            };
            lines.iter().zip(&solved).map(of_line).sum::<f64>()
        };
        let is_lead = lines[0].situation.trick.is_empty();
        let order =
            |place: usize| solved[0][place].0.rank().index() as i32 * if is_lead { 1 } else { -1 };
        let by_worth = |&one: &usize, &other: &usize| {
            worth(one).total_cmp(&worth(other)).then(order(one).cmp(&order(other)))
        };
        let best = (0..solved[0].len()).max_by(by_worth).unwrap_or(0);
        for (line, cards) in lines.iter_mut().zip(&solved) {
            line.tricks = line.won + cards[best].1;
        }
        self.worth_of(solved[0][best].0, lines)
    }

    /// The lowest card that gives nothing away.
    fn defend(&mut self, line: &Line) -> Result<Card> {
        let legal = line.situation.legal();
        let mut cards: Vec<Card> = legal.into_iter().collect();
        cards.sort_by_key(|card| card.rank());
        let last = cards.pop().expect("a card is legal");
        let to_come = line.tricks - line.won;
        for card in cards.into_iter().filter(|&card| line.situation.lowest_equal(card) == card) {
            let mut next = line.situation.clone();
            next.trick.push(card);
            if self.solver.tricks(&next, self.declaring, Some(to_come), self.stop)? == to_come {
                return Ok(card);
            }
        }
        Ok(last)
    }
}
