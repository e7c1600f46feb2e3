"""A byte-level BPE tokenizer, like GPT-2's."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import index
from pathlib import Path
from typing import Self

from mlbook._checks import whole_number
from mlbook.text import _file, _quick
from mlbook.text.bpe import Pair
from mlbook.text.words import split_words

END_OF_TEXT = "<|endoftext|>"  #: The token that GPT-2 puts between two texts.


class Tokenizer:
    """Turns any text into token ids, and back exactly.

    Make one with `train` or `from_file`. `vocabulary[i]` is the bytes of token `i`,
    `merges` lists the pairs in the order of learning, and `special` gives the id of
    each string, such as ``"<|endoftext|>"``, that is one token wherever it appears.

    >>> tokenizer = Tokenizer.train("low.low.lot", vocab_size=259)
    >>> tokenizer.encode("slow")
    [115, 257]
    >>> tokenizer.vocabulary[257], tokenizer.decode([115, 257]), len(tokenizer)
    (b'low', 'slow', 259)
    """

    def __init__(
        self,
        vocabulary: Sequence[bytes],
        merges: Sequence[Pair],
        special: Mapping[str, int] | None = None,
        split_digits: bool = False,
    ) -> None:
        self.vocabulary, self.merges = list(vocabulary), list(merges)
        self.special, self.split_digits = dict(special or {}), split_digits
        self._ids = {token: i for i, token in enumerate(self.vocabulary)}
        self._ranks = {pair: rank for rank, pair in enumerate(self.merges)}
        for a, b in self.merges:
            if not (a and b and a + b in self._ids):
                raise ValueError(f"The merge of {a!r} and {b!r} makes no known token.")

    @classmethod
    def train(
        cls,
        text: str,
        vocab_size: int,
        *,
        special: Sequence[str] = (END_OF_TEXT,),
        split_digits: bool = False,
    ) -> Self:
        """Learn `vocab_size` tokens: 256 bytes, then merges, then the `special` ones.

        There are fewer if every word of `text` becomes one token before that.
        """
        special = list(dict.fromkeys(special))
        if not all(isinstance(name, str) and len(name) > 1 for name in special):
            raise ValueError(
                "special must be a list of strings, none of one character."
            )
        fixed = 256 + len(special)
        count = whole_number(vocab_size, "vocab_size", fixed) - fixed
        uses = Counter(_words(text, special, split_digits))
        for name in special:
            del uses[name]
        merges = _quick.learn_merges(uses, count)
        ordinary = [*dict.fromkeys(_quick.BYTES + [a + b for a, b in merges])]
        ids = {name: len(ordinary) + i for i, name in enumerate(special)}
        return cls(ordinary + [s.encode() for s in special], merges, ids, split_digits)

    @classmethod
    def from_file(cls, path: str | Path) -> Self:
        """Read a tokenizer.json, such as GPT-2's. Text is never truncated or padded."""
        try:
            return cls(*_file.loads(Path(path).expanduser().read_text("utf-8-sig")))
        except _file.Unimplemented as feature:
            raise ValueError(
                f"{path} uses {feature}, which mlbook's Tokenizer does not implement."
            ) from None
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise ValueError(
                f"Expected a tokenizer in {path}: {type(error).__name__}: {error}"
            ) from error

    def save(self, path: str | Path) -> None:
        """Write a tokenizer.json, which `tokenizers` and `transformers` open too."""
        contents = self.vocabulary, self.merges, self.special, self.split_digits
        path = Path(path).expanduser()
        draft = path.with_name(path.name + ".part")  # so that a failure loses nothing
        try:
            draft.write_text(_file.dumps(_file.Contents(*contents)), "utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def encode(self, text: str) -> list[int]:
        """The ids of the text's tokens."""
        known = {name: [i] for name, i in self.special.items()}
        ids: list[int] = []
        for word in _words(text, self.special, self.split_digits):
            if word not in known:
                known[word] = self._encode_word(word)
            ids += known[word]
        return ids

    def decode(self, ids: Iterable[int]) -> str:
        """The text of the tokens. Bytes that make no character become U+FFFD."""
        return b"".join(map(self.token_bytes, ids)).decode(errors="replace")

    def token_bytes(self, token: int) -> bytes:
        """The bytes of one token, which may be only part of a character."""
        if not 0 <= index(token) < len(self):
            raise ValueError(f"Ids run from 0 to {len(self) - 1}, but one is {token}.")
        return self.vocabulary[token]

    def pieces(self, text: str) -> list[str]:
        r"""The text's tokens for reading, with parts of characters written as \xNN."""
        tokens = map(self.token_bytes, self.encode(text))
        return [token.decode(errors="backslashreplace") for token in tokens]

    def __len__(self) -> int:
        return len(self.vocabulary)

    def __repr__(self) -> str:
        return f"<Tokenizer of {len(self):,} tokens>"

    def _encode_word(self, word: str) -> list[int]:
        try:
            return [
                self._ids[p] for p in _quick.apply_merges(word.encode(), self._ranks)
            ]
        except KeyError as error:  # `tokenizers` would drop the byte without a word
            raise ValueError(
                f"This tokenizer has no token for the byte {error}, in {word[:40]!a}. "
                "Remove that character from the text."
            ) from None


def _words(text: str, special: Iterable[str], split_digits: bool) -> Iterator[str]:
    """The special tokens in the text, and the words between them."""
    if not isinstance(text, str):
        raise ValueError(f"text must be a string, but is a {type(text).__name__}.")
    names = "|".join(map(re.escape, sorted(special, key=len, reverse=True)))
    for i, part in enumerate(re.split(f"({names})", text) if names else [text]):
        yield from [part] if i % 2 else split_words(part, split_digits)
