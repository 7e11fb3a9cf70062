"""Word vectors: vocabularies in which each token has a row of numbers."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

import numpy as np

from ... import ndarray as nd
from ... import registry
from ..._array.invoke import run
from ..._core.data_dir import data_dir
from ...gluon._downloads import repo_file_url
from ...gluon._support import UsageError
from ...util import is_np_array
from . import _files
from .vocab import UNKNOWN_IDX, Vocabulary

_Class = TypeVar("_Class", bound=type)
_ROOT = os.path.join(data_dir(), "embeddings")
_NICKNAME = "token embedding"


def register(embedding_cls: _Class) -> _Class:
    """A class decorator that makes an embedding known to `create`."""
    return registry.get_register_func(_TokenEmbedding, _NICKNAME)(embedding_cls)


def create(embedding_name: str, **kwargs: Any) -> Any:
    """The registered embedding of that name, such as "glove" or "fasttext"."""
    return registry.get_create_func(_TokenEmbedding, _NICKNAME)(embedding_name, **kwargs)


def get_pretrained_file_names(embedding_name: str | None = None) -> Any:
    """The published files of one embedding, or a dict of those of all."""
    kinds = registry.get_registry(_TokenEmbedding)
    names = {name: list(kind.pretrained_file_name_sha1) for name, kind in kinds.items()}
    if embedding_name is not None and embedding_name not in names:
        raise KeyError(f"the embeddings are {', '.join(names)}; there is no {embedding_name!r}")
    return names if embedding_name is None else names[embedding_name]


def _in_current_mode(array: Any) -> Any:
    return array.as_np_ndarray() if is_np_array() else array


def _check_vocabulary(vocabulary: Any) -> None:
    if not isinstance(vocabulary, Vocabulary):
        raise UsageError(f"vocabulary must be a Vocabulary, not {type(vocabulary).__name__}")


class _TokenEmbedding(Vocabulary):
    """The base of all embeddings. Users' subclasses call the underscored methods as well."""

    pretrained_file_name_sha1: ClassVar[dict[str, str]] = {}
    _idx_to_vec: Any = None

    @classmethod
    def _check_pretrained_file_names(cls, pretrained_file_name: str) -> None:
        if pretrained_file_name not in cls.pretrained_file_name_sha1:
            known = ", ".join(cls.pretrained_file_name_sha1)
            raise KeyError(f"{cls.__name__} has no file {pretrained_file_name!r}, only {known}")

    @classmethod
    def _get_download_file_name(cls, pretrained_file_name: str) -> str:
        return pretrained_file_name

    @classmethod
    def _get_pretrained_file_url(cls, pretrained_file_name: str) -> str:
        folder = f"gluon/embeddings/{cls.__name__.lower()}"
        return repo_file_url(folder, cls._get_download_file_name(pretrained_file_name))

    @classmethod
    def _get_pretrained_file(cls, embedding_root: str, pretrained_file_name: str) -> str:
        name = pretrained_file_name
        cls._check_pretrained_file_names(name)
        path = os.path.join(os.path.expanduser(embedding_root), cls.__name__.lower(), name)
        _files.obtain(path, cls.pretrained_file_name_sha1[name], cls._get_pretrained_file_url(name))
        return path

    def _load_embedding(
        self,
        pretrained_file_path: str,
        elem_delim: str,
        init_unknown_vec: Callable[..., Any],
        encoding: str = "utf8",
    ) -> None:
        path = os.path.expanduser(pretrained_file_path)
        vectors = _files.read_vectors(path, elem_delim, encoding)
        width = len(next(iter(vectors.values())))
        self._add(token for token in vectors if token not in self._token_to_idx)
        if (unknown := vectors.get(self.unknown_token)) is None:
            unknown = np.broadcast_to(nd.array(init_unknown_vec(shape=width)).asnumpy(), width)
        rows = [vectors.get(token, unknown) for token in self.idx_to_token]
        self._idx_to_vec = _in_current_mode(nd.array(np.stack(rows)))

    def _adopt(self, vocabulary: Vocabulary, sources: Sequence[_TokenEmbedding]) -> None:
        """Take the tokens of `vocabulary`, with their vectors from `sources` side by side."""
        _check_vocabulary(vocabulary)
        tokens = vocabulary.idx_to_token[1:]
        parts = [source._rows([UNKNOWN_IDX, *source.to_indices(tokens)]) for source in sources]
        special = vocabulary.unknown_token, vocabulary.reserved_tokens
        Vocabulary.__init__(self, None, None, 1, *special)
        self._add(vocabulary.idx_to_token[len(self) :])
        self._idx_to_vec = _in_current_mode(run("Concat", *parts, num_args=len(parts), dim=1))

    def _build_embedding_for_vocabulary(self, vocabulary: Vocabulary | None) -> None:
        if vocabulary is not None:
            self._adopt(vocabulary, [self])

    @property
    def vec_len(self) -> int:
        """The length of each vector."""
        return self._idx_to_vec.shape[1]

    @property
    def idx_to_vec(self) -> Any:
        """The vectors, one row for each index."""
        return self._idx_to_vec

    def _rows(self, indices: list[int]) -> Any:
        table = self._idx_to_vec.as_nd_ndarray()
        return table.take(nd.array(indices, table.context, np.int64))

    def get_vecs_by_tokens(self, tokens: Any, lower_case_backup: bool = False) -> Any:
        """A token's vector, or a list's rows. Unknown tokens may be tried again in lower case."""
        listed = tokens if isinstance(tokens, list) else [tokens]
        if lower_case_backup:
            listed = [token if token in self._token_to_idx else token.lower() for token in listed]
        rows = self._rows(self.to_indices(listed))
        return _in_current_mode(rows if isinstance(tokens, list) else rows[0])

    def update_token_vectors(self, tokens: Any, new_vectors: Any) -> None:
        """Replace the vector of a known token, or those of a list of them."""
        listed = tokens if isinstance(tokens, list) else [tokens]
        shape = len(listed), self.vec_len
        allowed = (shape, shape[1:]) if len(listed) == 1 else (shape,)
        if not isinstance(new_vectors, nd.NDArray) or new_vectors.shape not in allowed:
            found = getattr(new_vectors, "shape", type(new_vectors).__name__)
            raise UsageError(f"new_vectors must be an NDArray of shape {shape}, not {found}")
        if strangers := [token for token in listed if token not in self._token_to_idx]:
            raise ValueError(
                f"{strangers[0]!r} is not in the vocabulary. To change the vector of all unknown "
                f"tokens, name {self.unknown_token!r}"
            )
        table = self._idx_to_vec.as_nd_ndarray()
        table[self.to_indices(listed)] = new_vectors.as_nd_ndarray().reshape(shape)


class CustomEmbedding(_TokenEmbedding):
    """The vectors in a text file, whose lines each hold a token and its numbers.

    Unless the file has the unknown token, its vector is `init_unknown_vec(shape=...)`. With a
    `vocabulary`, only its tokens are kept, in its order.
    """

    def __init__(
        self,
        pretrained_file_path: str,
        elem_delim: str = " ",
        encoding: str = "utf8",
        init_unknown_vec: Callable[..., Any] = nd.zeros,
        vocabulary: Vocabulary | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._load_embedding(pretrained_file_path, elem_delim, init_unknown_vec, encoding)
        self._build_embedding_for_vocabulary(vocabulary)


@register
class GloVe(CustomEmbedding):
    """Published GloVe vectors (Pennington et al., 2014), kept in `embedding_root`/glove."""

    pretrained_file_name_sha1 = _files.PUBLISHED["glove"]

    def __init__(
        self,
        pretrained_file_name: str = "glove.840B.300d.txt",
        embedding_root: str = _ROOT,
        init_unknown_vec: Callable[..., Any] = nd.zeros,
        vocabulary: Vocabulary | None = None,
        **kwargs: Any,
    ) -> None:
        path = GloVe._get_pretrained_file(embedding_root, pretrained_file_name)
        super().__init__(path, " ", "utf8", init_unknown_vec, vocabulary, **kwargs)

    @classmethod
    def _get_download_file_name(cls, pretrained_file_name: str) -> str:
        # A corpus that comes in several lengths has one archive for all of them.
        corpus, length, _ = pretrained_file_name.rsplit(".", 2)
        lengths = sum(name.startswith(f"{corpus}.") for name in cls.pretrained_file_name_sha1)
        return f"{corpus}.zip" if lengths > 1 else f"{corpus}.{length}.zip"


@register
class FastText(CustomEmbedding):
    """Published fastText vectors (Bojanowski et al., 2017), kept in `embedding_root`/fasttext."""

    pretrained_file_name_sha1 = _files.PUBLISHED["fasttext"]

    def __init__(
        self,
        pretrained_file_name: str = "wiki.simple.vec",
        embedding_root: str = _ROOT,
        init_unknown_vec: Callable[..., Any] = nd.zeros,
        vocabulary: Vocabulary | None = None,
        **kwargs: Any,
    ) -> None:
        path = FastText._get_pretrained_file(embedding_root, pretrained_file_name)
        super().__init__(path, " ", "utf8", init_unknown_vec, vocabulary, **kwargs)

    @classmethod
    def _get_download_file_name(cls, pretrained_file_name: str) -> str:
        return f"{os.path.splitext(pretrained_file_name)[0]}.zip"


class CompositeEmbedding(_TokenEmbedding):
    """The tokens of `vocabulary`, each with its vectors from `token_embeddings` joined."""

    def __init__(self, vocabulary: Vocabulary, token_embeddings: Any) -> None:
        sources = token_embeddings if isinstance(token_embeddings, list) else [token_embeddings]
        if not sources or not all(isinstance(source, _TokenEmbedding) for source in sources):
            raise UsageError("token_embeddings must be an embedding, or a list of them")
        self._adopt(vocabulary, sources)
