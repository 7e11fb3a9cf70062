"""Parameters that NumPy has dropped, of the functions that `mx.np` leaves to it."""

from mxnet import np

from parity.recordings import refusal

ROWS = [[1, 2, 4, 8], [3, 1, 0, 2.5]]


def correlation():
    return np.corrcoef(np.array(ROWS), None, True, 1, 0), np.corrcoef(np.array(ROWS), rowvar=False)


def histograms():
    x = np.array(ROWS, "float64")
    return [
        np.histogram2d(x[0], x[1], 2, normed=True),
        np.histogram2d(x[0], x[1], 2, None, None, x[0]),
        np.histogramdd(x.T, 2, normed=True),
        np.histogramdd(x.T, 2, None, None, x[0], False),
        refusal(np.histogramdd, x.T, normed=True, density=True),
    ]


def quantiles():
    x = np.array(ROWS)
    return [
        np.nanpercentile(x, 40, 1, interpolation="lower"),
        np.nanquantile(x, 0.4, 1, None, False, "higher", True),
        refusal(np.nanquantile, x, 0.4, method="lower", interpolation="higher"),
    ]
