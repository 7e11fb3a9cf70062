"""The removals, by release, from NumPy's release notes and Python's "What's New" pages.

A key is a dotted name, with the calling form in brackets if only that was removed. A target that
begins with a dot is in this package. Left out are C interfaces, build tools and private names.
"""

from __future__ import annotations

import collections.abc
import dataclasses
import sys
from collections.abc import Iterator


@dataclasses.dataclass(frozen=True)
class Alias:
    """The name is put back, as `target`. With `replaces`, over a method that now only refuses."""

    target: str
    replaces: bool = False


@dataclasses.dataclass(frozen=True)
class Retry:
    """A call that fails with `symptom` in its message goes to `target(function, *arguments)`."""

    target: str
    symptom: str


@dataclasses.dataclass(frozen=True)
class Convertible:
    """If the function gives an array of one element, that can be turned into a number."""


@dataclasses.dataclass(frozen=True)
class Lost:
    """It cannot be put back. `symptom` is part of the error, where that is not a missing name."""

    advice: str
    symptom: str = ""


Cure = Alias | Retry | Convertible | Lost


def _renamed(module: str, **names: str) -> dict[str, Cure]:
    return {f"{module}.{old}": Alias(f"{module}.{new}") for old, new in names.items()}


def _moved(module: str, home: str, names: str) -> dict[str, Cure]:
    return {f"{module}.{name}": Alias(f"{home}.{name}") for name in names.split()}


def _each(pattern: str, names: str, cure: Cure) -> dict[str, Cure]:
    return {pattern.format(name): cure for name in names.split()}


_NO_SUCCESSOR = Lost("it has no successor")
_LIB_MODULES = (
    "arraypad arraysetops arrayterator function_base histograms index_tricks nanfunctions "
    "polynomial shape_base twodim_base type_check ufunclike utils"
)
_LIB_FUNCTIONS = (
    "angle append apply_along_axis apply_over_axes array_split asarray_chkfinite asfarray average "
    "bartlett bincount blackman broadcast_arrays broadcast_shapes broadcast_to c_ column_stack "
    "common_type copy corrcoef cov delete diag diag_indices diag_indices_from diagflat diff "
    "digitize dsplit dstack ediff1d emath expand_dims extract eye fill_diagonal fix flip fliplr "
    "flipud fromregex genfromtxt get_include gradient hamming hanning histogram histogram2d "
    "histogram_bin_edges histogramdd hsplit i0 imag in1d index_exp insert interp intersect1d "
    "iscomplex iscomplexobj isin isneginf isposinf isreal isrealobj issubdtype iterable ix_ "
    "kaiser kron load loadtxt mask_indices median meshgrid mgrid mintypecode msort nan_to_num "
    "nanargmax nanargmin nancumprod nancumsum nanmax nanmean nanmedian nanmin nanpercentile "
    "nanprod nanquantile nanstd nansum nanvar ndenumerate ndindex ogrid packbits pad percentile "
    "piecewise place poly poly1d polyadd polyder polydiv polyfit polyint polymul polysub polyval "
    "put_along_axis quantile r_ ravel_multi_index real real_if_close roots rot90 row_stack s_ "
    "save savetxt savez savez_compressed select setdiff1d setxor1d sinc sort_complex split "
    "take_along_axis tile trapz tri tril tril_indices tril_indices_from trim_zeros triu "
    "triu_indices triu_indices_from union1d unique unpackbits unravel_index unwrap vander "
    "vectorize vsplit"
)
_STACKERS = "stack vstack hstack dstack column_stack"

# fmt: off
TABLE: dict[str, dict[str, Cure]] = {
    "NumPy 1.18": {
        "numpy.rank": Alias("numpy.ndim"),
        "numpy.linspace(float count)": Retry(".old_numpy.linspace", "interpreted as an integer"),
    },
    "NumPy 1.19": {"numpy.delete(floats)": Retry(".old_numpy.whole_positions", "integer")},
    "NumPy 1.20": _each(
        "numpy.{}", "fv ipmt irr mirr nper npv pmt ppmt pv rate", Lost("use numpy-financial")
    ),
    "NumPy 1.21": {"numpy.unravel_index(dims=)": Retry(".old_numpy.new_keywords", "argument")},
    "NumPy 1.22": {
        "numpy.loads": Alias("pickle.loads"),
        "numpy.ndfromtxt": Alias("numpy.genfromtxt"),
        "numpy.mafromtxt": Lost("use genfromtxt with usemask=True"),
    },
    "NumPy 1.23": _moved("numpy", ".old_numpy", "alen asscalar"),
    "NumPy 1.24": {
        **_moved("numpy", "builtins", "bool complex float int object str"),
        "numpy.long": Alias("builtins.int"),
        "numpy.unicode": Alias("builtins.str"),
        "numpy.typeDict": Alias("numpy.sctypeDict"),
        "numpy.MachAr": Lost("use finfo"),
        **{f"numpy.{name}": Alias(name) for name in ("os", "sys", "warnings")},
        **_each("numpy.{}(normed=)", "histogram histogram2d histogramdd",
                Retry(".old_numpy.new_keywords", "'normed'")),
        **_each("numpy.{}(ragged lists)", "array asarray asanyarray",
                Retry(".old_numpy.ragged", "inhomogeneous")),
        "ragged lists as arrays": Lost("make the array with dtype=object", "inhomogeneous shape"),
    },
    "NumPy 1.25": {
        **_each("numpy.{}(iterator)", _STACKERS, Retry(".old_numpy.listed", '"sequence" type')),
        "numpy.dual": Lost("use numpy.linalg and numpy.fft"),
        "numpy.testing.utils": Alias("numpy.testing"),
        **_each("numpy.testing.{}", "Tester dec raises run_module_suite", Lost("use pytest")),
    },
    "NumPy 2.0": {
        **_renamed(
            "numpy", float_="float64", complex_="complex128", cfloat="complex128",
            singlecomplex="complex64", longfloat="longdouble", longcomplex="clongdouble",
            clongfloat="clongdouble", unicode_="str_", string_="bytes_", bool8="bool_", int0="intp",
            uint0="uintp", str0="str_", bytes0="bytes_", object0="object_", void0="void",
            NaN="nan", NAN="nan", Inf="inf", Infinity="inf", infty="inf", PINF="inf",
            product="prod", cumproduct="cumprod", alltrue="all", sometrue="any", round_="round",
            mat="asmatrix", issubsctype="issubdtype", DataSource="lib.npyio.DataSource",
            byte_bounds="lib.array_utils.byte_bounds", format_parser="rec.format_parser",
        ),
        **_moved("numpy", "numpy.exceptions", "AxisError ComplexWarning ModuleDeprecationWarning "
                 "RankWarning TooHardError VisibleDeprecationWarning"),
        **_moved("numpy", ".old_numpy", "NINF NZERO PZERO asfarray cast find_common_type issctype "
                 "issubclass_ msort nbytes obj2sctype sctype2char sctypes"),
        "numpy.math": Alias("math"),
        "numpy.safe_eval": Alias("ast.literal_eval"),
        **{f"numpy.lib.{x}": Alias(f"numpy.lib._{x}_impl") for x in _LIB_MODULES.split()},
        **_moved("numpy.lib", "numpy", _LIB_FUNCTIONS),
        **_moved("numpy.lib.stride_tricks", "numpy", "broadcast_arrays broadcast_to"),
        **_moved("numpy.lib.npyio", "numpy", "genfromtxt load loadtxt save savetxt savez"),
        "numpy.array(copy=False)": Retry(".old_numpy.copy_if_needed", "avoid copy"),
        **_each("numpy.{}(integers that overflow)", "array asarray",
                Retry(".old_numpy.wrapped_around", "out of bounds for")),
        **_each("numpy.{}", "recfromcsv recfromtxt", Lost("use genfromtxt")),
        **_each("numpy.{}", "geterrobj seterrobj", Lost("use errstate")),
        "numpy.compare_chararrays": Lost("use numpy.char.compare_chararrays"),
        "numpy.set_string_function": Lost("use set_printoptions"),
        **_each("numpy.{}", "add_newdoc deprecate deprecate_with_doc disp fastCopyAndTranspose "
                "get_array_wrap lookfor maximum_sctype set_numeric_ops source who", _NO_SUCCESSOR),
        "numpy.ndarray.itemset": Lost("assign to an index"),
        "numpy.ndarray.newbyteorder": Lost("view the array with dtype.newbyteorder()"),
        "numpy.ndarray.ptp": Lost("use numpy.ptp"),
        "widening an integer type for a Python number": Lost(
            "cast the array first", "Python integer"
        ),
        "NumPy 1's binary interface": Lost("compile the extension again", "numpy.dtype size"),
    },
    "NumPy 2.1": {"nonzero of a scalar": Lost("use atleast_1d", "nonzero on 0d arrays")},
    "NumPy 2.2": {"the truth value of an empty array": Lost("test its size", "of an empty array")},
    "NumPy 2.3": {
        "numpy.fromstring(bytes)": Retry(".old_numpy.fromstring", "binary mode"),
        "numpy.bincount(minlength=None)": Retry(".old_numpy.new_keywords", "minlength"),
        "numpy.ndarray.tostring": Lost("use tobytes"),
        "numpy.compat": _NO_SUCCESSOR,
        "abstract types as dtypes": Lost("name a type with a size", "to a dtype"),
    },
    "NumPy 2.4": {
        "numpy.in1d": Alias(".old_numpy.in1d"),
        "numpy.trapz": Alias("numpy.trapezoid"),
        "numpy.linalg.linalg": Alias("numpy.linalg"),
        "numpy.fft.helper": Alias("numpy.fft"),
        **_each("numpy.{}(interpolation=)", "percentile nanpercentile quantile nanquantile",
                Retry(".old_numpy.new_keywords", "'interpolation'")),
        "numpy.reshape(newshape=)": Retry(".old_numpy.reshape", "argument"),
        "numpy.save(fix_imports=)": Retry(".old_numpy.new_keywords", "'fix_imports'"),
        "numpy.sum(generator)": Retry(".old_numpy.sum_of_generator", "generator"),
        **_each("numpy.{}(one element)", "array asarray random.choice random.normal random.rand "
                "random.randint random.randn random.random random.uniform", Convertible()),
        "turning a one-element array into a number": Lost(
            "use its item()", "only 0-dimensional arrays can be converted"
        ),
    },
    "NumPy 2.5": {
        "numpy.row_stack": Alias("numpy.vstack"),
        "numpy.chararray": Lost("use an array of strings"),
        "numpy.cross(plane vectors)": Retry(".old_numpy.cross", "dimension"),
        "numpy.bincount(floats)": Retry(".old_numpy.whole_values", "Cannot cast"),
        "numpy.distutils": _NO_SUCCESSOR,
    },
    "Python 3.8": {
        "time.clock": Alias("time.perf_counter"),
        "cgi.escape": Alias(".old_python.escape"),
        **_each("platform.{}", "dist linux_distribution", Lost("use freedesktop_os_release")),
    },
    "Python 3.9": {
        **_renamed("base64", encodestring="encodebytes", decodestring="decodebytes"),
        **_renamed("threading.Thread", isAlive="is_alive"),
        **_renamed("xml.etree.ElementTree.ElementTree", getiterator="iter"),
        "fractions.gcd": Alias(".old_python.gcd"),
        "html.parser.HTMLParser.unescape": Alias(".old_python.unescape"),
        "wave.openfp": Alias("wave.open"),
        **_each("json.{}(encoding=)", "load loads", Retry(".old_python.parse_json", "'encoding'")),
        **_each("sys.{}", "getcheckinterval setcheckinterval", Lost("use the switch interval")),
        **_each("plistlib.{}", "readPlist writePlist", Lost("use load and dump")),
        "xml.etree.ElementTree.Element.getchildren": Lost("use list(element)"),
        "xml.etree.ElementTree.Element.getiterator": Lost("use iter"),
        "array.array.tostring": Lost("use tobytes"),
        "array.array.fromstring": Lost("use frombytes"),
    },
    "Python 3.10": {
        **_moved("collections", "collections.abc", " ".join(collections.abc.__all__)),
        "math.factorial(float)": Retry(".old_python.whole_numbers", "as an integer"),
    },
    "Python 3.11": {
        **_moved("inspect", ".old_python", "ArgSpec getargspec"),
        "inspect.formatargspec": Lost("use signature"),
        "asyncio.coroutine": Lost("use async def"),
        "builtins.open(mode U)": Retry(".old_python.open_universal", "invalid mode"),
        "random.sample(set)": Retry(".old_python.sample", "must be a sequence"),
        "random.seed(any hashable)": Retry(".old_python.seed", "supported seed types"),
        "random.shuffle(random=)": Retry(".old_python.shuffle", "argument"),
    },
    "Python 3.12": {
        "imp": Alias(".old_imp"),
        "distutils": Lost("pip install setuptools, which has a copy"),
        **_each("{}", "asynchat asyncore smtpd", Lost("use asyncio")),
        **_each("random.{}(floats)", "randint randrange",
                Retry(".old_python.whole_numbers", "as an integer")),
        "configparser.SafeConfigParser": Alias("configparser.ConfigParser"),
        **_renamed("configparser.RawConfigParser", readfp="read_file"),
        "importlib.find_loader": Alias(".old_python.find_loader"),
        "ssl.wrap_socket": Lost("use an SSLContext"),
        **_renamed(
            "unittest.TestCase", assert_="assertTrue", failUnless="assertTrue",
            failIf="assertFalse", assertEquals="assertEqual", failUnlessEqual="assertEqual",
            assertNotEquals="assertNotEqual", failIfEqual="assertNotEqual",
            assertAlmostEquals="assertAlmostEqual", assertNotAlmostEquals="assertNotAlmostEqual",
            failUnlessRaises="assertRaises", assertRaisesRegexp="assertRaisesRegex",
            assertRegexpMatches="assertRegex", assertNotRegexpMatches="assertNotRegex",
        ),
    },
    "Python 3.13": _each(
        "{}", "aifc audioop cgi cgitb chunk crypt imghdr lib2to3 mailcap nntplib pipes sndhdr "
        "sunau telnetlib uu xdrlib", Lost("install a copy from PyPI, or use an older Python")
    ),
    "Python 3.14": {
        **{
            f"argparse.{kind}.{name}(nested)": Alias(f"argparse._ActionsContainer.{name}", True)
            for kind, name in (("_ArgumentGroup", "add_argument_group"),
                               ("_MutuallyExclusiveGroup", "add_mutually_exclusive_group"))
        },
        "argparse._ActionsContainer._check_help(a bare %)": Alias(
            ".old_python.check_help_when_shown", replaces=True
        ),
        "pkgutil.find_loader": Alias(".old_python.find_loader"),
        **_each("ast.{}", "Bytes Ellipsis NameConstant Num Str", Lost("use ast.Constant")),
    },
}
# fmt: on


@dataclasses.dataclass(frozen=True)
class Removal:
    """One row of the table."""

    release: str
    name: str
    form: str
    cure: Cure

    def __str__(self) -> str:
        if not isinstance(self.cure, Lost):
            return f"{self.release} removed it, and `mxcompat run` puts it back"
        advice = self.cure.advice
        if self.release.startswith("NumPy 2"):
            advice += '; or go back to NumPy 1, with pip install ".[legacy]"'
        return f"{self.release} removed it: {advice}"


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split(".")[:2])


def _removals(project: str, installed: tuple[int, ...]) -> Iterator[Removal]:
    for release, rows in TABLE.items():
        owner, version = release.split()
        if owner == project and _numbers(version) <= installed:
            for key, cure in rows.items():
                name, _, form = key.removesuffix(")").partition("(")
                yield Removal(release, name, form, cure)


def from_python() -> list[Removal]:
    """What this Python no longer has."""
    return list(_removals("Python", sys.version_info[:2]))


def from_numpy(version: str) -> list[Removal]:
    """What that version of NumPy no longer has."""
    return list(_removals("NumPy", _numbers(version)))
