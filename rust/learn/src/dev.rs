#![allow(missing_docs)]
use cardcore::{cards::Rng, cpu::Cpu, game::Seat, table::Shuffler};
use cardcore_model::softmax;
use cardcore_search::{Engine, learned::*};
pub fn duel(engine: &Engine, sides: [(&Weights, usize, f32); 2], deals: u64) -> f64 {
    let table = &engine.table;
    let rules = &*table.rules;
    let n = rules.spec.sides();
    let a = engine.strategy.abstraction();
    let cpu = Cpu::detect();
    let mut runner = Runner::default();
    let mut total = 0.0;
    let mut sh = Shuffler::new(&rules.spec, &*rules.setup, rules.spec.usual_dealer());
    for deal in 0..deals {
        for side in 0..n {
            let mut rng = Rng::new(77).stream(deal);
            let mut recall = Recall::default();
            let mut world =
                engine.tools().world(&*rules.begin(sh.deal(&mut rng), Some(&mut recall)));
            for _ in 0..1000 {
                let Some(seat) = world.turn() else { break };
                let (w, c, t) = sides[usize::from(!rules.spec.side(Seat::at(side)).contains(seat))];
                let moves = a.candidates(&*world, seat);
                let mv = if c == 3 {
                    world.suggest(seat, &mut rng)
                } else if moves.len() == 1 {
                    moves[0]
                } else {
                    let scene = Scene {
                        table,
                        board: &*world,
                        recall: &recall,
                        seat,
                        counting: [Counting::Barely, Counting::HighCards, Counting::Fully][c],
                        cpu,
                    };
                    moves[softmax::choose(runner.logits(w, a, &scene, &moves), t, &mut rng)]
                };
                world.play_reported(seat, mv, &mut |_, c| c.pick(&mut rng), &mut recall);
            }
            total += world.outcome().payoffs[side];
        }
    }
    total / (deals * n as u64) as f64
}
