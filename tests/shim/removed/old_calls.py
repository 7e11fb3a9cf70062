"""Old names and calling forms. Prints what each gives, as JSON.

`recorded.json` holds what they gave under Python 3.6 and NumPy 1.16, and is made with:
python3.6 old_calls.py > recorded.json
"""

import json
import warnings

SETUP = """
import argparse, base64, collections, configparser, fractions, html.parser, imp, importlib, inspect
import io, json, math, pickle, random, threading, time, unittest, xml.etree.ElementTree as ET
import numpy as np

def starred(expression):
    names = {}
    exec("from numpy import *", names)
    return eval(expression, names)

def seeded(value, draw):
    random.seed(value)
    return draw()

def shuffled(items):
    random.shuffle(items, lambda: 0.3)
    return items

def written(name, text):
    with open(name, "w") as file:
        file.write(text)
    return name

def parsed(*words):
    parser = argparse.ArgumentParser()
    parser.add_argument("-a", help="10% of it")
    parser.add_argument_group().add_argument_group().add_argument("-b", help="5% of it")
    parser.add_mutually_exclusive_group().add_mutually_exclusive_group().add_argument("-c")
    return sorted(vars(parser.parse_args(words)).items())

def found_and_loaded(name):
    importlib.invalidate_caches()
    return imp.load_module(name, *imp.find_module(name, ["."]))
"""
CALLS = r"""
np.float(2), np.int(2.5), np.str(1), np.dtype(np.object).kind, np.unicode(1)
np.NINF, np.PINF, np.NZERO, np.Inf, np.NaN, np.math.sqrt(4)
np.product([2, 3]), np.cumproduct([2, 3]), np.alltrue([1, 0]), np.sometrue([1, 0]), np.round_(1.5)
np.rank(np.ones((1, 2))), np.alen(3), np.alen([1, 2]), np.asscalar(np.ones(1))
np.asfarray([1]), np.asfarray([1], "float32"), np.asfarray([1], int)
np.in1d([[1, 2]], [2]), np.msort([[2], [1]]), np.trapz([1, 3]), np.row_stack([[1], [2]])
np.cast["float32"]([1]), np.cast[np.uint8](2.5), np.nbytes["int16"], np.typeDict["int8"](1)
np.obj2sctype(np.ones(1)), np.obj2sctype("nonsense"), np.issctype(np.int8), np.issctype(list)
np.sctype2char(np.int16), np.issubclass_(1, int), np.sctypes["float"][:3]
np.find_common_type(["float32"], ["float64"]), np.find_common_type(["int8"], ["float64"])
np.lib.pad([1], 1, "constant"), np.lib.arraypad.pad([1], 1, "edge"), np.lib.in1d([1], [1])
importlib.import_module("numpy.lib.function_base").average([1, 2])
importlib.import_module("numpy.linalg.linalg").norm([3, 4])
importlib.import_module("numpy.testing.utils").assert_equal(1, 1)
np.fromstring(b"ab", np.uint8), np.fromstring("abcd", dtype="<i2", count=1)
np.fromstring(b"a", np.uint8).flags.writeable, np.fromstring("1 2", sep=" ")
np.fromstring(b"abc", "int16")
np.array([1, 2], copy=False), np.array(np.ones(1), "float32", copy=False, ndmin=2)
np.array([[1], [2, 3]]), np.asarray([np.ones(1), np.ones(2)]).shape
np.array([[1], [2, 3]], "float32")
np.array([-1, 256], np.uint8), np.asarray(300, dtype="int8")
np.save(io.BytesIO(), [np.ones(1), np.ones(2)]), np.array([[1], []], copy=False).shape
float(np.array([2])), int(np.random.choice(1, 1)), float(np.random.rand(1) * 0), np.array(1).ndim
np.linspace(0, 1, 3.0), np.linspace(0, 1, num=2.5, endpoint=False)
np.delete([1, 2, 3], np.array([1.0])), np.delete([1, 2], np.array([]))
np.unravel_index(5, dims=(2, 3)), np.bincount([1], minlength=None), np.bincount([1.0])
np.histogram([1, 2], 2, normed=True), np.percentile([1, 2], 40, interpolation="lower")
np.reshape([1, 2], newshape=(2, 1)), np.reshape(a=[1, 2], newshape=-1)
np.reshape([1, 2], (3,))
np.vstack(x for x in ([1], [2])), np.stack(map(np.ones, [1, 1]), 1), np.hstack({0: [1]}.values())
np.sum(x for x in (1, 2)), np.cross([1, 2], [3, 4]), np.cross([1, 2], [3, 4, 5])
np.save(io.BytesIO(), [1], fix_imports=False)
str((np.int64(6), np.float32(0.5))), pickle.loads(pickle.dumps(np.array)) is np.array
starred("max(-1, 0), min(1, 2), round(2.5), abs(-1), Inf, mat([1]).shape, sum([[1], [2]])")
time.clock() >= 0, isinstance([], collections.Iterable), threading.current_thread().isAlive()
tuple(inspect.getargspec(lambda a, b=1, *c, **d: 0)), inspect.getargspec(lambda **k: 0).keywords
fractions.gcd(4, -6), fractions.gcd(-4, 6), fractions.gcd(-4, 0), math.factorial(3.0)
base64.decodestring(base64.encodestring(b"a")), html.parser.HTMLParser().unescape("&lt;")
json.loads("[1]", encoding="utf-8"), json.load(io.StringIO("2"), encoding="utf-8")
[x.tag for x in ET.ElementTree(ET.fromstring("<a><b/></a>")).getiterator()]
configparser.SafeConfigParser().readfp(io.StringIO("[a]")), unittest.TestCase().assertEquals(1, 1)
seeded(np.int64(3), random.random), seeded(np.int32(-3), random.random)
seeded(1, lambda: (random.sample({1, 2, 3}, 2), random.sample({4: 0, 5: 0}.keys(), 1)))
seeded(1, lambda: (random.randint(0, 50.0), random.randrange(100.0))), shuffled([1, 2, 3, 4])
open(written("text", "a\r\nb"), "rU").read(), open("text", mode="U").read()
open("absent")
parsed("-b", "1")
imp.load_source("settings", written("settings.cfg", "x = 1")).x, imp.reload(fractions).__name__
written("plugin.py", "y = 2"), found_and_loaded("plugin").y, imp.new_module("m").__name__
importlib.find_loader("absent"), importlib.find_loader("json") is not None
"""


def plain(value):
    if isinstance(value, (tuple, list)):
        return [plain(item) for item in value]
    if hasattr(value, "tolist") and not isinstance(value, type):
        return [str(value.dtype), plain(value.tolist())]
    return repr(value)


def main():
    names, seen = {}, {}
    warnings.simplefilter("ignore")
    exec(SETUP, names)
    for line in CALLS.strip().splitlines():
        try:
            seen[line] = plain(eval(line, names))
        except Exception as error:
            seen[line] = type(error).__name__
    rows = (f"{json.dumps(line)}: {json.dumps(value)}" for line, value in seen.items())
    print("{\n" + ",\n".join(rows) + "\n}")


if __name__ == "__main__":
    main()
