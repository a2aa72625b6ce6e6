"""Prints a peer's random moves per CPU second. Runs in a Python that has rlcard and open_spiel."""

import random
import sys
import time


def uno(choice):
    """RLCard's bare game, without its environment's encoding."""
    from rlcard.games.uno.game import UnoGame

    game = UnoGame()
    while True:
        state, _ = game.init_game()
        moves = 0
        while not game.is_over():
            state, _ = game.step(choice(state["legal_actions"]))
            moves += 1
        yield moves


def crazy_eights(choice):
    """Dealing and drawing are steps here, but not moves."""
    import pyspiel

    game = pyspiel.load_game("crazy_eights")
    while True:
        state = game.new_initial_state()
        moves = 0
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(choice(state.legal_actions()))
        yield moves


def moves_per_second(play, seconds=1):
    games = play(random.Random(1).choice)
    next(games)
    moves, started = 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        moves += sum(next(games) for _ in range(20))
    return moves / spent


if __name__ == "__main__":
    print(moves_per_second({"uno": uno, "crazy_eights": crazy_eights}[sys.argv[1]]))
