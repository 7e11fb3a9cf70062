"""Valid programs with one mistake put in: a wrong size, axis, dtype or setting."""

import ast

from . import imperative, layers, sparse, tensors
from .calls import LETTERS, Call
from .draw import ANY, call


def _spoilt_value(r, value):
    if isinstance(value, tuple) and value:
        at = r.randrange(len(value))
        changed = (*value[:at], _spoilt_value(r, value[at]), *value[at + 1 :])
        return r.pick(changed, changed, value[1:], (*value, value[-1]))
    if type(value) in (int, float):
        return r.pick(value + 1, value + 5, -value - 1, -value - 6, 0)
    return "other" if isinstance(value, str) and value not in ANY else value


def _spoilt_input(r, text):
    """The text of an array with other sizes, another number of axes, or another dtype."""
    seed, shape, *rest = map(ast.unparse, ast.parse(text).body[0].value.args)
    shape = ast.literal_eval(shape)
    if r.chance(0.2):
        return call("array", seed, shape, *(rest[:1] or ["'normal'"]), repr(r.choice(ANY)))
    at = r.randrange(len(shape))
    changed = (*shape[:at], r.pick(1, shape[at] + 1), *shape[at + 1 :])
    return call("array", seed, r.pick(changed, changed, shape[1:] or (1, 2), (*shape, 2)), *rest)


def spoilt_call(r):
    makers = r.pick(tensors, layers).MAKERS
    while True:
        name = r.choice(list(makers))
        maker, dtypes = makers[name]
        c = Call(r, name, "float32" if "float32" in dtypes else dtypes[0])
        c.strided = False
        options = maker(r, c)
        if not isinstance(options, str) and (options or c.inputs[1:]):
            break
    if options and r.chance():
        key = r.choice(list(options))
        options[key] = _spoilt_value(r, options[key])
    else:
        at = r.randrange(len(c.inputs))
        c.inputs[at] = _spoilt_input(r, c.inputs[at])
    body = call(f"F.{name}", *c.views, **options)
    way = "executor" if "BatchNorm" in name else r.pick("imperative", "executor")
    check = call("check_inference", "f", f"[{', '.join(c.inputs)}]", way=way)
    return f"f = lambda F, {', '.join(LETTERS[: len(c.inputs)])}: {body}\n{check}"


def spoilt_script(r):
    """A script up to one of its lines, in which a whole number is changed."""
    statements = ast.parse(r.pick(imperative, sparse).program(r)).body
    del statements[r.randint(2, len(statements)) :]
    nodes = ast.walk(statements[-1])
    if numbers := [x for x in nodes if isinstance(x, ast.Constant) and type(x.value) is int]:
        number = r.choice(numbers)
        number.value += r.pick(1, 5)
        return "\n".join(map(ast.unparse, statements))
    return spoilt_script(r)


def program(r):
    return r.pick(spoilt_call, spoilt_call, spoilt_script)(r)
