"""An experiment's Predict, for a reader who has a still and no controls."""

import re

GESTURE = re.compile(r"(?i)\b(?:drag(?:ging)?|press|play|click|sliders?)\b")
TRIAL = re.compile(r"(?i)\btry\b")
ORDER = re.compile(r"(?:Then|Afterwards|Last|Choose|Move|Raise|Set|Step|Turn)\b")


def for_paper(predict: str) -> str:
    """Its questions and its facts, without the advice on how to find the answers.

    A question may rest on a gesture that comes before it. That sentence stays, and says
    where the gesture can be made.
    """
    sentences = re.split(r"(?<=[.?])\s+(?=[A-Z])", predict)
    questions = [n for n, sentence in enumerate(sentences) if "?" in sentence]
    last = max(questions, default=len(sentences))
    kept = []
    for n, sentence in enumerate(sentences):
        gesture = GESTURE.search(sentence)
        trial = n > 0 and n not in questions and TRIAL.search(sentence)
        if trial or (n > last and (gesture or ORDER.match(sentence))):
            continue
        where = f"On the web, {sentence[0].lower()}{sentence[1:]}"
        kept.append(where if gesture else sentence)
    return " ".join(kept)
