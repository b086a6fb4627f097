"""For those who train agents: networks, environments, tensors' planes and recorded self-play."""

from cardcore._network import Network
from cardcore._weights import Weights
from cardcore.rl import _adapters
from cardcore.rl._adapters import gymnasium_env, gymnasium_vector_env, pettingzoo_env
from cardcore.rl._planes import Plane, planes
from cardcore.rl._self_play import Recording, self_play
from cardcore.rl._training import train
from cardcore.rl._vector import Step, VectorEnv

__all__ = [
    "Network",
    "Plane",
    "Recording",
    "Step",
    "VectorEnv",
    "Weights",
    "gymnasium_env",
    "gymnasium_vector_env",
    "pettingzoo_env",
    "planes",
    "self_play",
    "train",
]

for _name in __all__:
    globals()[_name].__module__ = __name__

_adapters.register_games()
