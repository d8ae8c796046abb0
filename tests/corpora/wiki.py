"""A small wiki of our own text, written out in Wikimedia's formats.

`write_dump(folder)` gives the files; `import_selection()` gives a saved selection of everything. The text has
about 60,000 tokens, and each word of a theme stands in that theme's sentences often enough for any preset.
"""

import bz2
import gzip
import random
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax.saxutils import escape

from django.conf import settings

from common.progress import Progress
from corpora import service
from corpora.models import Corpus
from corpora.rules import Rules

CACHE = settings.CACHE_DIR

# For each category: sentences with a slot, and the words for it. Words joined by / are near in meaning.
THEMES = {
    "物理学": (
        "実験の{}を研究者が調べた。 この装置の{}は論文に書かれている。 測定には{}が関わる。",
        "方法/手段 原因/理由 結果/成果 性質/特徴 速度/速さ 限度/限界 構造/仕組み 温度 重量/重さ "
        "基準/標準 割合/比率",
    ),
    "生物学": (
        "森の動物は冬の間に{}する。 植物が{}する様子を観察した。 細胞は少しずつ{}する。",
        "成長/発達 変化/変動 増加/増大 減少/低下 移動/移転 回復/復活 活動/行動 休息/休憩 誕生 呼吸",
    ),
    "機械": (
        "工場で技師が部品を{}する。 新しい機械を{}するには時間がかかる。 職人は道具を{}した。",
        "修理/修繕 使用/利用 用意/準備/支度 点検/検査 製造/生産 改良/改善 保管/保存 輸送/運搬 購入 交換",
    ),
    "天気": (
        "空が暗くなり、{}雨が降った。 山では{}風が吹く。 海の天気は{}変わる。",
        "突然/いきなり 時々/たまに 常に/いつも 次第に/だんだん 再び/また たぶん/おそらく すぐ/直ちに "
        "かなり/相当",
    ),
    "経済": (
        "会社は今年の{}を発表した。 市場では{}が話題になった。 店の{}について会議で話す。",
        "値段/価格 給料/賃金 費用/経費 利益/儲け 計画/予定 目的/目標 規則/ルール 仕事/職業 品物/商品 税金",
    ),
    "総記": (
        "図書館で{}を読んだ。 棚には古い{}が並ぶ。 先生が{}を貸してくれた。",
        "辞書/辞典 書物/書籍 雑誌 新聞 手紙/便り 物語/小説 書類/文書 地図 日記 教科書/テキスト",
    ),
    "都市": (
        "駅から{}まで歩いて行ける。 町の{}には人が集まる。 川の近くに{}がある。",
        "住宅/住居 道路/通り 旅館/ホテル 食堂/レストラン 病院/医院 公園 広場 商店/店 台所/キッチン 付近/近所",
    ),
    "哲学": (
        "思想家は人の{}について考えた。 心の{}をめぐる議論が続く。 {}とは何かを問う。",
        "意見/見解 欠点/短所 長所/利点 希望/望み 不安/心配 感情/気持ち 能力/才能 義務/責任 習慣/慣習 "
        "誤り/間違い",
    ),
    "人物": (
        "彼女は{}人として知られる。 友人は彼を{}人だと語った。 若い頃から{}性格だった。",
        "賢い/利口な 優しい/親切な 真面目な/誠実な 陽気な/明るい 静かな/おとなしい 厳しい "
        "有名な/著名な 奇妙な/変な",
    ),
    "料理": (
        "料理人が材料を{}。 祭りの前に村人が米を{}。 母は台所で野菜を{}。",
        "選ぶ 調べる/確かめる 集める/揃える 配る/分ける 捨てる 運ぶ 洗う 蓄える/貯める 混ぜる 包む "
        "作る/こしらえる",
    ),
    "宗教": (
        "寺の儀式は{}ものだ。 神社には{}伝統が残る。 祈りは人々にとって{}ことだった。",
        "大切な/重要な 簡単な/易しい 難しい/困難な 美しい/綺麗な 珍しい/稀な 危険な/危ない "
        "退屈な/つまらない 複雑な",
    ),
    "古代 史": (
        "王は隣の国と{}した。 将軍たちは城で{}した。 戦の後、両国は{}した。",
        "相談/協議 協力/協同 対立/衝突 約束/契約 競争 連絡/通信 賛成/同意 反対 議論/討論 交際",
    ),
}
# Each category's parents. 歴史 → 古代 史 → 遺跡 → 歴史 is a cycle, and 宗教 has two parents.
PARENTS = {
    "主題別分類": [],
    **{
        name: ["主題別分類"]
        for name in ("科学", "技術", "自然", "社会", "総記", "地理", "哲学", "人間", "文化")
    },
    "歴史": ["主題別分類", "遺跡"],
    "物理学": ["科学"],
    "生物学": ["科学"],
    "機械": ["技術"],
    "天気": ["自然"],
    "経済": ["社会"],
    "都市": ["地理"],
    "人物": ["人間"],
    "料理": ["文化"],
    "宗教": ["文化", "哲学"],
    "古代 史": ["歴史"],
    "遺跡": ["古代 史"],
    "見直し中の項目": ["総記"],
    "科学のスタブ": ["科学"],
}
HIDDEN = "見直し中の項目"
ARTICLES_A_THEME = 10
ARTICLES = len(THEMES) * ARTICLES_A_THEME

HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="ja">
  <siteinfo><dbname>testwiki</dbname><namespaces>
    <namespace key="0" /><namespace key="4">Wikipedia</namespace><namespace key="14">Category</namespace>
  </namespaces></siteinfo>
"""
FOOTER = "</mediawiki>\n"
SCHEMAS = {
    "old": "cl_from cl_to cl_sortkey cl_sortkey_prefix cl_timestamp cl_collation cl_type",
    "both": "cl_from cl_to cl_sortkey cl_sortkey_prefix cl_timestamp cl_collation cl_type "
    "cl_collation_id cl_target_id",
    "current": "cl_from cl_sortkey cl_timestamp cl_sortkey_prefix cl_type cl_collation_id cl_target_id",
}


@dataclass
class Page:
    id: int
    title: str
    text: str
    categories: list[str] = field(default_factory=list)
    namespace: int = 0

    def xml(self):
        prefix = {0: "", 4: "Wikipedia:", 14: "Category:"}[self.namespace]
        text = self.text + "".join(f"\n[[Category:{name}]]" for name in self.categories)
        return (
            f"  <page>\n    <title>{escape(prefix + self.title)}</title>\n    <ns>{self.namespace}</ns>\n"
            f"    <id>{self.id}</id>\n    <revision><id>{self.id + 70_000}</id>\n"
            "      <contributor><id>3</id></contributor>\n"
            f'      <text xml:space="preserve">{escape(text)}</text>\n    </revision>\n  </page>\n'
        )


def pages(sentences=64):
    """Every page, with this many sentences in each article."""
    rng, made = random.Random(1), []
    for theme, (frames, groups) in THEMES.items():
        for number in range(1, ARTICLES_A_THEME + 1):
            lines = [
                f"{{{{基礎情報|名前={theme}}}}}'''{theme}'''についての[[記事]]である。<ref>出典の名</ref>"
            ]
            for _ in range(sentences // 2):
                words = rng.choice(groups.split()).split("/")
                lines.append("".join(rng.choice(frames.split()).format(rng.choice(words)) for _ in range(2)))
            extra = {("都市", 1): [HIDDEN], ("都市", 2): ["科学のスタブ"]}.get((theme, number), [])
            made.append(Page(len(made) + 1, f"{theme}の話{number}", "\n".join(lines), [theme, *extra]))
    made.append(Page(500, "物理の話", "#REDIRECT [[物理学の話1]]", ["物理学"]))
    made.append(Page(501, "井戸端", "ここは相談の場所です。", ["総記"], namespace=4))
    for number, (name, parents) in enumerate(PARENTS.items()):
        made.append(
            Page(1000 + number, name, "__HIDDENCAT__" if name == HIDDEN else "", parents, namespace=14)
        )
    return made


def xml(some_pages):
    return (HEADER + "".join(page.xml() for page in some_pages) + FOOTER).encode()


def literal(value):
    if value is None or isinstance(value, int):
        return b"NULL" if value is None else b"%d" % value
    raw = value if isinstance(value, bytes) else value.encode()
    for plain, escaped in (
        (b"\\", b"\\\\"),
        (b"'", b"\\'"),
        (b"\n", b"\\n"),
        (b"\r", b"\\r"),
        (b"\0", b"\\0"),
    ):
        raw = raw.replace(plain, escaped)
    return b"'%s'" % raw


def sql(table, columns, rows, row_a_line=True):
    definitions = "".join(f"  `{column}` varbinary(255) NOT NULL,\n" for column in columns)
    head = (
        f"-- MariaDB dump\nDROP TABLE IF EXISTS `{table}`;\nCREATE TABLE `{table}` (\n{definitions}"
        f"  PRIMARY KEY (`{columns[0]}`)\n) ENGINE=InnoDB;\n/*!40000 ALTER TABLE `{table}` DISABLE KEYS */;\n"
    )
    gap = b"\n" if row_a_line else b""
    values = (b"," + gap).join(b"(%s)" % b",".join(map(literal, row)) for row in rows)
    insert = b"INSERT INTO `%s` VALUES%s%s;\n" % (table.encode(), gap or b" ", values) if values else b""
    return head.encode() + insert + f"/*!40000 ALTER TABLE `{table}` ENABLE KEYS */;\n".encode()


def tables(some_pages, schema="current", row_a_line=True):
    names = sorted({name.replace(" ", "_") for page in some_pages for name in page.categories})
    targets = {name: 9000 + number for number, name in enumerate(names)}
    links = [
        {"cl_from": page.id, "cl_to": name, "cl_target_id": targets[name], "cl_sortkey": b"it's),(\n\xe3\x81"}
        for page in some_pages
        for name in (name.replace(" ", "_") for name in page.categories)
    ]
    columns = SCHEMAS[schema].split()
    contents = {
        "categorylinks": (columns, [[link.get(column, "") for column in columns] for link in links]),
        "linktarget": (
            ["lt_id", "lt_namespace", "lt_title"],
            [row for name, id_ in targets.items() for row in ((id_, 14, name), (id_ + 10**6, 0, name))],
        ),
        "page": (
            ["page_id", "page_namespace", "page_title", "page_lang"],
            [(page.id, page.namespace, page.title.replace(" ", "_"), None) for page in some_pages],
        ),
        "page_props": (
            ["pp_page", "pp_propname", "pp_value"],
            [(page.id, "hiddencat", "") for page in some_pages if page.title == HIDDEN],
        ),
    }
    if schema == "old":
        del contents["linktarget"]
    return {table: sql(table, *content, row_a_line) for table, content in contents.items()}


def write_dump(folder, sentences=64):
    """A multistream dump with its index and four tables. Returns the paths, the XML first."""
    every_page = pages(sentences)
    streams, index = [bz2.compress(HEADER.encode())], ""
    for start in range(0, len(every_page), 100):
        group = every_page[start : start + 100]
        index += "".join(f"{sum(map(len, streams))}:{page.id}:{page.title}\n" for page in group)
        streams.append(bz2.compress("".join(page.xml() for page in group).encode()))
    files = {
        "pages-articles-multistream.xml.bz2": b"".join(streams) + bz2.compress(FOOTER.encode()),
        "pages-articles-multistream-index.txt.bz2": bz2.compress(index.encode()),
        **{f"{table}.sql.gz": gzip.compress(content) for table, content in tables(every_page).items()},
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / f"testwiki-20260101-{name}").write_bytes(content)
    return [folder / f"testwiki-20260101-{name}" for name in files]


def import_corpus(name="testwiki", sentences=64):
    progress = Progress()
    with tempfile.TemporaryDirectory() as folder:
        service.import_corpus(progress, name, [str(path) for path in write_dump(Path(folder), sentences)])
    return Corpus.objects.get(name=name)


def import_selection(name="everything", sentences=64):
    return service.create_selection(name, import_corpus(sentences=sentences), Rules())
