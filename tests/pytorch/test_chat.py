"""The chat template, conversations and `mlbook chat`."""

import json
import shutil

import pytest
import torch
from click.testing import CliRunner
from torch.testing import assert_close
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerFast

from llamas import save_llama
from mlbook import _extras
from mlbook.cli import assistant, main
from mlbook.pytorch import Chat, Llama, load_chat, load_chat_template
from mlbook.pytorch.chat import conversation
from mlbook.pytorch.published.assistant import JINJA
from mlbook.pytorch.published.download import REVISIONS, DownloadError
from mlbook.pytorch.published.llama import SMOLLM2
from mlbook.text import Tokenizer

MARKS = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
TEXTS = ["Hi", "\n  spaces  \n", "", "é 日本 🙂 2024", "{{ x }} it's"]


def messages(*texts):
    roles = ["user", "assistant"]
    return [{"role": roles[i % 2], "content": text} for i, text in enumerate(texts)]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny assistant")
    ours = Tokenizer.train("system user assistant\n\n  é" * 3, 275, special=MARKS)
    ours.save(folder / "tokenizer.json")
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))
    tokenizer.chat_template = JINJA
    tokenizer.save_pretrained(folder)
    model = save_llama(folder, vocab_size=len(ours), eos_token_id=len(ours) - 1)
    return folder, model, tokenizer


def their_prompt(tokenizer, history):
    return tokenizer.apply_chat_template(history, add_generation_prompt=True).input_ids


def their_answer(model, tokenizer, history, tokens):
    prompt = torch.tensor([their_prompt(tokenizer, history)])
    written = model.generate(prompt, max_new_tokens=tokens, do_sample=False)
    return tokenizer.decode(written[0, prompt.shape[1] :], skip_special_tokens=True)


def assert_same_template(template, tokenizer):
    system = [{"role": "system", "content": "Be brief."}]
    for history in (messages("Hi"), messages(*TEXTS), system + messages(*TEXTS[1:4])):
        assert template.encode(history) == their_prompt(tokenizer, history)


def test_the_template_is_that_of_transformers(tiny):
    assert_same_template(load_chat_template(tiny[0]), tiny[2])


@pytest.mark.slow
def test_smollm2_gives_the_same_prompts_logits_and_answer():
    try:
        chat = load_chat(tokens=10)
    except DownloadError as error:
        pytest.skip(f"The Hugging Face hub cannot be reached: {error}")
    pinned = {"revision": REVISIONS[SMOLLM2]}
    theirs = AutoModelForCausalLM.from_pretrained(SMOLLM2, dtype="float32", **pinned)
    tokenizer = AutoTokenizer.from_pretrained(SMOLLM2, **pinned)
    assert_same_template(chat.template, tokenizer)
    history = messages("What is the capital of France?")
    answer = chat.ask(history[0]["content"])
    assert "Paris" in answer and answer == their_answer(theirs, tokenizer, history, 10)
    tokens = torch.tensor([chat.template.encode(history)])
    with torch.no_grad():
        logits = chat.model.model(tokens)
        assert_close(logits, theirs(tokens).logits, atol=5e-4, rtol=0)


def test_what_a_user_types_stays_text(tiny):
    template, typed = load_chat_template(tiny[0]), "a" + "system\n".join(MARKS)
    tokens = template.encode(messages(typed))
    marks = [tokens.count(tiny[2].convert_tokens_to_ids(mark)) for mark in MARKS]
    assert marks == [0, 3, 2] and typed in template.plain.decode(tokens)


@pytest.mark.parametrize("bad", [[], "Hi", [{"role": "robot", "content": "Hi"}]])
def test_what_is_not_a_conversation_is_refused(tiny, bad):
    with pytest.raises(ValueError, match="list of messages"):
        load_chat_template(tiny[0]).encode(bad)


def test_a_template_is_found_in_either_file_and_another_is_refused(tiny, tmp_path):
    folder = shutil.copytree(tiny[0], tmp_path / "copy")
    (folder / "chat_template.jinja").unlink()
    with pytest.raises(ValueError, match="chat_template"):
        load_chat(folder)
    (folder / "tokenizer_config.json").write_text(json.dumps({"chat_template": JINJA}))
    assert_same_template(load_chat_template(folder), tiny[2])
    (folder / "chat_template.jinja").write_text(JINJA.replace("SmolLM", "Ada"))
    with pytest.raises(ValueError, match="chat_template"):
        load_chat(folder)


def test_each_turn_is_answered_as_by_transformers_and_read_once(tiny, monkeypatch):
    chat, lengths, read = load_chat(tiny[0], tokens=6), [], Llama.read
    monkeypatch.setattr(
        Llama, "read", lambda m, t, c: lengths.append(t.shape[1]) or read(m, t, c)
    )
    for text in ("One", "Two", "Three"):
        answer = chat.ask(text)
        wanted = their_answer(*tiny[1:], chat.messages[:-1], 6)
        assert answer.rstrip("\ufffd") == wanted.rstrip("\ufffd") != ""
    assert sum(lengths) < 1.3 * len(chat.template.encode(chat.messages))


@pytest.mark.slow
def test_a_conversation_outgrows_the_context(tiny):
    chat = load_chat(tiny[0], system="Be brief.", tokens=4)
    for turn in range(24):
        chat.ask(f"Message number {turn}")
        assert chat.messages[0]["content"] == "Be brief."
        assert len(chat.messages) == 1 + 2 * (turn + 1 - chat.forgotten)
        assert len(chat.template.encode(chat.messages[:-1])) + 4 <= 320
    assert chat.forgotten > 12 and len(chat.messages) > 3
    wanted = their_answer(*tiny[1:], chat.messages[:-1], 4)
    assert chat.messages[-1]["content"].rstrip("\ufffd") == wanted.rstrip("\ufffd")
    before = list(chat.messages)
    with pytest.raises(ValueError, match="Shorten"):
        chat.stream("x" * 400)
    assert chat.messages == before


def test_an_interruption_between_two_layers_spoils_nothing(tiny):
    chat = load_chat(tiny[0], tokens=6)
    chat.ask("One")

    def interrupt(*_):
        raise KeyboardInterrupt

    hook = chat.model.model.layers[1].norm1.register_forward_pre_hook(interrupt)
    with hook, pytest.raises(KeyboardInterrupt):
        chat.ask("Two")
    answer = chat.ask("Three")
    wanted = their_answer(*tiny[1:], chat.messages[:-1], 6)
    assert answer.rstrip("\ufffd") == wanted.rstrip("\ufffd")


def test_characters_come_whole_and_the_answer_stops_at_its_end(tiny, monkeypatch):
    numbers = tiny[2].encode("日本<|im_end|>more")
    monkeypatch.setattr(conversation, "stream_tokens", lambda *_: iter(numbers))
    chat = load_chat(tiny[0])
    assert list(chat.stream("Hi")) == ["日", "本"] and not chat.cut_short


def run(tiny, *arguments, **options):
    command = ["chat", "--model", str(tiny[0]), "--tokens", "6", *arguments]
    return CliRunner().invoke(main, command, **options)


def test_the_command_gives_one_answer_or_one_for_each_line(tiny):
    chat = load_chat(tiny[0], tokens=6, temperature=0.3, seed=1)
    first, second = chat.ask("One"), chat.ask("Two")
    one = run(tiny, "One", "--seed", "1")
    assert one.stdout == f"{first}\n" and "cut short" in one.stderr
    assert run(tiny, "-", "--seed", "1", input="One\r\n").stdout == one.stdout
    both = run(tiny, "--seed", "1", input="\ufeffOne\r\n\r\nTwo")
    assert both.exit_code == 0 and both.stdout == f"{first}\n{second}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([" "], "empty"),
        (["Hi", "--tokens", "0"], "tokens"),
        (["Hi", "--top-p", "2"], "top_p"),
        (["x" * 400], "Shorten"),
        (["Hi", "--system", "x" * 400], "system message"),
    ],
)
def test_the_command_explains_bad_input(tiny, arguments, message):
    result = run(tiny, *arguments)
    assert result.exit_code == 1 and message in result.stderr and not result.stdout


def test_the_command_names_a_missing_extra(tiny, monkeypatch):
    monkeypatch.setattr(_extras, "find_spec", lambda name: None)
    assert "'gpt2' extra" in run(tiny, "Hi").stderr


@pytest.mark.parametrize("ending", [EOFError, KeyboardInterrupt])
def test_at_a_terminal_only_the_user_ends_it(tiny, monkeypatch, capsys, ending):
    lines = ["x" * 400, "Stop", "", "Go on"]

    def typed(_):
        if not lines:
            raise ending
        return lines.pop(0)

    def write(self, prompt, answer):
        yield "Well"
        if self.messages[-2]["content"] == "Stop":
            raise KeyboardInterrupt
        yield " then"

    monkeypatch.setattr("builtins.input", typed)
    monkeypatch.setattr(Chat, "_write", write)
    assistant._converse(load_chat(tiny[0]))
    printed = capsys.readouterr()
    assert printed.out == "Well\nWell then\n\n" and "Shorten" in printed.err
