"""Learn two-player Durak by PPO on the CPU, save the network, and play it in Rust in the arena.

    pip install . jax optax
    python examples/train_durak.py

Each layer treats every card with the same weights. So what it learns of one suit holds for the
others, and it needs few deals. The layers are still affine, so they fold into a plain perceptron.
"""

import argparse
import time

import jax
import jax.numpy as jnp
import numpy as np
import optax

import cardcore as cc
from cardcore import bots, rl

GAME = cc.game("durak")
DECK = list(GAME.deck)
PLANES = rl.planes(GAME).values()

ENVS, STEPS, MINIBATCHES = 256, 32, 8
WIDTH = 16
LEARNING_RATE, CLIP, ENTROPY_BONUS, GAE_LAMBDA = 6e-3, 0.2, 0.01, 0.9


def slot_of(move):
    """Which output scores a move: two for each card, to cover with it or to lay it; then words."""
    if move.card is None:
        return 2 * len(DECK) + (move.kind == "pass")
    return 2 * DECK.index(move.card) + (move.kind == "cover")


SLOTS = np.array([slot_of(GAME.move(id)) for id in range(GAME.num_moves)])
NUM_SLOTS = 2 * len(DECK) + 2
RANKS = np.tile(np.linspace(-1, 1, len(DECK) // 4, dtype=np.float32), 4)


def open_slots(legal):
    rows, ids = legal.nonzero()
    slots = np.zeros((len(legal), NUM_SLOTS), bool)
    slots[rows, SLOTS[ids]] = True
    return slots


def moves_for(slots, legal):
    """A card that could cover several covers the first."""
    return (legal & (slots[:, None] == SLOTS)).argmax(axis=1)


def inputs(tensors):
    """What is known of each card, and what is known of the table."""
    count = len(tensors)
    by_card = [p.of(tensors).reshape(count, -1, len(DECK)) for p in PLANES if len(DECK) in p.shape]
    by_card.append(jnp.broadcast_to(RANKS, (count, 1, len(DECK))))
    table = [p.of(tensors) for p in PLANES if len(DECK) not in p.shape]
    return jnp.concatenate(by_card, axis=1).swapaxes(1, 2), jnp.concatenate(table, axis=1)


def new_weights(rng):
    cards, table = jax.eval_shape(inputs, jnp.zeros((1, *GAME.tensor_shape)))
    shapes = {
        "card": (cards.shape[-1], WIDTH, 1),
        "table": (table.shape[-1], WIDTH, 1),
        "own": (WIDTH, WIDTH, 1),
        "rank": (WIDTH, WIDTH, 0.5),
        "whole": (WIDTH, WIDTH, 0.5),
        "moves": (WIDTH, 2, 0.01),
        "words and value": (WIDTH, 3, 0.01),
    }
    return {
        name: (np.float32(rng.normal(0, gain / ins**0.5, (ins, outs))), np.zeros(outs, np.float32))
        for name, (ins, outs, gain) in shapes.items()
    }


def dense(weights, name, values):
    return values @ weights[name][0] + weights[name][1]


def embed(weights, tensors):
    cards, table = inputs(tensors)
    each = dense(weights, "card", cards) + dense(weights, "table", table)[:, None]
    return each.reshape(len(tensors), -1)


def compare(weights, hidden):
    """Each card hears from the others of its rank, and from the whole deck."""
    each = hidden.reshape(len(hidden), 4, -1, WIDTH)
    ranks = each.sum(axis=1, keepdims=True) / 2
    whole = ranks.sum(axis=2, keepdims=True) / 6
    others = dense(weights, "rank", ranks) + dense(weights, "whole", whole)
    return (dense(weights, "own", each) + others).reshape(hidden.shape)


def score(weights, hidden):
    """A logit for each slot, and then the value."""
    each = hidden.reshape(len(hidden), -1, WIDTH)
    by_card = dense(weights, "moves", each).reshape(len(hidden), -1)
    return jnp.hstack([by_card, dense(weights, "words and value", each.mean(axis=1))])


def network(weights, tensors, is_open):
    """The log-probability of each slot, and the expected payoff."""
    outputs = score(weights, jax.nn.relu(compare(weights, jax.nn.relu(embed(weights, tensors)))))
    return jax.nn.log_softmax(jnp.where(is_open, outputs[:, :-1], -1e9)), outputs[:, -1]


judge = jax.jit(network)


def loss(weights, tensors, is_open, slots, old_odds, advantages, returns):
    odds, values = network(weights, tensors, is_open)
    ratio = jnp.exp(odds[jnp.arange(len(slots)), slots] - old_odds)
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    gain = jnp.minimum(ratio * advantages, ratio.clip(1 - CLIP, 1 + CLIP) * advantages)
    entropy = -(jnp.exp(odds) * odds).sum(axis=1)
    return (0.5 * (values - returns) ** 2 - gain - ENTROPY_BONUS * entropy).mean()


def gather(weights, env, step, rng):
    """Plays on, and returns the last step, the arguments of `loss`, and the payoffs of deals."""
    played = []
    for _ in range(STEPS):
        tensors, is_open = step.observation, open_slots(step.legal)
        odds, values = map(np.asarray, judge(weights, tensors, is_open))
        slots = (odds + rng.gumbel(size=odds.shape)).argmax(axis=1)
        step = env.step(moves_for(slots, step.legal))
        chosen = odds[np.arange(ENVS), slots]
        played.append((tensors, is_open, slots, chosen, values, step.reward[:, 0], step.done))
    *seen, values, rewards, done = map(np.stack, zip(*played, strict=True))

    advantages = np.zeros_like(values)
    ahead = np.asarray(judge(weights, step.observation, open_slots(step.legal))[1])
    for now in reversed(range(STEPS)):
        advantages[now] = rewards[now] + ~done[now] * ahead - values[now]
        ahead = values[now] + GAE_LAMBDA * advantages[now]
    columns = [*seen, advantages, advantages + values]
    return step, [np.concatenate(column) for column in columns], rewards[done]


def train(rounds, seed):
    rng = np.random.default_rng(seed)
    rate = optax.linear_schedule(LEARNING_RATE, LEARNING_RATE / 10, rounds * MINIBATCHES)
    optimiser = optax.chain(optax.clip_by_global_norm(1.0), optax.adam(rate))
    weights = new_weights(rng)
    moments = optimiser.init(weights)

    @jax.jit
    def improve(weights, moments, batch):
        changes, moments = optimiser.update(jax.grad(loss)(weights, *batch), moments)
        return optax.apply_updates(weights, changes), moments

    # A beginner never beats Heuristic, and would have nothing to learn from.
    for opponent, count in [(bots.Random(), rounds // 4), (bots.Heuristic(), rounds - rounds // 4)]:
        env = rl.VectorEnv(GAME, ENVS, seed=seed, opponents=opponent)
        step, payoffs = env.reset(), []
        for number in range(1, count + 1):
            step, columns, paid = gather(weights, env, step, rng)
            for rows in rng.permutation(ENVS * STEPS).reshape(MINIBATCHES, -1):
                weights, moments = improve(weights, moments, [column[rows] for column in columns])
            payoffs.extend(paid)
            if number % 10 == 0:
                name = type(opponent).__name__
                print(f"round {number:>3} against {name}: {np.mean(payoffs):+.2f} a deal")
                payoffs = []
    return weights


def folded(weights):
    """Plain layers. An affine map gives its biases at 0, and its weights at the unit vectors."""
    layers, (size,) = [], GAME.tensor_shape
    for layer in (embed, compare, score):
        bias = np.array(layer(weights, np.zeros((1, size)))[0])
        layers.append((np.array(layer(weights, np.eye(size))) - bias, bias))
        size = len(bias)
    # Each move gets its slot's logit. The value is the seat's own, and its opposite the other's.
    columns = [*SLOTS, NUM_SLOTS, NUM_SLOTS]
    signs = np.append(np.ones(GAME.num_moves + 1), -1)
    return [*layers[:-1], tuple(part[..., columns] * signs for part in layers[-1])]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=80, help=f"of {ENVS * STEPS} moves each")
    parser.add_argument("--deals", type=int, default=1000, help="against each bot, from both seats")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", default="durak.safetensors", help="where the network is saved")
    settings = parser.parse_args()

    started = time.perf_counter()
    layers = folded(train(settings.rounds, settings.seed))
    recipe = f"PPO, {settings.rounds} rounds from seed {settings.seed}"
    rl.Network(GAME, layers, recipe=recipe).save(settings.out)
    print(f"Trained in {time.perf_counter() - started:.0f} s, and saved as {settings.out}.")

    bot = bots.Policy(rl.Network.load(settings.out))
    for opponent in (bots.Random(), bots.Heuristic(), bots.ISMCTS(100)):
        result = cc.arena(GAME, bot, opponent, deals=settings.deals, seed=settings.seed)
        print(f"It wins {result.win_rate:.1%} against {type(opponent).__name__}.")


if __name__ == "__main__":
    main()
