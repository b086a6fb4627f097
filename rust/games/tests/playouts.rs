//! A game's own random playout must make the very moves that its rules would.

use cardcore::cards::{Random, Rng};
use cardcore::cpu::Cpu;
use cardcore::game::Luck;
use cardcore::table::{Deal, Start};
use cardcore_search::Playout;
use serde_json::{Value, json};

/// Plays from random points of random deals, under a random one of the values of each option.
fn check(mechanics: &str, choices: &Value) {
    let mut rng = Rng::new(1);
    let cpu = Cpu::detect();
    for _ in 0..150 {
        let mut options = json!({"max_moves": 10_000});
        for (name, values) in choices.as_object().unwrap() {
            options[name] = values[rng.below(values.as_array().unwrap().len())].clone();
        }
        let engine = cardcore_games::engine(mechanics, &options).unwrap();
        for opened in (0..40).map(|deal| deal * deal / 20) {
            let deal = Deal::start(&engine.table, &Start::shuffled(rng.word(), None)).unwrap();
            let mut singly = engine.tools().world(&*deal.position().board);
            let mut play_singly = |max_moves, rng: &mut Rng| {
                let playout = Playout { max_moves, luck: Luck::NONE, cpu };
                let made =
                    singly.play_out(&playout, &mut |world, seat| world.random_move(seat, rng));
                (made, singly.fork())
            };
            let (_, mut quick) = play_singly(opened, &mut rng);
            let max_moves = [10_000, rng.below(300)][rng.below(2)];
            let mut quick_rng = rng.clone();
            let made =
                quick.play_randomly(&Playout { max_moves, luck: Luck::NONE, cpu }, &mut quick_rng);
            let (expected, world) = play_singly(max_moves, &mut rng);

            assert_eq!((made, quick_rng.word()), (expected, rng.word()), "{options}");
            assert_eq!(
                (quick.turn(), quick.outcome()),
                (world.turn(), world.outcome()),
                "{options}"
            );
            for &zone in &engine.table.rules.spec.zones {
                assert_eq!(quick.cards_in(zone), world.cards_in(zone), "{zone} with {options}");
            }
        }
    }
}

#[test]
fn hearts() {
    let either = [false, true];
    check(
        "hearts",
        &json!({
            "passing": ["none", "left", "across", "right"],
            "moon": ["add", "subtract", "off"],
            "queen_breaks_hearts": either,
            "must_break_hearts": either,
            "clean_first_trick": either,
            "jack_of_diamonds": either,
        }),
    );
}

#[test]
fn durak() {
    let either = [false, true];
    let seldom = [false, false, false, false, true];
    check(
        "durak",
        &json!({
            "players": [2, 2, 2, 2, 3],
            "deck": [24, 36, 52],
            "hand": [1, 4, 6, 8],
            "jokers": either,
            "spades_only": either,
            "first_transfer": either,
            "transfer": seldom,
            "show_trump": seldom,
            "teams": [false],
            "throw_ranks": ["auto", "table", "lead"],
            "throwers": ["all", "neighbours", "attacker", "none"],
            "race": either,
            "throw_after_take": either,
            "cap": [null, 1, 6],
            "first_cap": [null, 2, 5],
            "opener": ["lowest_trump", "eldest"],
            "ace_trump": either,
            "draws": either,
            "redeal": [false],
        }),
    );
}
