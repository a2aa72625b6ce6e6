"""Players that see only what their seat may know."""

from cardloom.bots.bot import Bot, RandomBot, Sample
from cardloom.bots.expert import ExpertBot
from cardloom.bots.learner import LearnerBot
from cardloom.bots.search import SearchBot
from cardloom.bots.turns import bots_for, decide, hint, play_turn

__all__ = [
    "Bot",
    "ExpertBot",
    "LearnerBot",
    "RandomBot",
    "Sample",
    "SearchBot",
    "bots_for",
    "decide",
    "hint",
    "play_turn",
]
