use std::sync::Arc;

use super::{AnyPosition, AnyView};
use crate::error::Result;
use crate::game::{Move, Seat};
use crate::policy::Judgement;
use crate::search::{Effort, Solution};
use crate::table::{Deal, Saved};

pub trait AnyDeal: AnyPosition {
    fn play(&mut self, seat: Option<Seat>, mv: Move) -> Result<()>;

    fn undo(&mut self) -> Result<()>;

    fn history(&self) -> &[(Seat, Move)];

    fn copy(&self) -> Box<dyn AnyDeal>;

    fn view(&self, seat: Option<Seat>) -> Result<Box<dyn AnyView>>;

    fn save(&self) -> Result<Saved>;

    fn solve(&self, effort: &mut Effort) -> Result<Solution>;
}

impl<G: Judgement> AnyDeal for Deal<G> {
    fn play(&mut self, seat: Option<Seat>, mv: Move) -> Result<()> {
        Deal::play(self, seat, mv)
    }

    fn undo(&mut self) -> Result<()> {
        Deal::undo(self)
    }

    fn history(&self) -> &[(Seat, Move)] {
        Deal::history(self)
    }

    fn copy(&self) -> Box<dyn AnyDeal> {
        Box::new(self.clone())
    }

    fn view(&self, seat: Option<Seat>) -> Result<Box<dyn AnyView>> {
        Ok(Box::new(Arc::new(Deal::view(self, seat)?)))
    }

    fn save(&self) -> Result<Saved> {
        Saved::of(self)
    }

    fn solve(&self, effort: &mut Effort) -> Result<Solution> {
        self.now().rules.game.solve_openly(self, effort)
    }
}
