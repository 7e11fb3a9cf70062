"""The names that only Python 2 had, each with what took its place. None of them is put back."""

MODULES = {
    "BaseHTTPServer": "http.server",
    "ConfigParser": "configparser",
    "Cookie": "http.cookies",
    "HTMLParser": "html.parser",
    "Queue": "queue",
    "SimpleHTTPServer": "http.server",
    "SocketServer": "socketserver",
    "StringIO": "io",
    "Tkinter": "tkinter",
    "__builtin__": "builtins",
    "cPickle": "pickle",
    "cStringIO": "io",
    "commands": "subprocess",
    "cookielib": "http.cookiejar",
    "copy_reg": "copyreg",
    "httplib": "http.client",
    "thread": "threading",
    "urllib2": "urllib.request",
    "urlparse": "urllib.parse",
    "xmlrpclib": "xmlrpc.client",
}
MEMBERS = {
    **{f"itertools.i{name}": name for name in ("filter", "map", "zip")},
    **{f"urllib.{name}": f"urllib.request.{name}" for name in ("urlopen", "urlretrieve")},
    **{f"urllib.{name}": f"urllib.parse.{name}" for name in ("quote", "unquote", "urlencode")},
    **{f"string.{x}": f"string.ascii_{x}" for x in ("letters", "lowercase", "uppercase")},
    "itertools.izip_longest": "itertools.zip_longest",
    "os.getcwdu": "os.getcwd",
    "string.maketrans": "str.maketrans",
    "sys.maxint": "sys.maxsize",
    "sys.setdefaultencoding": "the encoding argument of open",
}
BUILTINS = {
    "basestring": "str",
    "cmp": "comparison operators",
    "execfile": "runpy.run_path",
    "file": "open",
    "long": "int",
    "raw_input": "input",
    "reduce": "functools.reduce",
    "reload": "importlib.reload",
    "unichr": "chr",
    "unicode": "str",
    "xrange": "range",
}
#: Of dictionaries.
METHODS = {
    "has_key": "the in operator",
    **{f"{way}{x}": x for way in ("iter", "view") for x in ("items", "keys", "values")},
}


def advice(successor: str) -> str:
    """What to tell the user about one of these names."""
    return f"only Python 2 has it: use {successor}"
