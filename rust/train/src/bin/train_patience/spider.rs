//! Spider's self-play.

use cardcore::cards::{Random, Rng};
use cardcore::game::{Move, Rules, Seat, Silent};
use cardcore_games::patience_network::{Network, sigmoid};
use cardcore_games::spider::player::{Exit, Search};
use cardcore_games::spider::{COLUMNS, Spider, State, is_linked};
use cardcore_search::NodeBudget;

use crate::episode::{Choice, Episode, shuffled};

/// The most positions that are searched while none of them is an exit.
const MAX_WIDTH: u64 = 2000;

/// Plays a deal, always by the exit that ranks first. `trained` runs from 0 to 1 over the training.
pub fn play(
    suits: u8,
    trained: f32,
    network: &Network,
    rng: &mut Rng,
    budget: &mut NodeBudget,
) -> Episode {
    let game = Spider { suits, relaxed: false, open: false };
    let mut state = shuffled(&game, rng);
    let mut search = Search::new(&game, network);
    // A wider search is slower, but it is nearer to the one that the network will serve.
    let width = 16 + (32.0 * trained) as usize;
    let mut exits = |search: &mut Search, state: &State| {
        budget.part(MAX_WIDTH, 1.0, |budget| search.exits(state, &[], width, budget).to_vec())
    };
    // With four suits, wins are too rare to learn from at first, so a near one counts for something.
    let consolation = |state: &State| (0.6 - 0.5 * trained) * order(state).powi(2);
    let mut episode = Episode::default();
    while let [best, others @ ..] = &exits(&mut search, &state)[..] {
        if best.log_odds.is_infinite() {
            episode.is_won = true;
            break;
        }
        let inputs = search.inputs(*best).clone();
        let next = after(&game, state, &search.needed_moves(*best));
        let rival = rival_of(*best, others, rng).map(|rival| {
            let inputs = search.inputs(rival).clone();
            let world = with_the_same_luck(state, *best, rival);
            let world = after(&game, world, &search.needed_moves(rival));
            let onward = exits(&mut search, &world);
            (
                inputs,
                onward.first().map_or(consolation(&world), |exit| sigmoid(exit.log_odds) as f32),
            )
        });
        episode.choices.push(Choice { inputs, log_odds: best.log_odds, rival });
        state = next;
    }
    episode.consolation = consolation(&state);
    episode
}

/// A random exit to compare with the best. The better one ranks, the likelier it is.
fn rival_of(best: Exit, others: &[Exit], rng: &mut Rng) -> Option<Exit> {
    let (alike, unlike): (Vec<Exit>, Vec<Exit>) =
        others.iter().partition(|exit| exit.bared.is_some() == best.bared.is_some());
    // Now and then a deal is weighed against turning up a card, however badly it ranks.
    if alike.is_empty() || !unlike.is_empty() && rng.below(6) == 0 {
        return unlike.first().copied();
    }
    Some(alike[rng.below(alike.len()).min(rng.below(alike.len()))])
}

fn after(game: &Spider, mut state: State, moves: &[Move]) -> State {
    moves.iter().for_each(|&mv| game.play(&mut state, Seat::at(0), mv, &mut Silent));
    state
}

/// The position in which `rival` turns up the card that `best` does.
fn with_the_same_luck(mut state: State, best: Exit, rival: Exit) -> State {
    if let (Some(one), Some(other)) = (best.bared, rival.bared) {
        let tableau = &mut state.tableau;
        let columns = [one, other].map(usize::from);
        let cards = columns.map(|column| tableau.column(column)[tableau.face_down(column) - 1]);
        tableau.replace_face_down(columns[0], &cards[1..]);
        tableau.replace_face_down(columns[1], &cards[..1]);
    }
    state
}

/// From 0 for a heap of odd cards to 1 for a win.
fn order(state: &State) -> f32 {
    let runs = |column| {
        state.tableau.face_up(column).chunk_by(|&under, &card| is_linked(under, card)).count()
    };
    let pieces = (0..COLUMNS).map(runs).sum::<usize>() + state.tableau.all_face_down();
    (1.0 - (pieces + state.stock().len()) as f32 / 90.0).max(0.0)
}
