"""Other libraries' arrays as numpy's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray


def as_numpy(given: Any) -> NDArray[Any]:
    import numpy as np

    # A PyTorch tensor may track gradients, lie on a GPU, or be of a type that numpy lacks.
    if hasattr(given, "is_floating_point") and given.is_floating_point():
        given = given.detach().cpu().float()
    return np.asarray(given)
