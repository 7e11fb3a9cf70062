"""The block form of a model: repeated structure is found in the flat form, and written once.

1. `loops` rolls up recurrences whose steps share their weights.
2. `regions` finds candidates for blocks, and `classes` sorts them into classes.
3. `containers` gathers what is left into lists and sequences.
4. `definitions` writes the classes, with the `arguments` in which instances differ, and `names`.
"""

from .restructuring import restructure

__all__ = ["restructure"]
