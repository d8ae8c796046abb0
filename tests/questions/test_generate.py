import json
import zipfile

import pytest
from django.core.management import CommandError, call_command

from quizgen.questions.exports import FORMATS
from quizgen.questions.models import Question
from tests.questions.test_wordlists import FOLDER


@pytest.fixture
def generate(model, capsysbinary):
    def run(*arguments):
        call_command("generate", "--seed", "1", *map(str, arguments))
        out, err = capsysbinary.readouterr()
        return json.loads(out) if "--json" in arguments else out, err.decode()

    return run


def test_json_has_the_documented_keys_and_nothing_is_banked(generate):
    made, _ = generate("--level", "ｎ2", "--pos", "verb", "--count", 5, "--difficulty", "hard", "--json")
    assert len(made) == 5 and not Question.objects.exists()
    for question in made:
        assert (question["pos"], question["level"]) == ("verb", "N2")
        assert len(question["options"]) == len(question["lemmas"]) == 4
        assert question["answer"] in range(4) and 0 < question["confidence"] <= 1
        assert "《" not in json.dumps(question, ensure_ascii=False)
        assert question["sentence"] is None or question["underlined"] in question["sentence"]


def test_a_huge_count_gives_all_that_there_are_and_a_list_needs_none(generate, tmp_path):
    made, said = generate("--level", "N2", "--pos", "adverb", "--word-only", "--count", 10**30, "--json")
    assert f"Only {len(made)} questions" in said
    made, _ = generate("--word-only", "--count", 25, "--json")
    words = [question["target"] for question in made]
    (tmp_path / "words.txt").write_text("\n".join([*words, "ぬぽぽ"]), "utf-16")
    again, said = generate("--words", tmp_path / "words.txt", "--word-only", "--json")
    assert len(again) > 20 and "Left out ぬぽぽ: Not in the dictionary" in said


def test_a_list_gives_the_same_questions_however_it_was_saved(generate):
    first, *others = (generate("--words", file, "--json")[0] for file in FOLDER.glob("[a-z]*"))
    assert others == [first] * 3


def test_a_list_says_how_its_lines_were_read(generate, tmp_path):
    (tmp_path / "words.txt").write_text("第3課の単語\nじゅんびします\nおきます\n認知症", "utf-8")
    _, said = generate("--words", tmp_path / "words.txt")
    assert "Read じゅんびします as 準備" in said and "Left out 第3課の単語: Taken for a title" in said
    assert "起きる（おきる） / 置く（おく）" in said and "Left out 認知症: In the dictionary, but" in said


def test_a_passage_gives_its_own_sentences(generate, tmp_path):
    passage = "".join(question["sentence"] or "" for question in generate("--level", "N2", "--json")[0])
    (tmp_path / "passage.txt").write_text(passage, "utf-8-sig")
    made, _ = generate("--text", tmp_path / "passage.txt", "--json")
    assert made and all(question["sentence"] in passage for question in made)


@pytest.mark.parametrize("name", ["text", *FORMATS])
def test_each_format_goes_to_standard_output_or_a_file(generate, tmp_path, name):
    printed, _ = generate("--count", 2, "--format", name)
    [question, _], _ = generate("--count", 2, "--format", name, "--output", tmp_path / "out", "--json")
    if name in FORMATS and FORMATS[name].binary:
        assert printed.startswith(b"PK") and zipfile.is_zipfile(tmp_path / "out")
    else:
        assert printed == (tmp_path / "out").read_bytes()
        assert question["options"][0] in printed.decode()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--model", "nothing"], "The models are: starter"),
        (["--words", "no-such-file"], "Cannot read no-such-file"),
        (["--count", "0"], "1 or more"),
        (["--level", "N6"], "invalid choice"),
        (["--words", "a", "--text", "b"], "not allowed with"),
        (["--output", "no-such-folder/out.csv"], "folder that exists"),
        (["--output", "out.odt"], "Cannot write a .odt file"),
        (["--versions", "2"], "Only a Word file"),
        (["--output", "out.pdf", "--format", "text"], "cannot hold that format"),
        (["--json", "--format", "csv"], "Add --output"),
    ],
)
def test_a_mistake_is_one_clear_line(generate, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        generate(*arguments)
