"""Writing a checkpoint as PyTorch source.

Each node is written in the first way that is exact for it: as an `nn` layer (`layers`,
`recurrent`), as a hand-written expression (`expressions`, `layouts`), as its operator's
one-line body, or as a call to a copy of its operator's own source (`fallback`, `library`).
"""

from .program import Program, build_program, build_traced

__all__ = ["Program", "build_program", "build_traced"]
