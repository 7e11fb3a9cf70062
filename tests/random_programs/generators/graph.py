"""A graph in the making."""

from .draw import call


class Graph:
    """The lines of a program so far, and the shape of each value without its batch axis."""

    def __init__(self, r):
        self.r, self.lines, self.shapes, self.read = r, [], {}, set()

    def add(self, shape, text, *reads):
        name = f"x{len(self.shapes)}"
        self.lines.append(f"{name} = {text}")
        self.shapes[name] = shape
        self.read.update(reads)
        return name

    def layer(self, op, *reads, shape=None, extra=(), **options):
        text = call(f"sym.{op}", *reads, *extra, **options, name=f"x{len(self.shapes)}")
        return self.add(shape or self.shapes[reads[0]], text, *reads)

    def finish(self, outputs, shapes, way):
        """The program, whose inputs take each of `shapes` in turn."""
        adding = "write" if "sym.RNN" in str(self.lines) else "add"  # MXNet's RNN adds wrongly.
        way = way or self.r.pick("write", "write", adding, "hybridized", "hybridized", "static")
        dtype = {"dtype": "float64"} if self.r.chance(0.1) else {}
        check = call("check_graph", f"[{', '.join(outputs)}]", shapes, way=way, **dtype)
        return "\n".join([*self.lines, check])
