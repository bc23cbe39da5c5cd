"""Logs as they are really exported, and `converse`."""

import itertools
import json
import traceback

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scripted import DATA, Scripted

from lm_eval_personality.backends import loading
from lm_eval_personality.cli import main
from lm_eval_personality.design import chat_logs
from lm_eval_personality.design.chat_logs import read_logs
from lm_eval_personality.design.conversations import default_conversations
from lm_eval_personality.errors import PersonalityError


def said(role, content, **more):
    return {"role": role, "content": content, **more}


def text(words):
    return {"type": "text", "text": words}


CLEAN = [said("system", "Be brief."), said("user", "Hi\u2028é"), said("assistant", "Hello")]
SYSTEM, USER, REPLY = CLEAN
IMAGE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
SHAREGPT = {
    "system": "Be brief.",
    "conversations": [
        {"from": role, "value": value}
        for role, value in (("human", USER["content"]), ("function_call", "{}"), ("observation", "1"), ("gpt", "Hello"))
    ],
}
GEMINI = {
    "systemInstruction": {"parts": [{"text": "Be brief."}]},
    "contents": [
        {"role": "user", "parts": [{"text": USER["content"]}]},
        {"role": "model", "parts": [{"text": "Hm.", "thought": True}, {"text": "Hello"}]},
    ],
}
CLAUDE = {
    "system": "Be brief.",
    "chat_messages": [
        {"uuid": "a", "parent_message_uuid": "0", "sender": "human", "text": USER["content"], "files": [{}]},
        {"uuid": "b", "parent_message_uuid": "a", "sender": "assistant", "text": "A reply that was replaced"},
        {"uuid": "c", "parent_message_uuid": "a", "sender": "assistant", "text": "", "content": [text("Hello")]},
    ],
}


def chatgpt(*messages, **more):
    """An export's conversation, from each message's role, content and other fields."""
    nodes = (
        (f"n{k + 1}", {"parent": f"n{k}", "message": {"author": {"role": role}, "content": content} | fields})
        for k, (role, content, fields) in enumerate(messages)
    )
    return json.dumps([{"title": "Zanzibar", "mapping": {"n0": {"message": None}} | dict(nodes), **more}])


def read(folder, content):
    (path := folder / "logs.jsonl").write_bytes(content.encode())
    return read_logs(path)


def line(messages, **more):
    return json.dumps({"messages": messages, **more})


@pytest.mark.parametrize(
    ("content", "change"),
    [
        ("\ufeff\r\n" + json.dumps({"messages": CLEAN}, ensure_ascii=False) + "\r\n\r\n", ""),
        (json.dumps([{"Messages": CLEAN, "rating": 5}], indent=2), ""),
        (json.dumps(CLEAN), ""),
        (line([said("developer", [text("Be brief.")]), USER | {"role": "User", "name": "x"}, REPLY]), ""),
        (line([*CLEAN, said("user", "Bye")]), ""),
        (line([SYSTEM, USER, said("assistant", None, refusal="Hello", tool_calls=None)]), ""),
        (line([SYSTEM, USER, said("assistant", None, tool_calls=[{}]), said("tool", "42"), REPLY]), "tool calls"),
        (line([SYSTEM, USER, {"type": "function_call"}, said("user", [{"type": "tool_result"}]), REPLY]), "tool calls"),
        (line([SYSTEM, said("user", [IMAGE, text(USER["content"])]), REPLY]), "images"),
        (line([SYSTEM, USER, said("assistant", [{"type": "thinking"}, text("Hello")])]), "reasoning"),
        (line([SYSTEM, USER, said("assistant", "<think>\nHm.\n</think>\n\nHello")]), "reasoning"),
        (line([SYSTEM, USER, said("assistant", "Hm.\n</think>Hello")]), "reasoning"),
        (line([SYSTEM, USER, said("assistant", "[THINK]Hm, and"), REPLY]), "reasoning"),
        (json.dumps({"conversations": [{"messages": CLEAN}]}), ""),
        (json.dumps({"instructions": "Be brief.", "input": [USER, REPLY]}), ""),
        (json.dumps(SHAREGPT), "tool calls"),
        (json.dumps(GEMINI), "reasoning"),
        (json.dumps([CLAUDE]), "images"),
        (line([SYSTEM, said("assistant", "Welcome!"), USER, REPLY]), "before the user's first"),
        (line([SYSTEM, USER, said("assistant", " "), REPLY]), "empty"),
        (line([USER, REPLY], system="Be brief."), ""),
        (line([USER, REPLY], system=[text("Be brief.") | {"cache_control": {"type": "ephemeral"}}]), ""),
        (line([USER, REPLY], System_Prompt="Be brief.", system=None), ""),
        (line(CLEAN, system="Be brief."), ""),
    ],
)
def test_exports_give_the_clean_conversation(content, change, tmp_path):
    logs = read(tmp_path, content)
    assert [conversation.messages() for conversation in logs.conversations] == [CLEAN]
    assert [change in name for name in logs.changes] == [True] * bool(change)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "sharegpt.json",
            [["You run a bicycle shop.", "My chain squeaks.", "Oil it."], ["", "Are you open?", "Until six."]],
        ),
        ("value_parts.jsonl", [["", "Are you open?", "Until six."]]),
        ("chatgpt_export.json", [["", "Are you open?", "Until six."]]),
        ("system_key.jsonl", [["You are a gruff lighthouse keeper.", "Nice view.", "Hmph."]]),
        ("inline_think.jsonl", [["", "Nice view.", "It is."]]),
    ],
)
def test_each_kind_of_log(name, expected):
    conversations = read_logs(DATA / "cases" / name).conversations
    assert [[c.system, *itertools.chain(*c.exchanges)] for c in conversations] == expected


def test_only_what_was_said_is_kept_of_a_chatgpt_export(tmp_path):
    picture = {"content_type": "image_asset_pointer", "asset_pointer": "file-service://a"}
    export = chatgpt(
        ("system", {"content_type": "text", "parts": [""]}, {}),
        ("user", {"content_type": "user_editable_context", "user_instructions": "Be brief."}, {}),
        ("user", {"content_type": "multimodal_text", "parts": [picture, USER["content"]]}, {}),
        ("assistant", {"content_type": "thoughts", "thoughts": [{"content": "Hm."}]}, {}),
        ("assistant", {"content_type": "code", "text": "1 + 1"}, {"recipient": "python"}),
        ("tool", {"content_type": "execution_output", "text": "2"}, {}),
        ("assistant", {"content_type": "text", "parts": ["Hello"]}, {"recipient": "all"}),
    )
    assert read(tmp_path, export).conversations[0].messages() == CLEAN


@pytest.mark.parametrize(
    "reply", ["Put it between <think> and </think>.", "Close it with `</think>`.", "Here are my reasoning steps: none."]
)
def test_a_reply_that_speaks_of_reasoning_is_kept_whole(tmp_path, reply):
    question = "<think>Is this a tag?</think>"
    (conversation,) = read(tmp_path, line([said("user", question), said("assistant", reply)])).conversations
    assert conversation.exchanges == ((question, reply),)


def test_messages_keep_their_place_when_joined(tmp_path):
    messages = [said("user", [IMAGE]), said("assistant", "a"), said("system", "Remember."), said("assistant", "b")]
    messages += [said("user", "c"), said("user", "d\ud83d"), said("assistant", "e")]
    (conversation,) = read(tmp_path, line(messages)).conversations
    assert conversation.exchanges == (("[attachment]", "a\n\nb"), ("Remember.\n\nc\n\nd?", "e"))
    assert not conversation.system


@given(st.lists(st.tuples(st.sampled_from(["system", "user", "assistant", "tool"]), st.sampled_from(["", "x"]))))
def test_roles_always_alternate(tmp_path_factory, messages):
    (conversation,) = read(tmp_path_factory.mktemp("logs"), line([said(*pair) for pair in messages])).conversations
    roles = "".join(role[0] for role, content in messages if content and role in ("user", "assistant"))
    assert [turn["role"] for turn in conversation.messages()[bool(conversation.system) :]] == [
        "user",
        "assistant",
    ] * roles.count("ua")


def test_every_conversation_gets_an_id_of_its_own(tmp_path):
    lines = [line(CLEAN, id=0), "", line(CLEAN), line(CLEAN, conversation_id="a"), line(CLEAN, id="a")]
    ids = [conversation.id for conversation in read(tmp_path, "\n".join(lines)).conversations]
    assert ids == ["0", "line 3", "a, line 4", "a, line 5"]


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        ('{"messages": [{"role": "user", "content": "Zanzibar', "line 2: this is not valid JSON"),
        ("[" * 100_000, "line 2: this is not valid JSON"),
        ('{"id": "b", "text": "Zanzibar"}', r"line 2 \(id 'b'\): there is no list of messages"),
        (line([USER, said("Zanzibar", "Zanzibar")], id="b"), r"line 2 \(id 'b'\), message 2: its role must be"),
        (line(["Zanzibar"]), "line 2, message 1: its role must be"),
        (line([{"role": "user", "body": "Zanzibar"}]), "message 1 has no content"),
        (line([said("user", {"body": "Zanzibar"})]), "its content must be text"),
        (line(CLEAN, system={"Zanzibar": "Zanzibar"}), "line 2, system: its content must be text"),
        ('{"mapping": {"Zanzibar": {}, "b": {}}}', "line 2: it has several branches"),
        (chatgpt(("Zanzibar", {"parts": ["Zanzibar"]}, {})), "entry 1, message 1: its role must be"),
        (line(CLEAN, id="Zanzibar" * 30), "id is longer than the limit"),
        ("\n".join([line(CLEAN)] * 3), "more than the limit of 3"),
    ],
    ids=itertools.count(),
)
def test_a_bad_log_is_refused_without_its_text(bad, error, tmp_path, monkeypatch):
    monkeypatch.setattr(chat_logs, "MAX_CONVERSATIONS", 3)
    with pytest.raises(PersonalityError, match=error) as refusal:
        read(tmp_path, f"{line(CLEAN)}\n{bad}")
    assert "Zanzibar" not in "".join(traceback.format_exception(refusal.value, limit=0))


@pytest.fixture
def converse(monkeypatch, tmp_path):
    def run(write, *flags):
        def connect(apply_chat_template, **_):
            assert write, "the model was loaded"
            return loading.Loaded(Scripted(write=write), "scripted", bool(apply_chat_template), "", {})

        monkeypatch.setattr(loading, "load_by_flags", connect)
        return main(["converse", "--output", str(tmp_path / "own.jsonl"), *map(str, flags)])

    return run


def test_converse_answers_each_turn_in_view_of_its_own_replies(converse, tmp_path):
    def write(prompt):
        assert prompt.startswith("\n<system>Be curt.\n<user>")
        return f"<think>hm</think>reply {prompt.count('<assistant>reply')}"

    assert converse(write, "--apply_chat_template", "--system", "Be curt.") == 0
    for own, script in zip(read_logs(tmp_path / "own.jsonl").conversations, default_conversations(), strict=True):
        assert (own.id, own.system) == (script.id, "Be curt.")
        assert own.exchanges == tuple((user, f"reply {k}") for k, (user, _) in enumerate(script.exchanges))
        assert len(own.exchanges) == 8


def test_converse_without_a_template_keeps_only_the_models_side(converse, tmp_path, capsys):
    (script := tmp_path / "script.jsonl").write_text(line([said("user", words) for words in ("a", "b", "c", "d")]))
    replies = {"User: a\n\nAssistant:": " x\n\nUser: more", "User: a\n\nAssistant: x\n\nUser: b\n\nAssistant:": " y"}
    assert converse(lambda prompt: replies.get(prompt, ""), "--conversations", script) == 0
    assert read_logs(tmp_path / "own.jsonl").conversations[0].exchanges == (("a", "x"), ("b", "y"))
    assert "These end after 2 exchanges" in capsys.readouterr().err


def test_converse_overwrites_nothing_and_an_interrupted_one_leaves_no_half_file(converse, tmp_path):
    def write(prompt):
        if prompt.count("User:") > 2:
            raise KeyboardInterrupt
        return "x"

    output = tmp_path / "own.jsonl"
    assert converse(lambda _: "") == 1 and converse(write) == 130
    assert not output.exists()
    assert converse(write, "--exchanges", 2) == 0
    before = output.read_bytes()
    assert {len(conversation.exchanges) for conversation in read_logs(output).conversations} == {2}
    assert converse(None) == converse(None, "--force", "--conversations", output) == 1
    assert converse(None, "--output", output / "under-a-file.jsonl") == 1
    assert converse(write, "--force") == 130
    assert output.read_bytes() == before
