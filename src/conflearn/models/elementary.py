"""exp, log and atan2 in plain arithmetic, good to a few units in the last place.

A loop that calls the C library's cannot be vectorised.
"""

import math

import numpy as np
from numba import njit

LN2_HIGH, LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10  # n × the first is exact
ROUNDER = 1.5 * 2.0**52  # a sum with it holds the nearest whole number in its lowest bits
ROUNDER_BITS = int(np.float64(ROUNDER).view(np.int64))
ROOT_HALF_BITS = int(np.sqrt(0.5).view(np.int64))
EXP_TERMS = tuple(1 / math.factorial(power) for power in range(13, -1, -1))
ATANH_TERMS = tuple(2 / power for power in range(19, 0, -2))


@njit(fastmath={"contract"}, error_model="numpy", forceinline=True)
def exp(x: float) -> float:
    """2^n exp(r), with |r| ≤ ln(2) / 2. It levels off beyond ±700."""
    x = -700.0 if x < -700 else 700.0 if x > 700 else x
    shifted = x * (1 / math.log(2)) + ROUNDER
    n = shifted - ROUNDER
    r = x - n * LN2_HIGH - n * LN2_LOW
    c, r2 = EXP_TERMS, r * r
    # Odd and even powers apart, so that neither waits for the other.
    odd = (((((c[0] * r2 + c[2]) * r2 + c[4]) * r2 + c[6]) * r2 + c[8]) * r2 + c[10]) * r2 + c[12]
    even = (((((c[1] * r2 + c[3]) * r2 + c[5]) * r2 + c[7]) * r2 + c[9]) * r2 + c[11]) * r2 + c[13]
    return (odd * r + even) * np.int64((np.float64(shifted).view(np.int64) + 1023) << 52).view(np.float64)


@njit(fastmath={"contract"}, error_model="numpy", forceinline=True)
def log(x: float) -> float:
    """n ln(2) + 2 atanh((m - 1) / (m + 1)), where x = 2^n m. It levels off near -709 as x nears 0."""
    bits = np.float64(x).view(np.int64)
    n = (bits - ROOT_HALF_BITS) >> 52
    m = np.int64(bits - (n << 52)).view(np.float64)
    s = (m - 1) / (m + 1)
    c, s2 = ATANH_TERMS, s * s
    s4 = s2 * s2
    odd = (((c[0] * s4 + c[2]) * s4 + c[4]) * s4 + c[6]) * s4 + c[8]
    even = (((c[1] * s4 + c[3]) * s4 + c[5]) * s4 + c[7]) * s4 + c[9]
    return (np.int64(n + ROUNDER_BITS).view(np.float64) - ROUNDER) * math.log(2) + s * (odd * s2 + even)


@njit(fastmath={"contract"}, error_model="numpy", forceinline=True)
def atan2(y: float, x: float) -> float:
    """The angle to the nearer axis is halved twice, which leaves a tangent below 0.2 and a short series."""
    near, far = min(abs(x), abs(y)), max(abs(x), abs(y), 1e-150)
    far += math.sqrt(near * near + far * far)
    s = near / (far + math.sqrt(near * near + far * far))
    c, s2 = ATANH_TERMS, -s * s
    s4 = s2 * s2
    odd = (((c[0] * s4 + c[2]) * s4 + c[4]) * s4 + c[6]) * s4 + c[8]
    even = (((c[1] * s4 + c[3]) * s4 + c[5]) * s4 + c[7]) * s4 + c[9]
    angle = 2 * s * (odd * s2 + even)
    angle = math.pi / 2 - angle if abs(y) > abs(x) else angle
    return math.copysign(math.pi - angle if x < 0 else angle, y)
