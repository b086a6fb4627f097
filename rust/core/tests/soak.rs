//! Random deals of the folk games through the checked interface: none may panic or lose a card.
//! `SOAK_DEALS` sets how many.

use cardcore::cards::{Random, Rng};
use cardcore::engine::engine;
use cardcore::game::{Seat, Zone};
use cardcore::table::{Cards, Start};
use serde_json::{Value, json};

/// Each game's mechanics, its range of players and its other settings.
fn games() -> Vec<(&'static str, std::ops::RangeInclusive<usize>, Value)> {
    let penalties = json!({"A": 3, "K": 2});
    vec![
        (
            "volley",
            2..=4,
            json!({"deck": 36, "hand": 9, "draws": false, "flock": "must", "uncoverable": ""}),
        ),
        ("volley", 2..=6, json!({"deck": 36, "hand": 6, "draws": true, "uncoverable": "QS"})),
        ("millers", 2..=10, json!({"deck": 52, "take_clears": false})),
        ("heap", 2..=6, json!({"hand": 5, "takes_top_only": false, "first_out_wins": false})),
        ("heap", 2..=6, json!({"takes_top_only": true, "first_out_wins": false})),
        (
            "heap",
            2..=2,
            json!({"own_trumps": ["S", "H"], "takes_top_only": false, "first_out_wins": true}),
        ),
        ("chukhny", 2..=15, json!({"deck": 52})),
        ("gypsy", 2..=10, json!({"deck": 52})),
        (
            "giveaway",
            2..=2,
            json!({"deck": 52, "decks": 2, "goal": "shed", "penalties": penalties, "counter": false}),
        ),
        (
            "drunkard",
            2..=8,
            json!({"deck": 52, "goal": "shed", "ties": "again", "low_beats_ace": false}),
        ),
        ("shops", 2..=10, json!({"deck": 52, "form": "pig", "pig_suit": false})),
        ("shops", 2..=8, json!({"deck": 52, "form": "onlookers", "penalty": true})),
        ("butterfly", 3..=4, json!({"carry": false})),
        ("eroshki", 2..=10, json!({})),
        ("fofany", 2..=15, json!({"deck": 52})),
    ]
}

#[test]
fn random_deals_end_with_every_card() {
    let deals: usize = std::env::var("SOAK_DEALS").map_or(100, |deals| deals.parse().unwrap());
    let mut rng = Rng::new(1);
    for (mechanics, counts, mut options) in games() {
        for players in counts.clone() {
            (options["players"], options["max_moves"]) = (json!(players), json!(10_000));
            let game = engine(mechanics, &options).unwrap();
            let own = Seat::all(players).flat_map(|s| {
                Zone::held_by(s).into_iter().chain([Zone::Taken(s), Zone::Passed(s)])
            });
            let zones: Vec<Zone> = own
                .chain([Zone::Stock, Zone::Turned, Zone::Table, Zone::Centre, Zone::Discard])
                .collect();
            let mut deck = game.deck().to_vec();
            deck.sort();
            for _ in 0..deals.div_ceil(counts.clone().count()) {
                let start = Start {
                    cards: Cards::Shuffle,
                    seed: Some(rng.word()),
                    dealer: None,
                    first: None,
                };
                let mut deal = game.deal(&start).unwrap();
                while let Some(seat) = deal.turn() {
                    let ids = deal.legal_ids(seat);
                    let name = &game.vocabulary().names()[usize::from(ids[rng.below(ids.len())])];
                    deal.play(None, name.mv).unwrap();
                }
                let mut cards: Vec<_> =
                    zones.iter().flat_map(|&zone| deal.cards_in(zone)).collect();
                cards.sort();
                assert_eq!(cards, deck, "{mechanics} {options}");
            }
        }
    }
}
