from itertools import permutations

import pytest

from common.errors import UserError
from quizgen.classroom.rosters.reading import Person, read
from quizgen.questions.spreadsheets import to_xlsx

ROWS = [
    ("山田 花子", "やまだ はなこ", "A001"),
    ("グエン マイ", "ぐえん まい", "A002"),
    ("李 明", "リ メイ", "A010"),
]
PEOPLE = [Person(*row) for row in ROWS]


def people(text):
    return read(text.encode(), "list").people


@pytest.mark.parametrize("header", [("氏　名", "ﾌﾘｶﾞﾅ", "学籍番号"), ("Name", "READING", "Student No."), None])
def test_any_order_of_columns_reads_alike(header):
    for order in permutations(range(3)):
        rows = [["2年B組 名簿"], [], *([row[place] for place in order] for row in [header, *ROWS] if row)]
        for data in ("\r\n".join(map(",".join, rows)).encode("cp932"), to_xlsx({"名簿": rows})):
            assert read(data, "list").people == PEOPLE


def test_a_school_s_own_sheet():
    found = read(
        "No.,学籍番号,姓,名,セイ,メイ,国籍\n1,００７,山田,花子,ヤマダ,ハナコ,日本\n2,,,\n".encode(), "list"
    )
    assert (found.people, found.skipped) == ([Person("山田 花子", "ヤマダ ハナコ", "007")], ["2"])


def test_lines_typed_by_hand():
    assert people("1. 山田　花子（やまだ はなこ）\nMai Nguyen") == [
        Person("山田 花子", "やまだ はなこ", "1"),
        Person("Mai Nguyen"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no names"),
        ("氏名,番号", "no names"),
        ("Yamada,Hanako\nLi,Ming", "Which column"),
        ("番号,お子様\n1,山田\n2,李", "Which column"),
        ("氏名,番号\n山田,1\n李,01", "Rows 2 and 3"),
        ("山田\n山田", "Rows 1 and 2"),
        ("あ" * 81, "80 characters"),
        ("\n".join(f"山田{number},{number}" for number in range(501)), "500 rows"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_names_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        people(text)
