"""Means and shares, with their 95% intervals."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Payoffs are fractions such as 1/3, so a tie with their mean is not exact.
DIGITS = 12


def share_and_interval(shares: NDArray[np.float64]) -> tuple[float, tuple[float, float]]:
    """The mean of numbers from 0 to 1, and its 95% interval."""
    import numpy as np

    # Two more wins and losses (Agresti and Coull) keep a clean sweep from passing for certainty.
    _, (least, most) = mean_and_interval(np.append(shares, [0, 0, 1, 1]))
    share = float(shares.mean())
    return share, (max(min(least, share), 0.0), min(max(most, share), 1.0))


def mean_and_interval(samples: NDArray[np.float64]) -> tuple[float, tuple[float, float]]:
    """The mean, and its 95% interval by Student's t. One sample bounds nothing."""
    mean, freedom = float(samples.mean()), len(samples) - 1
    if freedom == 0:
        return mean, (-math.inf, math.inf)
    margin = t_quantile(freedom) * float(samples.std(ddof=1)) / math.sqrt(len(samples))
    if samples.min() == samples.max():
        # All alike shows only that the opposite result is rare.
        margin = 2 * abs(mean) * (1 - 0.05 ** (1 / len(samples)))
    return mean, (mean - margin, mean + margin)


def t_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t: tabulated up to 4, then by its series about the normal."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return 1.959964 + 2.37227 / freedom + 2.8225 / freedom**2 + 2.55585 / freedom**3


def mean_within(
    payoffs: NDArray[np.float64], least: float, most: float
) -> tuple[float, tuple[float, float]]:
    """The mean and its interval, allowing for rare deals at these ends that did not come up."""
    if len(payoffs) == 1:
        return mean_and_interval(payoffs)
    _, (low, high) = share_and_interval((payoffs - least) / (most - least))
    mean = round(float(payoffs.mean()), DIGITS) + 0.0
    return mean, (min(least + low * (most - least), mean), max(least + high * (most - least), mean))


def json_ready(fields: dict[str, Any]) -> dict[str, Any]:
    """Intervals become lists, with None for an end that is unknown."""
    return {
        name: [end if math.isfinite(end) else None for end in value]
        if isinstance(value, tuple)
        else value
        for name, value in fields.items()
    }
