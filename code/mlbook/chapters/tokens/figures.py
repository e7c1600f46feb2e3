"""Figures for the chapter on tokens."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from mlbook.chapters.tokens import runs
from mlbook.figures import sequences, style
from mlbook.figures.boxes import arrow, box
from mlbook.figures.style import canvas, figure
from mlbook.text import Tokenizer, merge, split_words


def visible(token: str) -> str:
    return token.replace(" ", "·")


@figure
def three_ways_to_cut(narrow: bool = False) -> Figure:
    """One sentence as bytes, as pieces of words and as words."""
    cuts = {
        "Bytes": (list(runs.SENTENCE), style.GREY),
        "Pieces of words": (runs.tokenizer().pieces(runs.SENTENCE), style.MODEL),
        "Words": (list(split_words(runs.SENTENCE)), style.GREY),
    }
    fig, ax = canvas(height=2.9 if narrow else 1.9)
    # On a phone, the sentence's second line begins after so many characters.
    fold = runs.SENTENCE.index(" unemployment") if narrow else len(runs.SENTENCE)
    pitch = 5.6 if narrow else 3.6
    for row, (name, (pieces, colour)) in enumerate(cuts.items()):
        ax.text(0.1, -pitch * row + 1.15, f"{name}: {len(pieces)} tokens")
        ends = np.cumsum([len(piece) for piece in pieces])
        for piece, end in zip(pieces, ends, strict=True):
            line = int(end > fold)
            at = end - len(piece) / 2 - fold * line, -pitch * row - 1.9 * line
            size = len(piece) - 0.2, 1.5
            sequences.box(ax, at, size, visible(piece), colour)
    longest = max(fold, len(runs.SENTENCE) - fold)
    sequences.sheet(ax, (-0.1, longest + 0.1), (2.6 - 3 * pitch, 2.2))
    return fig


@figure
def merges_of_one_word(narrow: bool = False) -> Figure:
    """The merges that build one word, each with its place in the order of learning."""
    word = b" government"
    fig, ax = canvas(height=2.9 if narrow else 2.7)
    pieces = [bytes([b]) for b in word]
    boxes = [box(ax, (i, 0), visible(chr(b))) for i, b in enumerate(word)]
    for rank, pair in enumerate(runs.tokenizer().merges, 1):
        while (merged := merge(pieces, pair)) != pieces:
            i = next(i for i, piece in enumerate(merged) if piece != pieces[i])
            (x1, y1), (x2, y2) = (part.get_position() for part in boxes[i : i + 2])
            at = (x1 + x2) / 2, max(y1, y2) + 1
            joined = box(ax, at, visible(merged[i].decode()), style.MODEL)
            beside = {"xycoords": joined, "textcoords": "offset points", "size": 8}
            ax.annotate(
                str(rank), (1, 0.5), (4 if narrow else 6, 0), va="center", **beside
            )
            for part in boxes[i : i + 2]:
                arrow(ax, part, joined, style.GREY)
            boxes[i : i + 2], pieces[i : i + 2] = [joined], [merged[i]]
    top = max(part.get_position()[1] for part in boxes)
    ax.set(xlim=(-0.5, len(word) - 0.5 + 0.5 * narrow), ylim=(-0.4, top + 0.4))
    ax.set_axis_off()
    return fig


@figure
def size_of_the_vocabulary() -> Figure:
    """How long the tokens grow as the vocabulary does."""
    lengths, text = runs.bytes_per_token(), runs.corpus().test
    fig, ax = canvas(height=2.4, width=4.8)
    ax.plot(list(lengths), list(lengths.values()), "o-")
    whole = len(text.encode()) / len(list(split_words(text)))
    ax.axhline(whole, color=style.GREY, ls="--")
    ax.text(256, whole + 0.2, "Every word a token")
    ax.annotate("Ours", (1024, lengths[1024]), (6, -10), textcoords="offset points")
    ax.set(xscale="log", ylim=(0, 5.8), xlabel="Tokens in the vocabulary")
    ax.set_xticks(list(lengths), [f"{size:,}" for size in lengths])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set_ylabel("Bytes per held-out token")
    return fig


@figure
def tokens_by_language(gpt2: Tokenizer | None = None, narrow: bool = False) -> Figure:
    """What one sentence costs in six languages."""
    gpt2 = gpt2 or runs.gpt2_tokenizer()
    texts, places = runs.TRANSLATIONS.values(), np.arange(len(runs.TRANSLATIONS))
    fig, ax = canvas(height=3.9 if narrow else 2.4)
    bars = {
        "Characters": ([len(text) for text in texts], style.PALE),
        "Bytes": ([len(text.encode()) for text in texts], style.SKY),
        "GPT-2's tokens": ([len(gpt2.encode(text)) for text in texts], style.MODEL),
    }
    for i, (name, (counts, colour)) in enumerate(bars.items()):
        look = {"color": colour, "edgecolor": style.GREY, "linewidth": 0.6}
        draw = ax.barh if narrow else ax.bar
        drawn = draw(places + 0.28 * (i - 1), counts, 0.26, label=name, **look)
        ax.bar_label(drawn, size=8, padding=2 * narrow)
    (ax.yaxis if narrow else ax.xaxis).set_ticks(places, list(runs.TRANSLATIONS))
    if narrow:
        ax.set(xlabel="Length of the sentence", xlim=(0, 180), ylim=(5.6, -0.6))
        ax.legend(loc="upper right", borderaxespad=0, handlelength=1)
    else:
        ax.set(ylabel="Length of the sentence", ylim=(0, 170))
        ax.legend(loc="upper left")
    return fig


@figure
def two_codes() -> Figure:
    """Two codes for four tokens, as trees of questions."""
    chances = {"sun": "1/2", "cloud": "1/4", "rain": "1/8", "snow": "1/8"}
    codes = {
        "Equal lengths: 2 bits on average": ["00", "01", "10", "11"],
        "Short for common: 1.75 bits on average": ["0", "10", "110", "111"],
    }
    fig, axes = canvas(1, 2, height=2.3)
    for ax, (title, words) in zip(axes, codes.items(), strict=True):
        places = {
            word[:n]: (
                np.mean([i for i, w in enumerate(words) if w.startswith(word[:n])]),
                -n,
            )
            for word in words
            for n in range(len(word) + 1)
        }
        for path, end in places.items():
            if path:
                edge = np.array([places[path[:-1]], end])
                ax.plot(*edge.T, color=style.GREY, lw=1)
                x, y = edge.mean(axis=0)
                sequences.label(
                    ax, (x + (0.16 if path[-1] == "1" else -0.16), y + 0.1), path[-1]
                )
        for (name, chance), word in zip(chances.items(), words, strict=True):
            x, y = places[word]
            box(ax, (float(x), y - 0.3), f"{name}, {chance}\n{word}", style.MODEL)
        ax.set(title=title, xlim=(-0.6, 3.6), ylim=(-3.9, 0.1))
        ax.set_axis_off()
    return fig


@figure
def ngram_scores() -> Figure:
    """Bits per byte as the context grows, beside a compression program."""
    fig, ax = canvas(height=2.9, width=5.4)
    curves = {
        "Held out": (False, True, style.HELD_OUT, "o-"),
        "Held out, Kneser–Ney": (True, True, style.BEST, "s-"),
        "Training text": (False, False, style.MODEL, "^:"),
    }
    for name, (kneser_ney, held_out, colour, look) in curves.items():
        scores = [runs.score(n, kneser_ney, held_out) for n in runs.ORDERS]
        ax.plot(runs.ORDERS, scores, look, color=colour, label=name)
    for name, bits in zip(
        ["xz", "xz, after the training text"], runs.compressed(), strict=True
    ):
        ax.axhline(bits, color=style.GREY, ls="--", lw=1, zorder=0)
        ax.text(5.1, bits + 0.05, name, ha="right")
    ax.set(
        xticks=runs.ORDERS, xlabel="Order $n$", ylabel="Bits per byte", ylim=(0, 3.1)
    )
    ax.legend(loc="lower left")
    return fig


@figure
def cosines_between_words(vectors: dict | None = None, narrow: bool = False) -> Figure:
    """The cosines between 25 words' vectors."""
    Z = runs.grouped(vectors or runs.word_vectors(runs.words_in(runs.corpus().train)))
    words = " ".join(runs.GROUPS.values()).split()
    fig, ax = canvas(height=4.2 if narrow else 4.3, width=5.2)
    image = sequences.draw_weights(ax, Z @ Z.T, words, words)
    ax.tick_params(axis="x", rotation=90)
    ax.tick_params(labelsize=8 if narrow else 8.5)
    side = "bottom" if narrow else "right"
    fig.colorbar(image, location=side, label="Cosine", shrink=0.6, extend="min")
    return fig
